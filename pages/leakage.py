"""Can a model predict coin flips?"""

import streamlit as st

from lessons.leakage.excerpts import excerpt
from lessons.leakage.experiment import Settings
from overfitlab import ui

visit = ui.open_lesson("leakage", Settings)
run = ui.lead(visit)
ui.predict(visit, run)

ui.play(visit, run)
ui.controls(visit, "full_size")

ui.what_happened(visit, run)

st.container(key="prose-lines").header("The lines that differ", anchor=False)
for column, side in zip(st.columns(2), ("Wrong", "Right"), strict=True):
    column.code(excerpt(str(visit.settings.step), side), wrap_lines=True)

ui.the_idea(visit)
ui.check_yourself(visit)
ui.take_it_with_you(visit)
