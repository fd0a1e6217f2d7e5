"""A browser's place in a live class: its cookies, and what it is waiting for."""

import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import streamlit as st

from overfitlab.classroom.location import store_exists
from overfitlab.classroom.model import SEAT_GONE, RefusedError, Room
from overfitlab.ui.pulse import Pulse, Watch
from overfitlab.ui.relay import Relay

if TYPE_CHECKING:
    from overfitlab.classroom.store import Store


def store() -> "Store":
    from overfitlab.classroom import store  # SQLAlchemy is loaded only once there is a class.

    return store.store()


def purge_hourly() -> None:
    """Erases expired classes. Someone who studies alone never gets a store."""
    while True:
        if store_exists():
            with suppress(RefusedError):
                store().purge()
        time.sleep(3600)


_PULSE = Pulse(lambda ids: store().rooms(ids))
ROUTES = [_PULSE.route, Relay(store, _PULSE).route]


def remembered(name: str) -> str:
    """What this session has put in a cookie, or else what the browser arrived with."""
    changed = st.session_state.setdefault("cookies", {})
    value = changed[name] if name in changed else st.context.cookies.get(f"overfitlab_{name}")
    return value if isinstance(value, str) else ""


def remember(name: str, value: str) -> None:
    if value != remembered(name):
        st.session_state["cookies"][name] = value


def take_key(key: object) -> None:
    """A teacher has followed their private link."""
    if isinstance(key, str) and key:
        remember("teacher", key)


def watch(room: Room | None, answers_every: float = 0.0) -> None:
    """Rerun when the class changes; and at most this often, in seconds, while answers arrive."""
    st.session_state["watch"] = room and Watch.of(room, time.time() + answers_every).model_dump()


def watch_store() -> None:
    """Before reading the store: should that fail, rerun as soon as it can be read."""
    st.session_state["watch"] = Watch(class_id="0" * 32).model_dump()  # A class that is gone.


def stay_here() -> None:
    """Whatever class this browser has a seat in must not take it away from this page."""
    st.session_state["follows"] = False


def leave() -> None:
    remember("seat", "")
    for key in ("next seat", "leave"):
        st.session_state.pop(key, None)


def check_seat() -> None:
    """The browser asks for a run when its seat has gone. The class page says so itself."""
    token, state = remembered("seat"), st.session_state
    if token and state.get("follows") and state["page"] != "class":
        with suppress(RefusedError):  # Lessons carry on while the store is down.
            if store().seated(token) is None:
                leave()
                st.toast(SEAT_GONE)


def for_browser() -> dict[str, Any]:
    state = st.session_state
    return {
        "seat": remembered("seat") if state["follows"] else "",
        "cookies": state.get("cookies", {}),
        "watch": state["watch"],
        "holdsKey": bool(state.get("frame", {}).get("key")),
    }
