"""The front page: a model overfitting before your eyes, and the map of the course."""

import streamlit as st

from lessons import welcome
from overfitlab.engine import ENGINE
from overfitlab.ui import course_map, progress
from overfitlab.ui.components import scrubber

st.title("A model can be perfect on its data, and wrong about the world", anchor=False)
st.markdown(
    "Overfit Lab is a hands-on course on overfitting, how to fix it, and when to trust a score.  \n"
    "In each lesson you predict, drag a slider and see what happens. Every number is a real fit."
)
scrubber(ENGINE.get("welcome", welcome.draw), "stage", name="welcome", autoplay=True)

course_map.way_in()
course_map.lesson_cards()
progress.manage()
