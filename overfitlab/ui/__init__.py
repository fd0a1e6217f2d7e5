"""Streamlit helpers that pages call."""

from overfitlab.ui.questions import check_yourself, predict
from overfitlab.ui.sections import aside, lead, play, the_idea, what_happened
from overfitlab.ui.takeaway import take_it_with_you
from overfitlab.ui.visit import open_lesson
from overfitlab.ui.widgets import controls

__all__ = [
    "aside",
    "check_yourself",
    "controls",
    "lead",
    "open_lesson",
    "play",
    "predict",
    "take_it_with_you",
    "the_idea",
    "what_happened",
]
