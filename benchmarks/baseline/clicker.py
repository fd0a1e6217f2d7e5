"""A poll as a good Streamlit user would write it: a fragment that reads the store each second."""

import streamlit as st

from overfitlab.classroom.store import store


@st.fragment(run_every=1)
def poll() -> None:
    (room,) = store().rooms([st.query_params["class"]]).values()
    if room.round:
        st.title(room.round.spec["title"])
        for option in room.round.spec["options"]:
            st.button(option)


poll()
