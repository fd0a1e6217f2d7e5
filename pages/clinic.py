"""Endless practice on models and pipelines that the learner has never seen."""

import random

import streamlit as st

from overfitlab.settings import LAST_SEED
from overfitlab.ui import clinic, widgets
from overfitlab.ui.visit import follow_address

visit = follow_address("clinic", clinic.Settings)
st.title(f"The clinic: case {visit.settings.seed}", anchor=False)
widgets.widget(visit, "exercise", label_visibility="collapsed")
if visit.refused:
    st.warning(visit.complaint)

if visit.settings.model_dump()["exercise"] == "curves":
    clinic.read_the_curves(visit.settings.seed)
else:
    clinic.find_the_leak(visit.settings.seed)

with st.container(horizontal=True, vertical_alignment="center"):
    st.button("Next case", type="primary", on_click=visit.new_sample)
    st.button("Random case", on_click=lambda: visit.change(seed=random.randint(0, LAST_SEED)))
    widgets.share(visit, "share")
    clinic.tally()
