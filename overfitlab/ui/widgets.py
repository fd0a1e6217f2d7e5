"""Widgets that change a lesson's settings."""

from typing import Any

import streamlit as st

from overfitlab.ui.components import share_button
from overfitlab.ui.crowds import CROWD_KEY
from overfitlab.ui.visit import Visit, carried


def share(visit: Visit, key: str, label: str = "Share") -> None:
    share_button(key, visit.settings.as_text() | carried(), visit.name, label)


def _bound(visit: Visit, name: str) -> dict[str, Any]:
    """The arguments that tie a widget to a setting. The settings object is the only state."""
    key = f"{visit.slug}.{name}"
    st.session_state[key] = getattr(visit.settings, name)
    control = visit.settings.control(name)
    return {
        "label": control.label,
        "help": control.help or None,
        "key": key,
        "on_change": lambda: visit.change(**{name: st.session_state[key]}),
    }


def widget(visit: Visit, name: str, **options: Any) -> None:
    control, value = visit.settings.control(name), getattr(visit.settings, name)
    options |= _bound(visit, name)
    if control.choices:
        labels = control.choices
        st.pills(
            options=list(labels),
            format_func=labels.__getitem__,
            required=True,
            wrap=True,
            **options,
        )
    elif control.stops:
        stops = sorted({*control.stops, value})  # A link may name a value between two stops.
        st.select_slider(options=stops, format_func="{:,g}".format, **options)
    elif control.bounds:
        number: Any = st.number_input if name == "seed" else st.slider
        low, high = control.bounds
        number(min_value=low, max_value=high, step=control.step, format="%g", **options)
    else:
        st.toggle(**options)


def controls(visit: Visit, *at_hand: str) -> None:
    """The buttons under the charts. Settings not named `at_hand` are folded away."""
    settings = visit.settings
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.button(
            "New sample",
            icon=":material/casino:",
            key=CROWD_KEY,
            type="primary",
            on_click=visit.new_sample,
        )
        st.button("Reset", on_click=visit.reset)
        share(visit, "share")
        for name in filter(settings.applies, at_hand):
            widget(visit, name, width="content")
    folded = st.expander(f"Settings · seed {settings.seed}", key="settings", on_change="rerun")
    if folded.open:
        with folded, st.container(horizontal=True, gap="medium"):
            _, *names = type(settings).model_fields
            for name in [*names, "seed"]:
                if settings.applies(name) and name not in (*at_hand, settings.STEPS):
                    widget(visit, name, width=270)


def tries(visit: Visit) -> None:
    prompts = {prompt.label: prompt for prompt in visit.words.tries}
    st.session_state["tries"] = None  # The pills act as buttons: none stays selected.

    def attempt() -> None:
        if prompt := prompts.get(st.session_state["tries"]):
            visit.attempt(prompt)

    st.pills("**Try this**", list(prompts), key="tries", on_change=attempt, wrap=True)
    if visit.hint:
        st.info(visit.hint, icon=":material/visibility:")
