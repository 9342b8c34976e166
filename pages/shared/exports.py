"""Images of the tree, and the table itself. A file is made only when its button is pressed."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import streamlit as st

from engine import Reading, Tree
from render.images import image
from render.lesson.growing import Lesson
from render.spreadsheets import as_csv, as_xlsx
from render.tree.scene import EXPORT

from .widgets import file_name
from .work import Work

_IMAGES: list[Literal["png", "svg"]] = ["png", "svg"]
_TYPES = {
    "png": "image/png",
    "svg": "image/svg+xml",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}


def export_menu(work: Work, tree: Tree) -> None:
    words = work.words
    with st.popover(words.say("Export"), icon=":material/download:", key="export_menu"):
        moments = {False: words.say("The finished tree"), True: words.say("The tree at this step")}
        at_this_step = st.radio(
            words.say("Save as an image"),
            list(moments),
            format_func=moments.__getitem__,
            key="moment",
        )
        with st.container(horizontal=True):
            for form in _IMAGES:
                st.download_button(
                    form.upper(),
                    partial(_tree_image, work, tree, at_this_step, form),
                    file_name(
                        f"{work.example or work.table.name}-{work.settings.algorithm}", f".{form}"
                    ),
                    _TYPES[form],
                    key=f"export_{form}",
                    on_click="ignore",
                    width="stretch",
                )
        if len(tree) > EXPORT.nodes:
            st.caption(
                words.say(
                    "This tree has {n} nodes. An image shows up to {most}, and marks the subtrees "
                    "that it folds.",
                    n=len(tree),
                    most=EXPORT.nodes,
                )
            )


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
            st.download_button(
                label,
                make,
                file_name(work.example or work.table.name, f".{form}"),
                _TYPES[form],
                key=f"download_{form}",
                on_click="ignore",
                width="stretch",
            )


def _tree_image(work: Work, tree: Tree, at_this_step: bool, form: Literal["png", "svg"]) -> bytes:
    """Runs on another thread than the page, so it has a lesson of its own."""
    lesson = Lesson(tree, work.words, work.settings.pace)
    return image(lesson.picture(lesson.walk.find(work.step) if at_this_step else -1, EXPORT), form)
