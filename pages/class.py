"""A student's page in a live class."""

import streamlit as st

from overfitlab.classroom.model import RefusedError
from overfitlab.ui import class_student, membership

with st.container(key="prose-class"):
    try:
        found = membership.my_seat()
        invited = st.query_params.get("code", "").upper()
        if found and (
            invited in ("", found[0].code)
            or st.session_state.get("next seat") == membership.remembered("seat")
        ):
            room, seat = found
            st.session_state["query"] = {}  # The code has done its work: clear it from the address.
            if membership.is_news(room) and room.round:
                membership.obey(room.round)
            class_student.seat_line(room, seat)
            class_student.take_part(room, seat)
            leaving = st.popover("Leave the class", type="tertiary", key="leave", on_change="rerun")
            if leaving.open:
                leaving.button("Give up my seat", on_click=class_student.leave)
        else:
            membership.watch(None)  # A seat in another class must not pull them off this form.
            class_student.show_refusal()
            if membership.remembered("seat") and not found:
                st.info(membership.SEAT_GONE)
                class_student.leave()
            class_student.join_form()
    except RefusedError as error:
        class_student.show_refusal()
        st.warning(str(error))
        st.button("Try again")
