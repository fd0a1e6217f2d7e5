"""What the room sees. The teacher's console and the projector both draw this."""

from collections import Counter
from collections.abc import Callable
from html import escape
from typing import Any

import segno
import streamlit as st

from overfitlab import catalog, simulation
from overfitlab.classroom import charts
from overfitlab.classroom.model import Answer, Room, Round, Seat
from overfitlab.classroom.rounds import ACTIVITIES, settings_of
from overfitlab.engine import Engine
from overfitlab.ui.address import link_to
from overfitlab.ui.class_student import reporting
from overfitlab.ui.components import scrubber
from overfitlab.ui.membership import remembered, store

# A lane of its own, so that the projector never queues behind somebody's lesson.
_CHARTS = Engine(max_bytes=4_000_000)


def as_teacher(action: str, *arguments: Any) -> Callable[[], None]:
    """A callback that does this in the store, with this browser's key."""

    def act() -> None:
        with reporting("That was not saved."):
            getattr(store(), action)(remembered("teacher"), *arguments)

    return act


def invitation(room: Room, seats: list[Seat]) -> None:
    link = f"{link_to('class')}?code={room.code}"
    picture = segno.make(link).svg_data_uri(border=3, light="white", omitsize=True)
    state = (
        "The class is locked."
        if room.locked
        else f'Join at <a href="{escape(link)}">{escape(link_to("class"))}</a>'
    )
    st.html(
        f'<div class="ol-invitation"><img src="{picture}" alt="QR code of the link to join">'
        f'<div><p>{state}</p><p class="ol-code">{room.code}</p><p>'
        f"{len(seats)} joined</p></div></div>"
    )


def screen(room: Room, seats: list[Seat], height: int) -> None:
    played = room.round
    if played is None or played.kind == "lesson":
        st.header(
            f"Everyone is in: {played.spec['title']}" if played else "Join the class", anchor=False
        )
        invitation(room, seats)
        return
    answers, revealed = store().standings(room, played), played.state == "revealed"
    st.header(played.spec["title"], anchor=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        _buttons(played)
        st.markdown(
            f"**{len(answers)} of {len(seats)}** have answered · class code **{room.code}**"
        )
    if played.kind == "poll":
        _poll(played, answers)
        return
    st.markdown(ACTIVITIES[played.kind]["moral" if revealed else "room"])
    if not answers:
        return
    if played.kind == "leaderboard" and not revealed:
        st.html(charts.board_table(answers[: charts.BOARD]))
        return
    draw = {
        "curves": lambda: charts.curves(played, [answer.seat.number for answer in answers], height),
        "lottery": lambda: charts.lottery(answers, height),
        "leaderboard": lambda: charts.reshuffle(answers, height),
    }[played.kind]
    packed = _CHARTS.get((room.id, room.activity, height), lambda: draw().pack())
    scrubber(
        packed, "room", name=f"{room.code} {played.number}", autoplay=played.kind == "leaderboard"
    )


def _buttons(played: Round) -> None:
    if played.state == "revealed":
        return
    label, state = ("Close", "closed") if played.state == "open" else ("Reopen", "open")
    st.button(label, on_click=as_teacher("advance", played.number, state))
    reveal = ACTIVITIES[played.kind]["reveal"] if played.kind in ACTIVITIES else "Reveal"
    st.button(reveal, type="primary", on_click=as_teacher("advance", played.number, "revealed"))


def _poll(played: Round, answers: list[Answer]) -> None:
    spec, revealed = played.spec, played.state == "revealed"
    votes, lines = Counter(int(answer.choice) for answer in answers), []
    for place, text in enumerate(spec["options"]):
        share = votes[place] / max(len(answers), 1) if revealed else 0
        tally = f"<b>{'✓ ' * (place == spec['right'])}{votes[place]}</b>" if revealed else ""
        right = "right" if revealed and place == spec["right"] else ""
        lines.append(
            f'<li class="{right}" style="--share: {share:.0%}"><span>'
            f"{escape(text)}</span>{tally}</li>"
        )
    layout = "in-a-row" if "lesson" in spec else ""  # A prediction leaves room for its chart.
    st.html(f'<ul class="ol-poll {layout}">{"".join(lines)}</ul>')
    st.markdown(spec["feedback"][spec["right"]] if revealed else spec.get("setting", ""))
    if spec.get("lesson") in catalog.slugs():
        stage = simulation.simulate(spec["lesson"], settings_of(spec)).stage
        scrubber(stage, "poll", name=f"poll {played.number}", revealed=revealed)
