"""The end of a lesson: the rule, the code, a link and the way on."""

import streamlit as st

from overfitlab import content, export
from overfitlab.ui import course
from overfitlab.ui.visit import Visit, carried
from overfitlab.ui.widgets import share


def take_it_with_you(visit: Visit) -> None:
    st.markdown(f"## Take it with you\n> {visit.words.rule}")
    code = st.expander(
        "The code and a link, with your settings", key="prose-code", on_change="rerun"
    )
    if code.open:
        with code.container(horizontal=True):
            share(visit, "link", "Link to this run")
        code.code(export.script(visit.slug, visit.settings))
    _next_lesson(visit.slug)


def _next_lesson(slug: str) -> None:
    order = course.lessons()
    following = order[order.index(slug) + 1 :]
    st.page_link(
        course.page_file(following[0] if following else "home"),
        label=f"Next: {content.words(following[0]).question}" if following else "Back to the map",
        icon=":material/arrow_forward:",
        icon_position="right",
        query_params=carried(),
        width="stretch",
    )
