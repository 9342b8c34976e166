"""Join: in classroom mode, the address and its QR code, for the projector."""

import streamlit as st

from pages.shared.chrome import toolbar
from pages.shared.classroom import addresses
from pages.shared.figures import show_figure
from pages.shared.session import current_work
from render.invitation import invitation

work = current_work()
words, choices = work.words, addresses()

with toolbar(work, "join"):
    address = next(iter(choices), None)
    if len(choices) > 1:
        label = words.say("Address")
        address = st.selectbox(label, choices, label_visibility="collapsed", width=260)

with st.container(key="body"):
    if address:
        show_figure("invitation", invitation(address, words))
    else:
        st.warning(words.say("This computer is on no network, so nobody else can reach it."))
