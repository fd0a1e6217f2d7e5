"""The end of a lesson: the rule, the code, a link and the way on."""

from functools import partial

import streamlit as st

from overfitlab import content, export
from overfitlab.ui import course
from overfitlab.ui.visit import Visit
from overfitlab.ui.widgets import share

DOWNLOADS = [
    ("Download the script", "py", export.script),
    ("Download the notebook", "ipynb", export.notebook),
]


def take_it_with_you(visit: Visit) -> None:
    rule = f"> {visit.words.rule}" if visit.revealed else ""  # It would answer the prediction.
    st.markdown(f"## Take it with you\n{rule}")
    code = st.expander(
        "The code and a link, with your settings", key="prose-code", on_change="rerun"
    )
    if code.open:
        with code.container(horizontal=True):
            for label, suffix, write in DOWNLOADS:
                file = f"{visit.slug.replace('-', '_')}.{suffix}"
                text = partial(write, visit.slug, visit.settings)
                st.download_button(label, text, file, mime="text/plain", on_click="ignore")
            share(visit, "link", "Link to this run")
        code.code(export.script(visit.slug, visit.settings))
    _next_lesson(visit.slug)


def _next_lesson(slug: str) -> None:
    order, route = course.lessons(), course.route()
    following = [later for later in order[order.index(slug) + 1 :] if later in route]
    if following:
        course.link(following[0], f"Next: {content.words(following[0]).question}")
    else:
        course.link("end-check", "Last stop: see what has changed")
