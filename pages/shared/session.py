"""This session's work, and what is derived from it. Caches end with the session."""

from dataclasses import replace

import streamlit as st

from engine import Pace, Reading, Settings, Sheet, Tree
from render.lesson.growing import Lesson

from .examples import EXAMPLES, FIRST_EXAMPLE
from .work import Work


def current_work() -> Work:
    if "work" not in st.session_state:
        language = st.query_params.get("lang") or st.context.locale or "en"
        fresh = Work("zh" if language.lower().startswith("zh") else "en")
        fresh.open_example(FIRST_EXAMPLE[fresh.language])
        fresh.follow_address(st.query_params.to_dict())
        st.session_state.work = fresh
    work: Work = st.session_state.work
    return work


def reading_of(work: Work) -> Reading:
    if work.example:
        return EXAMPLES[work.example].reading
    return _reading(work.table.revision, work.table.sheet)


def tree_of(work: Work) -> Tree:
    return _tree(work.table.revision, replace(work.settings, pace=Pace.NODE), reading_of(work))


def lesson_key(work: Work) -> str:
    """Equal for equal lessons, in any session."""
    return f"{work.table.revision} {work.language} {work.settings}"


def lesson_of(work: Work) -> Lesson:
    return _lesson(lesson_key(work), work)


@st.cache_resource(scope="session", max_entries=1, show_spinner=False)
def _reading(revision: str, _sheet: Sheet) -> Reading:
    return Reading(_sheet)


@st.cache_resource(scope="session", max_entries=2, show_spinner=False)
def _tree(revision: str, settings: Settings, _reading: Reading) -> Tree:
    return settings.grow(_reading)


@st.cache_resource(scope="session", max_entries=1, show_spinner=False)
def _lesson(key: str, _work: Work) -> Lesson:
    about: tuple[str, ...] = ()
    if _work.example:
        example, language = EXAMPLES[_work.example], _work.language
        source = _work.words.say("Source: {source}", source=example.source[language])
        about = (example.title[language], example.teaches[language], source)
    labels = next(iter(reading_of(_work).names_with("label")), None)
    return Lesson(tree_of(_work), _work.words, _work.settings.pace, labels, about)
