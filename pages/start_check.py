"""Seven questions that suggest where to begin."""

import streamlit as st

from overfitlab.ui import checks, course

with st.container(key="prose"):
    st.title("Where should you begin?", anchor=False)
    st.markdown("One question on each core idea. If you would be guessing, leave it blank.")
    if (marks := checks.take("start")) is not None:
        missed = [slug for slug, right in marks.items() if not right]
        st.header(f"You knew {len(marks) - len(missed)} of {len(marks)}", anchor=False)
        if missed:
            checks.suggest(missed[:1], "Begin here")
            checks.suggest(missed[1:], "Then")
        else:
            st.markdown("You have the core ideas. Test them on models that you have never seen.")
            course.link("clinic", "Begin here: the clinic")
        checks.review("start")
