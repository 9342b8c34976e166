"""The player in a page: hears where the browser is, and answers its requests for frames."""

from typing import Any

import streamlit as st

from engine import Pace
from render import player
from render.lesson.growing import Lesson

from .session import lesson_key, lesson_of
from .widgets import component
from .work import Work

_player = component("player", html=player.HTML, css=player.CSS, js=player.JS)
_FIRST_BATCH = 16


def show_player(work: Work) -> None:
    _show(work, lesson_key(work))


@st.fragment
def _show(work: Work, key: str) -> None:
    if key != lesson_key(work):  # Changed since the rest of the page was drawn.
        st.rerun()
    lesson = lesson_of(work)
    start, at = lesson.walk.find(work.step), st.session_state.get("player", {}).get("at") or {}
    is_open = at.get("lesson") == key
    wanted = at.get("wanted") if is_open else {"start": start, "stop": start + _FIRST_BATCH}

    def hear() -> None:
        at = st.session_state.player.at
        if at and at["lesson"] == key and 0 <= at["index"] < len(lesson):
            work.step = lesson.walk[at["index"]].name
            if "byNode" in at:
                work.change(pace=Pace.NODE if at["byNode"] else Pace.CANDIDATE)

    _player(
        data={
            "lesson": key,
            "count": len(lesson),
            "start": start,
            "byNode": work.settings.pace == Pace.NODE,
            "language": work.language,
            "labels": player.control_labels(work.words),
            "answers": at.get("request"),
            "batch": wanted and _frames(lesson, wanted),
        },
        on_at_change=hear,
    )


def _frames(lesson: Lesson, wanted: dict[str, Any]) -> dict[str, Any]:
    start = wanted["start"]
    if "option" in wanted:
        frames = {f"{start}@{wanted['option']}": lesson.frame(start, wanted["option"])}
    else:
        batch = player.batch(lesson, start, min(wanted["stop"], len(lesson)))
        frames = {str(number): frame for number, frame in batch.items()}
    return player.pack(frames, lesson.style.words)
