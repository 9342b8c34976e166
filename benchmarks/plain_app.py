"""The peer for stepping: an ordinary rerun that redraws a small st.graphviz_chart."""

import streamlit as st

st.session_state.step = st.session_state.get("step", 0) + st.button("Next")
edges = " ".join(f"n{(n - 1) // 2} -> n{n};" for n in range(1, 8))
st.graphviz_chart(f'digraph {{ n0 [label="step {st.session_state.step}"]; {edges} }}')
