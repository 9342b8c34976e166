"""Keeps one server quick for a whole class, and gives memory back when they have gone."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic

import pyarrow as pa
import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from .classroom import announcement, is_classroom

_SECONDS_BETWEEN_ROUNDS = 10
_last_seen: dict[str, float] = {}
"""By session."""


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    if is_classroom():
        print(announcement(), flush=True)
    gc.freeze()  # The libraries stay for good, so no collection need look through them.
    rounds = asyncio.create_task(_keep_house())
    yield
    rounds.cancel()


def note_session() -> None:
    if context := get_script_run_ctx():
        _last_seen[context.session_id] = monotonic()


async def _keep_house() -> None:
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_ROUNDS)
        if _last_seen:
            _close_abandoned_sessions()
            gc.collect()
            for pool in (pa.default_memory_pool(), pa.system_memory_pool()):
                pool.release_unused()  # The system's pool is NumPy's too.


def _close_abandoned_sessions() -> None:
    """Left alone, Streamlit keeps an expired session and its uploads until someone else leaves."""
    server = runtime.get_instance()
    patience = st.get_option("server.disconnectedSessionTTL") - 2 * _SECONDS_BETWEEN_ROUNDS
    for session, seen in list(_last_seen.items()):
        if server.is_active_session(session):
            _last_seen[session] = monotonic()
        elif monotonic() - seen > patience:
            server.close_session(session)
            del _last_seen[session]
