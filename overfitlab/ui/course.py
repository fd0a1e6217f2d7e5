"""The frame around every page: its look, the navigation, and the order of the lessons."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from overfitlab import __version__, catalog, content
from overfitlab.classroom.model import Round
from overfitlab.ui import assets, membership, progress
from overfitlab.ui.components import mount
from overfitlab.ui.visit import carried


@dataclass(frozen=True)
class Course:
    parts: Mapping[str, Sequence[str]]  # each part's name, and its lessons' slugs
    core: Sequence[str]  # the short route
    tools: Mapping[str, Mapping[str, str]]  # other menus: each page's slug and title


def page_file(slug: str) -> str:
    return str(catalog.APP_ROOT / "pages" / f"{slug.replace('-', '_')}.py")


def current() -> Course:
    return st.session_state["course"]


def lessons() -> list[str]:
    return [slug for slugs in current().parts.values() for slug in slugs]


def route() -> Sequence[str]:
    """The lessons that this learner has chosen to take."""
    return current().core if progress.record().route == "short" else lessons()


def link(slug: str, label: str, query: Mapping[str, str] | None = None, **options: Any) -> None:
    options = {"icon": ":material/arrow_forward:", "width": "stretch"} | options
    st.page_link(
        page_file(slug), label=label, query_params={**(query or {}), **carried()}, **options
    )


def _menu(course: Course) -> dict[str, list[st.Page]]:
    titles = {
        part: {slug: content.words(slug).title for slug in slugs}
        for part, slugs in course.parts.items()
    }
    return {"": [st.Page(page_file("home"), title="Overfit Lab", default=True)]} | {
        section: [
            st.Page(page_file(slug), title=name, url_path=slug) for slug, name in pages.items()
        ]
        for section, pages in {**titles, **course.tools}.items()
    }


def navigate(course: Course) -> None:
    """Draw the frame, and run the page that the address asks for."""
    if "menu" not in st.session_state:
        st.session_state["course"], st.session_state["menu"] = course, _menu(course)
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
    st.session_state["query"] = None
    if begun := membership.summons(page.url_path):
        obey(begun)
    page.run()
    _sync_browser(page.url_path)


def obey(begun: Round) -> None:
    """Take a student to whatever their teacher has just begun, if they are not there yet."""
    if begun.kind == "lesson":
        st.session_state["settings to follow"] = begun.spec["settings"]
    if begun.page != st.session_state["page"]:
        st.switch_page(page_file(begun.page))


def _sync_browser(page: str) -> None:
    state = st.session_state
    state.pop("settings to follow", None)  # They were for this page, whether it used them or not.

    def resume() -> None:
        news = state["frame"].get("resume")
        if news and news["session"] == progress.progress().session:
            state["settings to follow"] = {k: v for k, v in news["query"].items() if k != "at"}

    # What the address held is sent too, so that it is put right whenever Streamlit has cleared it.
    address = {"page": page, "query": state["query"], "held": st.query_params.to_dict()}
    mount(
        "frame",
        "frame",
        address | progress.to_save() | membership.for_browser(),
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
