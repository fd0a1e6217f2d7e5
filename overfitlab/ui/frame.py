"""What surrounds every page: the menu, the look, and the state that the browser keeps."""

import logging

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from overfitlab import __version__
from overfitlab.ui import assets, membership, progress
from overfitlab.ui.components import mount
from overfitlab.ui.course import Course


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
    slot = st.container(key="slot")  # First, so that what the browser keeps here outlives a page.
    state.update(just_arrived=state.get("page") != page.url_path, page=page.url_path)
    state.update(query=None, watch=None, follows=True)  # The page may change these.
    if (sent := st.query_params.get("sent")) not in (None, state.get("sent")):
        # A teacher has sent the class here. They may have been on this page already.
        state.update({"sent": sent, "settings to follow": st.query_params.to_dict()})
    try:
        page.run()
    except Exception:
        _sync_browser(slot, page.url_path)  # Its class must still be able to reach this browser.
        raise
    _sync_browser(slot, page.url_path)


def _sync_browser(slot: DeltaGenerator, page: str) -> None:
    state = st.session_state
    state.pop("settings to follow", None)  # They were for this page, whether it used them or not.

    def resume() -> None:
        news = state["frame"].get("resume")
        if news and news["session"] == progress.progress().session:
            state["settings to follow"] = {k: v for k, v in news["query"].items() if k != "at"}

    # What the address held is sent too, so that it is put right whenever Streamlit has cleared it.
    address = {"page": page, "query": state["query"], "held": st.query_params.to_dict()}
    with slot:
        mount(
            "frame",
            "frame",
            address | progress.to_save() | membership.for_browser() | {"sent": state.get("sent")},
            on_report_change=lambda: progress.merge(state["frame"].get("report")),
            on_resume_change=resume,
            on_pulse_change=membership.check_seat,
            on_key_change=lambda: membership.take_key(state["frame"].get("key")),
        )


def apologise(error: Exception) -> bool:
    """Stands in for a traceback, which goes to the server's log instead."""
    logging.getLogger("overfitlab").error("A page failed", exc_info=error)
    st.error("Something went wrong on this page. Reload it, or pick a lesson from the menu.")
    return True
