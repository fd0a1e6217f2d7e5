"""The order of the lessons, the menu, and links between pages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import streamlit as st

from overfitlab import catalog, content
from overfitlab.ui import progress
from overfitlab.ui.visit import carried


def page_file(slug: str) -> str:
    return str(catalog.APP_ROOT / "pages" / f"{slug.replace('-', '_')}.py")


@dataclass(frozen=True)
class Course:
    """Each session has its own, because Streamlit marks a page object as it runs it."""

    parts: Mapping[str, Sequence[str]]  # each part's name, and its lessons' slugs
    core: Sequence[str]  # the short route
    tools: Mapping[str, Mapping[str, str]]  # other menus: each page's slug and title

    @cached_property
    def menu(self) -> dict[str, list[st.Page]]:
        titles = {
            part: {slug: content.words(slug).title for slug in slugs}
            for part, slugs in self.parts.items()
        }
        return {"": [st.Page(page_file("home"), title="Overfit Lab", default=True)]} | {
            section: [
                st.Page(page_file(slug), title=name, url_path=slug) for slug, name in pages.items()
            ]
            for section, pages in {**titles, **self.tools}.items()
        }

    @cached_property
    def pages(self) -> dict[str, st.Page]:
        return {page.url_path or "home": page for pages in self.menu.values() for page in pages}


def current() -> Course:
    return st.session_state["course"]


def lessons() -> list[str]:
    return [slug for slugs in current().parts.values() for slug in slugs]


def route() -> Sequence[str]:
    """The lessons that this learner has chosen to take."""
    return current().core if progress.record().route == "short" else lessons()


def link(slug: str, label: str, query: Mapping[str, str] | None = None, **options: Any) -> None:
    options = {"icon": ":material/arrow_forward:", "width": "stretch"} | options
    query = {**(query or {}), **carried()}
    st.page_link(current().pages[slug], label=label, query_params=query, **options)
