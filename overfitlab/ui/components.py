"""Mounts the browser-side pieces in static/."""

from typing import Any

import streamlit as st

from overfitlab.ui import assets


def mount(module: str, key: str, data: dict[str, Any], **options: Any) -> Any:
    # Shadow DOM would break Plotly's text, so styles are not isolated.
    component = st.components.v2.component(
        "overfitlab", js=assets.text("loader.js"), isolate_styles=False
    )
    # A list, because Streamlit examines each value of a dict in case it is a data frame.
    return component(key=key, data=[assets.url(f"{module}.js"), data], **options)


def scrubber(
    stage: str,
    key: str,
    *,
    name: str | None = None,
    revealed: bool = True,
    cue: dict[str, Any] | None = None,
    linked: bool = False,
    autoplay: bool = False,
) -> None:
    """Show a packed stage.

    The browser remembers the slider's position under `name`, and writes it into the address if
    `linked`. A `cue` moves the slider to its "value", once for each "id".
    """
    data = {"stage": stage, "name": name or key, "revealed": revealed, "cue": cue, "linked": linked}
    mount("scrubber", key, data | {"autoplay": autoplay})


def share_button(key: str, query: dict[str, str], slider: str = "", label: str = "Share") -> None:
    mount("share", key, {"query": query, "slider": slider, "label": label}, width="content")
