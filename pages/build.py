"""Build: step through a growing tree."""

from functools import partial

import streamlit as st

from pages.shared.chrome import toolbar
from pages.shared.exports import Exports, export_menu
from pages.shared.player import Showing, show_player
from pages.shared.questions import explaining_errors, stop_for_questions
from pages.shared.session import build_lesson_of, current_work, lesson_of, model_of, reading_of
from pages.shared.settings import algorithm_switch, limits_menu, textbook_menu
from pages.shared.steering import drop_impossible_choices, notices, obey

work = current_work()

with toolbar(work, "build"):
    algorithm_switch(work)
    textbook_menu(work)
    limits_menu(work)
    exports = st.container(width="content")

with explaining_errors(work):
    stop_for_questions(work, reading_of(work), needs_classes=bool(work.round))
    drop_impossible_choices(work)
    lesson = lesson_of(work)
    with exports:
        tree = lesson.tree if work.round else model_of(work).tree
        export_menu(Exports(work, "build", tree, lesson.style, build_lesson_of(work)))
    notices(work)
    show_player(
        work,
        Showing(
            build_lesson_of(work), "build", partial(obey, work, lesson), without=("openRound",)
        ),
    )
