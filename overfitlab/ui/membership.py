"""A browser's place in a live class: its cookies, and noticing what the teacher does.

Browsers poll a counter over plain HTTP, and ask for a run only when it has moved. That costs
a tenth of what timed reruns would, and works the same across several server processes.
"""

import asyncio
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import streamlit as st
from cachetools import LRUCache
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from overfitlab.classroom.location import store_exists
from overfitlab.classroom.model import RefusedError, Room, Seat

if TYPE_CHECKING:
    from overfitlab.classroom.store import Store

FRESH_FOR = 0.25  # seconds for which one look at the store serves a whole class
_pulses: LRUCache[str, tuple[float, asyncio.Task[tuple[int, int]]]] = LRUCache(1000)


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


async def _pulse(request: Request) -> Response:
    class_id = request.path_params["id"].hex
    since, look = _pulses.get(class_id, (0.0, None))
    if look is None or (look.done() and time.monotonic() - since > FRESH_FOR):
        look = asyncio.create_task(asyncio.to_thread(lambda: store().pulse(class_id)))
        _pulses[class_id] = (time.monotonic(), look)
    try:
        return JSONResponse(await asyncio.shield(look), headers={"Cache-Control": "no-store"})
    except RefusedError:
        return Response(status_code=503)


ROUTE = Route("/{base:path}overfitlab-class/{id:uuid}", _pulse)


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


def watch(room: Room | None, answers_every: float | None = None) -> None:
    """Rerun when the teacher acts; and this often, in seconds, while answers are arriving."""
    st.session_state["watch"] = room and {
        "url": f"./overfitlab-class/{room.id}",
        "seen": [room.version, room.activity],
        "every": answers_every,
    }


def for_browser() -> dict[str, Any]:
    state = st.session_state
    holds_key = bool(state.get("frame", {}).get("key"))
    return {"cookies": state.get("cookies", {}), "watch": state.get("watch"), "holdsKey": holds_key}


def my_seat() -> tuple[Room, Seat] | None:
    token = remembered("seat")
    found = store().seated(token) if token else None
    watch(found and found[0])
    return found


def summons(page: str) -> Room | None:
    """On any page: the student's class, if it has a round that they have not seen."""
    state = st.session_state
    if page in ("class", "teach") or not remembered("seat"):
        state["watch"] = None
    elif state.pop("pulse", False) or state["just_arrived"]:
        with suppress(RefusedError):  # Lessons carry on while the store is down.
            if (found := my_seat()) is None:
                remember("seat", "")
            elif found[0].round and is_news(found[0]):
                return found[0]
    return None


def is_news(room: Room) -> bool:
    """True just once for each round, even across reloads."""
    mark = f"{room.code}-{room.round.number if room.round else 0}"
    seen = remembered("round") == mark
    remember("round", mark)
    return not seen
