"""The frame around every page: its look, the navigation, and the order of the lessons."""

import logging
from collections.abc import Mapping, Sequence

import streamlit as st

from overfitlab import __version__, catalog, content
from overfitlab.ui import assets

Parts = Mapping[str, Sequence[str]]


def page_file(slug: str) -> str:
    return str(catalog.APP_ROOT / "pages" / f"{slug.replace('-', '_')}.py")


def parts() -> Parts:
    """The course as app.py lists it: each part's name, and its lessons' slugs."""
    return st.session_state["parts"]


def lessons() -> list[str]:
    return [slug for slugs in parts().values() for slug in slugs]


def _menu(course: Parts) -> dict[str, list[st.Page]]:
    return {"": [st.Page(page_file("home"), title="Overfit Lab", default=True)]} | {
        part: [st.Page(page_file(s), title=content.words(s).title, url_path=s) for s in slugs]
        for part, slugs in course.items()
    }


def navigate(course: Parts) -> None:
    """Draw the frame, and run the page that the address asks for."""
    if "menu" not in st.session_state:
        st.session_state["parts"], st.session_state["menu"] = course, _menu(course)
    page = st.navigation(st.session_state["menu"], position="top")
    st.set_page_config(
        page_title=f"{page.title} · Overfit Lab" if page.url_path else page.title,
        page_icon=assets.text("logo.svg"),
        layout="wide",
        menu_items={"About": f"Overfit Lab {__version__}. Every number comes from a real fit."},
    )
    st.logo(assets.text("logo.svg"), size="large")
    st.html(f"<style>{assets.text('page.css')}</style>")
    st.session_state["just_arrived"] = st.session_state.get("page") != page.url_path
    st.session_state["page"] = page.url_path
    page.run()


def apologise(error: Exception) -> bool:
    """Stands in for a traceback, which goes to the server's log instead."""
    logging.getLogger("overfitlab").error("A page failed", exc_info=error)
    st.error("Something went wrong on this page. Reload it, or pick a lesson from the menu.")
    return True
