"""The controls for the algorithm and its limits."""

import streamlit as st

from engine import ALGORITHMS

from .widgets import bound
from .work import Work


def algorithm_switch(work: Work) -> None:
    st.segmented_control(
        work.words.say("Algorithm"),
        list(ALGORITHMS),
        format_func=lambda name: ALGORITHMS[name].title,
        required=True,
        label_visibility="collapsed",
        **bound("algorithm", work.settings.algorithm, lambda name: work.change(algorithm=name)),
    )


def limits_menu(work: Work) -> None:
    words, settings = work.words, work.settings
    count = (settings.max_depth is not None) + bool(settings.min_rows) + bool(settings.min_gain)
    label = words.say("Limits") + f" ({count})" * bool(count)
    with st.popover(label, icon=":material/tune:", key="limits_menu"):
        none = words.say("no limit")
        st.number_input(
            words.say("Most tests on a path (depth)"),
            min_value=0,
            value=None,
            placeholder=none,
            **bound("max_depth", settings.max_depth, lambda n: work.change(max_depth=n)),
        )
        st.number_input(
            words.say("Fewest rows to split a node"),
            min_value=0,
            value=None,
            placeholder=none,
            **bound(
                "min_rows", int(settings.min_rows) or None, lambda n: work.change(min_rows=n or 0)
            ),
        )
        st.number_input(
            words.say("Least gain to split a node"),
            min_value=0.0,
            value=None,
            step=0.01,
            format="%g",
            placeholder=none,
            **bound(
                "min_gain", float(settings.min_gain) or None, lambda n: work.change(min_gain=n or 0)
            ),
        )
