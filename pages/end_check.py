"""Seven new questions that show what changed, and what to revisit."""

import streamlit as st

from overfitlab import content
from overfitlab.study.checks import marks
from overfitlab.ui import checks, course
from overfitlab.ui.progress import record

WORDS = {True: "Right", False: "Missed"}

with st.container(key="prose"):
    st.title("What has changed?", anchor=False)
    st.markdown("New questions on the same core ideas. If you would be guessing, leave it blank.")
    if (now := checks.take("end")) is not None:
        score = f"{sum(now.values())} of {len(now)} right"
        table = {"Lesson": [content.words(slug).title for slug in now]}
        if "start" in record().checks:
            before = marks("start", record().checks["start"])
            score += f"; at the start, {sum(before.values())}"
            table["At the start"] = [WORDS[before[slug]] for slug in now]
        st.header(score, anchor=False)
        st.table(table | {"Now": [WORDS[right] for right in now.values()]}, hide_index=True)
        st.caption(
            "One question a topic is a rough measure. The clinic has as many cases as you like."
        )
        checks.suggest([slug for slug, right in now.items() if not right], "Revisit")
        course.link("clinic", "Practise in the clinic")
        checks.review("end")
