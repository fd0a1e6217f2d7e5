"""Joining and leaving a live class. The rounds are drawn above this, by classroom/seat_view.py."""

import streamlit as st

from overfitlab.classroom.model import SEAT_GONE, RefusedError
from overfitlab.ui import class_student, membership

token, invited = membership.remembered("seat"), st.query_params.get("code", "").upper()
membership.watch_store()
try:
    found = membership.store().seated(token) if token else None
    membership.watch(None)
    if found and (invited in ("", found[0].code) or st.session_state.get("next seat") == token):
        st.session_state["query"] = {}  # The code has done its work: clear it from the address.
        with st.container(key="prose-seated"):
            leaving = st.popover("Leave the class", type="tertiary", key="leave", on_change="rerun")
            if leaving.open:
                leaving.button("Give up my seat", on_click=membership.leave)
    else:
        membership.stay_here()
        with st.container(key="prose-class"):
            class_student.show_refusal()
            if token and not found:
                st.info(SEAT_GONE)
                membership.leave()
            class_student.join_form()
except RefusedError as error:
    if invited:  # The link may be to another class than the seat's.
        membership.stay_here()
    with st.container(key="prose-class"):
        class_student.show_refusal()
        st.warning(str(error))
        st.button("Try again")
