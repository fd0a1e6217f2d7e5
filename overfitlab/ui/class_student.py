"""What a student sees in a live class. Nothing here reads a true score before the reveal."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape

import streamlit as st

from overfitlab.classroom import activities, charts, throttle
from overfitlab.classroom.model import (
    MOST_TRIES,
    NICKNAME_LENGTH,
    Answer,
    RefusedError,
    Room,
    Round,
    Seat,
)
from overfitlab.classroom.rounds import ACTIVITIES
from overfitlab.content import Option
from overfitlab.engine import Engine
from overfitlab.markup import grid
from overfitlab.ui import course, membership
from overfitlab.ui.components import scrubber
from overfitlab.ui.membership import remember, remembered, store
from overfitlab.ui.questions import feedback

# A lane of its own, so that a tap never queues behind somebody's lesson.
CLASS_ENGINE = Engine(max_bytes=4_000_000)


@contextmanager
def reporting(outcome: str) -> Iterator[None]:
    """In a callback: keep a refusal for the page to show."""
    try:
        yield
    except RefusedError as error:
        st.session_state["class refusal"] = f"{outcome} {error}"


def _draw_refusal() -> bool:
    if refusal := st.session_state.pop("class refusal", None):
        st.error(refusal)
    return bool(refusal)


def show_refusal() -> None:
    with st.container():  # Always there, so that what follows is not rebuilt under a finger.
        _draw_refusal()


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


def leave() -> None:
    remember("seat", "")
    for key in ("next seat", "leave"):
        st.session_state.pop(key, None)


def _submit(
    played: Round,
    choice: str,
    work: Callable[[], tuple[float, ...]] | None = None,
    key: object = None,
) -> None:
    with reporting("Your answer was not saved."):
        throttle.check("answers from a seat", remembered("seat"))
        scores = CLASS_ENGINE.get((played.spec["seed"], choice, key), work) if work else ()
        store().answer(remembered("seat"), played.number, choice, *scores)


def take_part(room: Room, seat: Seat) -> None:
    played = room.round
    if played is None:
        st.title("You are in", anchor=False)
        st.markdown("Keep this page open. It changes when your teacher starts something.")
        return
    st.title(played.spec["title"], anchor=False)
    if played.kind == "lesson":
        course.link(played.page, "Go to the lesson", played.spec["settings"])
        return
    mine = store().answers(room, played, seat)
    if played.kind == "poll":
        _poll(played, mine)
        return
    said = ACTIVITIES[played.kind]
    st.markdown(said["moral" if played.state == "revealed" else "student"])
    {"curves": _curves, "lottery": _lottery, "leaderboard": _leaderboard}[played.kind](
        room, played, seat, mine
    )
    if played.state == "closed":
        st.info("This round is closed. Watch the screen.")


def _poll(played: Round, mine: list[Answer]) -> None:
    spec, chosen = played.spec, int(mine[0].choice) if mine else None
    for place, text in enumerate(spec["options"]):
        st.button(
            text,
            key=f"option {played.number} {place}",
            type="primary" if place == chosen else "secondary",
            icon=":material/check:" if place == chosen else None,
            disabled=played.state != "open" and place != chosen,
            on_click=_submit,
            args=(played, str(place)),
            width="stretch",
            wrap=True,
        )
    if played.state == "revealed":
        st.markdown(f"The answer: **{spec['options'][spec['right']]}**")
        if chosen is not None:
            feedback(
                Option(text="", feedback=spec["feedback"][chosen], correct=chosen == spec["right"])
            )
    elif played.state == "closed":
        st.info("Voting is closed. Watch the screen.")
    elif mine:
        st.success("Saved. You can change it until voting closes.")


def _action(played: Round, mine: list[Answer], *arguments: object) -> None:
    if played.state == "open" and not mine:
        label = ACTIVITIES[played.kind]["action"]
        st.button(
            label, type="primary", on_click=_submit, args=(played, *arguments), width="stretch"
        )


def _curves(room: Room, played: Round, seat: Seat, mine: list[Answer]) -> None:
    # This takes a millisecond, which is less than handing it to the engine would.
    scrubber(charts.curves(played, [seat.number], 260).pack(), "mine")
    _action(played, mine, "added")
    if mine:
        st.success("Saved. Your curve is on the screen.")


def _lottery(room: Room, played: Round, seat: Seat, mine: list[Answer]) -> None:
    _action(
        played,
        mine,
        "drawn",
        lambda: activities.draw_split(played.spec["seed"], seat.number),
        seat.number,
    )
    for answer in mine:
        truth = (
            ""
            if answer.truth is None
            else f" On fresh rows your tree scores **{answer.truth:.1%}**."
        )
        st.success(f"Saved. Your holdout accuracy is **{answer.score:.0%}**.{truth}")


def _leaderboard(room: Room, played: Round, seat: Seat, mine: list[Answer]) -> None:
    def submit() -> None:
        entry = activities.Entry(*(st.session_state[name] for name in activities.Entry._fields))
        st.session_state["last entry"] = str(entry)
        _submit(played, str(entry), lambda: activities.enter(played.spec["seed"], entry))

    if played.state == "open":
        membership.watch(room, answers_every=15)
        with st.form("entry"):
            st.slider("Columns used", 2, 12, 6, key="columns")
            st.slider("Neighbours that vote", 1, 25, 5, 2, key="neighbours")
            st.number_input(
                "Which random draw of columns", 1, 999, seat.number % 999 or 1, key="draw"
            )
            st.form_submit_button(
                ACTIVITIES[played.kind]["action"], type="primary", on_click=submit, width="stretch"
            )
    if not mine:
        return
    last = next((a for a in mine if a.choice == st.session_state.get("last entry")), mine[-1])
    # One reading of the board serves the whole class for two seconds; one's own entries are exact.
    moment = (room.id, room.version, time.monotonic() // 2)
    shared = CLASS_ENGINE.get(moment, lambda: activities.standings(store().answers(room, played)))
    board = activities.standings(shared + mine)
    place, best = next((n, entry) for n, entry in enumerate(board, 1) if entry.seat == seat)
    news = f"Your best is **{best.score:.1%}** on the public rows, place {place} of {len(board)}."
    if best.truth is None:
        st.success(f"Saved: {last.score:.1%}. {news} Tries left: {MOST_TRIES - len(mine)}.")
        st.html(board_html(board[:5]))
    else:
        now = 1 + sum((other.truth or 0) > best.truth for other in board)
        st.success(f"{news} On the test rows it scores **{best.truth:.1%}**, place {now}.")


def board_html(board: list[Answer]) -> str:
    rows = [(place, entry.seat.name, f"{entry.score:.1%}") for place, entry in enumerate(board, 1)]
    return grid(["Place", "Name", "Public score"], rows)


def seat_line(room: Room, seat: Seat) -> None:
    """A refusal takes this line's place, so that what follows is not rebuilt under a finger."""
    if not _draw_refusal():
        st.html(f"<small>Class {room.code} · {escape(seat.name)}</small>")
