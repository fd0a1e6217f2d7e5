"""The teacher's console, and the projector's view of the same class."""

import streamlit as st

from overfitlab.classroom.model import RefusedError
from overfitlab.ui import assets, class_screen, class_student, class_teacher, membership

membership.stay_here()
class_student.show_refusal()
secret = membership.remembered("teacher")
membership.watch_store()
try:
    found = membership.store().taught(secret) if secret else None
    membership.watch(found and found[0], answers_every=0.9)
    if found is None:
        if secret:
            st.info("That class has expired or been deleted, or the link is incomplete.")
        class_teacher.welcome()
    elif st.query_params.get("view") == "projector":
        assets.style("projector.css")
        class_screen.screen(*found, height=400)
    else:
        class_teacher.header(found[0])
        controls, shown = st.columns([2, 3], gap="medium")
        with shown.container(border=True):
            class_screen.screen(*found, height=300)
        with controls:
            class_teacher.launcher(found[0])
            class_teacher.management(*found, secret)
except RefusedError as error:
    st.warning(str(error))
    st.button("Try again")
