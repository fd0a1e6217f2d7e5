"""The end of a lesson: the rule, the code, a link and the way on."""

import streamlit as st

from overfitlab import content, export
from overfitlab.ui import course
from overfitlab.ui.visit import Visit, carried
from overfitlab.ui.widgets import share


def take_it_with_you(visit: Visit) -> None:
    with st.container(key="prose-takeaway"):
        st.header("Take it with you", anchor=False)
        st.container(key="rule", border=True).markdown(visit.words.rule)
        code = st.expander("The code, with your settings", key="code", on_change="rerun")
        if code.open:
            code.code(export.script(visit.slug, visit.settings))
        with st.container(horizontal=True, vertical_alignment="center"):
            share(visit, "link", "Link to this run")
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
    )
