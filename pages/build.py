"""Build: step through a growing tree."""

import streamlit as st

from engine import TableError
from pages.shared.chrome import show_error, toolbar
from pages.shared.exports import export_menu
from pages.shared.player import show_player
from pages.shared.questions import ask, needs_answers
from pages.shared.session import current_work, reading_of, tree_of
from pages.shared.settings import algorithm_switch, limits_menu

work = current_work()
reading, tree, problem = reading_of(work), None, None

with toolbar(work, "build"):
    algorithm_switch(work)
    limits_menu(work)
    if not needs_answers(work, reading):
        try:
            tree = tree_of(work)
        except TableError as error:
            problem = error
        else:
            export_menu(work, tree)

if tree:
    show_player(work)
else:
    with st.container(key="body"):
        if problem:
            show_error(work, problem)
            st.page_link(
                "pages/data.py", label=work.words.say("Edit the table"), icon=":material/edit:"
            )
        elif ask(work, reading):
            st.rerun()
