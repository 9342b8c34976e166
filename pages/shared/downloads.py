"""Download buttons, and the table's own. A file is made only when its button is pressed."""

import mimetypes
from collections.abc import Callable
from functools import partial

import streamlit as st

from engine import Reading
from render.spreadsheets import as_csv, as_xlsx

from .widgets import file_name
from .work import Work


def download_menu(work: Work, reading: Reading) -> None:
    words = work.words
    files: dict[str, tuple[str, Callable[[], str | bytes]]] = {
        "xlsx": (words.say("Table for Excel (.xlsx)"), partial(as_xlsx, reading)),
        "csv": (words.say("Table as CSV"), partial(as_csv, reading)),
        "json": (
            words.say("Lesson file: table, settings and step"),
            lambda: work.as_file().to_json(),
        ),
    }
    with st.popover(words.say("Download"), icon=":material/download:", key="download_menu"):
        for form, (label, make) in files.items():
            download_button(label, make, work.example or work.table.name, form, f"download_{form}")


def download_button(
    label: str, make: Callable[[], str | bytes], name: str, form: str, key: str
) -> None:
    name = file_name(name, f".{form}")
    st.download_button(
        label, make, name, mimetypes.guess_type(name)[0], key, on_click="ignore", width="stretch"
    )
