"""What surrounds every page: the menu, the look, and the state that the browser keeps."""

import logging
import random

import streamlit as st

from overfitlab import __version__
from overfitlab.ui import assets, crowds, membership, progress
from overfitlab.ui.components import mount
from overfitlab.ui.course import Course

FINISH_WITHIN = (3.0, 7.0)  # seconds; by then a class of 200 has had its first screen


class _FirstScreenDrawn(Exception):
    pass


def end_of_first_screen() -> None:
    """When a crowd arrives, everyone gets this much before anyone gets the rest of the page.

    The rest comes with the learner's first tap, or else when their browser asks for it.
    """
    if st.session_state["arriving"] and crowds.is_crowded():
        raise _FirstScreenDrawn


def navigate(course: Course) -> None:
    """Draw the frame, and run the page that the address asks for."""
    state = st.session_state
    page = st.navigation(state.setdefault("course", course).menu, position="top")
    st.set_page_config(
        page_title=f"{page.title} · Overfit Lab" if page.url_path else page.title,
        page_icon=assets.text("logo.svg"),
        layout="wide",
        menu_items={"About": f"Overfit Lab {__version__}. Every number comes from a real fit."},
    )
    st.logo(assets.text("logo.svg"), size="large")
    assets.style("page.css")
    state.update(just_arrived=state.get("page") != page.url_path, page=page.url_path, query=None)
    if begun := membership.summons(page.url_path):
        membership.obey(begun)
    state["arriving"] = state["just_arrived"] or "settings to follow" in state
    try:
        page.run()
    except _FirstScreenDrawn:
        _sync_browser(page.url_path, finish_in=random.uniform(*FINISH_WITHIN))
    else:
        _sync_browser(page.url_path)


def _sync_browser(page: str, finish_in: float | None = None) -> None:
    state = st.session_state
    state.pop("settings to follow", None)  # They were for this page, whether it used them or not.

    def resume() -> None:
        news = state["frame"].get("resume")
        if news and news["session"] == progress.progress().session:
            state["settings to follow"] = {k: v for k, v in news["query"].items() if k != "at"}

    # What the address held is sent too, so that it is put right whenever Streamlit has cleared it.
    address = {"page": page, "query": state["query"], "held": st.query_params.to_dict()}
    address["wasSent"] = state.get("was sent", False)
    mount(
        "frame",
        "frame",
        address | progress.to_save() | membership.for_browser() | {"finishIn": finish_in},
        on_report_change=lambda: progress.merge(state["frame"].get("report")),
        on_resume_change=resume,
        on_pulse_change=lambda: state.update(pulse=True),
        on_key_change=lambda: membership.take_key(state["frame"].get("key")),
    )


def apologise(error: Exception) -> bool:
    """Stands in for a traceback, which goes to the server's log instead."""
    logging.getLogger("overfitlab").error("A page failed", exc_info=error)
    st.error("Something went wrong on this page. Reload it, or pick a lesson from the menu.")
    return True
