"""A browser's place in a live class: its cookies, and what it is waiting for."""

import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import streamlit as st

from overfitlab.classroom.location import store_exists
from overfitlab.classroom.model import RefusedError, Room, Round, Seat
from overfitlab.ui import course
from overfitlab.ui.pulse import Pulse, Watch

if TYPE_CHECKING:
    from overfitlab.classroom.store import Store


SEAT_GONE = "That class has ended, or your seat was removed."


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


ROUTE = Pulse(lambda ids: store().rooms(ids)).route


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


def watch(room: Room | None, answers_every: float | None = None, *, teaching: bool = False) -> None:
    """Rerun when the teacher acts; and this often, in seconds, while answers are arriving."""
    st.session_state["watch"] = (
        room
        and Watch(
            class_id=room.id,
            version=room.version,
            activity=room.activity,
            round=None if teaching else room.round_number,
            answers_from=answers_every and time.time() + answers_every,
        ).model_dump()
    )


def watch_store() -> None:
    """Before reading the store: should that fail, rerun as soon as it can be read."""
    gone = Watch(class_id="0" * 32, version=0, activity=0, round=None, answers_from=None)
    st.session_state["watch"] = gone.model_dump()  # That a class is gone is always news.


def for_browser() -> dict[str, Any]:
    state = st.session_state
    holds_key = bool(state.get("frame", {}).get("key"))
    return {"cookies": state.get("cookies", {}), "watch": state.get("watch"), "holdsKey": holds_key}


def my_seat() -> tuple[Room, Seat] | None:
    token = remembered("seat")
    watch_store()
    found = store().seated(token) if token else None
    watch(found and found[0])
    return found


def summons(page: str) -> Round | None:
    """On any page: a round of the student's class that they have not seen."""
    state = st.session_state
    if page in ("class", "teach") or not remembered("seat"):
        state["watch"] = None
    elif state.pop("pulse", False) or state["just_arrived"]:
        with suppress(RefusedError):  # Lessons carry on while the store is down.
            if (found := my_seat()) is None:
                remember("seat", "")
                st.toast(SEAT_GONE)
            elif is_news(found[0]):
                return found[0].round
    return None


def is_news(room: Room) -> bool:
    """True just once for each round, even across reloads."""
    mark = f"{room.code}-{room.round_number}"
    seen = remembered("round") == mark
    remember("round", mark)
    return not seen


def obey(begun: Round) -> None:
    """Take a student to whatever their teacher has just begun, if they are not there yet."""
    if begun.kind == "lesson":
        st.session_state["settings to follow"] = begun.spec["settings"]
        st.session_state["was sent"] = True
    if begun.page != st.session_state["page"]:
        st.switch_page(course.current().pages[begun.page])
