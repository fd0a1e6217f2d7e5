"""The form by which a student joins a live class, and how a refusal is shown."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from overfitlab.classroom import throttle
from overfitlab.classroom.model import NICKNAME_LENGTH, RefusedError
from overfitlab.ui.membership import remember, store


@contextmanager
def reporting(outcome: str) -> Iterator[None]:
    """In a callback: keep a refusal for the page to show."""
    try:
        yield
    except RefusedError as error:
        st.session_state["class refusal"] = f"{outcome} {error}"


def show_refusal() -> None:
    with st.container():  # Always there, so that what follows is not rebuilt under a finger.
        if refusal := st.session_state.pop("class refusal", None):
            st.error(refusal)


def join_form() -> None:
    # Made before the tap, so that a double tap asks for the same seat twice.
    token = st.session_state.setdefault("next seat", secrets.token_urlsafe(24))

    def join() -> None:
        limits = {
            "wrong codes from an address": str(st.context.ip_address),
            "wrong codes from a tab": token,
        }
        with reporting("You have not joined."):
            for limit, who in limits.items():
                throttle.check(limit, who, count=False)
            if not store().join(st.session_state["code"], st.session_state["nickname"], token):
                for limit, who in limits.items():
                    throttle.check(limit, who)
                raise RefusedError("No class has that code. Check it against the screen.")
            remember("seat", token)

    st.title("Join your class", anchor=False)
    with st.form("join", border=False):
        st.text_input(
            "Class code",
            st.query_params.get("code", "")[:12],
            max_chars=12,
            key="code",
            autocomplete="off",
        )
        st.text_input(
            "Nickname, if you like. The room may see it.",
            max_chars=NICKNAME_LENGTH,
            key="nickname",
            autocomplete="off",
        )
        st.form_submit_button("Join", type="primary", on_click=join, width="stretch")
