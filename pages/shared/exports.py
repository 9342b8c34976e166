"""Images of the tree, and the table itself. A file is made only when its button is pressed."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from engine import Reading, Tree, Walk
from render.images import image
from render.lesson.growing import Lesson
from render.lesson.style import Style
from render.spreadsheets import as_csv, as_xlsx
from render.teaching import program
from render.tree.picture import Picture
from render.tree.scene import EXPORT, Scene

from .widgets import file_name
from .work import Work

_TYPES = {
    "png": "image/png",
    "svg": "image/svg+xml",
    "py": "text/x-python",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}


def export_menu(work: Work, lesson: Lesson, finished: Tree) -> None:
    words, tree = work.words, lesson.tree
    with st.popover(words.say("Export"), icon=":material/download:", key="export_menu"):
        moments = {False: words.say("The finished tree"), True: words.say("The tree at this step")}
        at_this_step = st.radio(
            words.say("Save as an image"),
            list(moments),
            format_func=moments.__getitem__,
            key="moment",
        )

        def picture() -> Picture:
            if not at_this_step or work.step == "end":
                return _whole(finished, lesson.style)
            own = Lesson(tree, lesson.style, lesson.walk.pace)  # This runs on another thread.
            return own.picture(-1 if work.step.startswith("prune") else own.find(work.step), EXPORT)

        image_buttons(work, picture)
        if len(tree) > EXPORT.nodes:
            st.caption(
                words.say(
                    "This tree has {n} nodes. An image shows up to {most}, and marks the subtrees "
                    "that it folds.",
                    n=len(tree),
                    most=EXPORT.nodes,
                )
            )
        if program.can_run_on(tree.task):
            label = words.say("ID3 in Python, with this table")
            download_button(
                label, partial(program.with_table, tree.task), "id3", "py", "export_program"
            )


def finished_tree_menu(work: Work, tree: Tree, style: Style) -> None:
    with st.popover(work.words.say("Export"), icon=":material/download:", key="export_menu"):
        image_buttons(work, partial(_whole, tree, style))


def _whole(tree: Tree, style: Style) -> Picture:
    return Scene(Walk(tree), style, EXPORT).finished()


def image_buttons(work: Work, picture: Callable[[], Picture]) -> None:
    name = f"{work.example or work.table.name}-{work.settings.algorithm}"
    with st.container(horizontal=True):
        download_button("PNG", lambda: image(picture(), "png"), name, "png", "export_png")
        download_button("SVG", lambda: image(picture(), "svg"), name, "svg", "export_svg")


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
    st.download_button(label, make, name, _TYPES[form], key, on_click="ignore", width="stretch")
