"""The teacher's controls."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

import streamlit as st

from overfitlab import catalog, content, simulation
from overfitlab.classroom import rounds, throttle
from overfitlab.classroom.model import DAYS_KEPT, Room, Seat
from overfitlab.classroom.results import results_csv
from overfitlab.settings import BaseSettings
from overfitlab.ui import course
from overfitlab.ui.address import is_reachable, link_to
from overfitlab.ui.class_screen import as_teacher
from overfitlab.ui.class_student import reporting
from overfitlab.ui.membership import remember, store
from overfitlab.ui.sections import progress_bar
from overfitlab.ui.visit import Visit
from overfitlab.ui.widgets import widget

DOUBLE_CLICK = 1.0  # seconds


def _starts(kind: str, spec: rounds.Spec) -> Callable[[], None]:
    """A callback that starts this round; just once, if it is clicked twice."""

    def start() -> None:
        last, when = st.session_state.get("started", (None, 0.0))
        if last != (kind, spec["title"]) or time.monotonic() - when > DOUBLE_CLICK:
            st.session_state["started"] = (kind, spec["title"]), time.monotonic()
            as_teacher("start_round", kind, spec)()

    return start


def welcome() -> None:
    def open_class() -> None:
        with reporting("No class was opened."):
            throttle.check("new classes from an address", str(st.context.ip_address))
            remember("teacher", store().open_class())

    st.title("Make the room the experiment", anchor=False)
    st.markdown(
        "Students join from a phone with a short code, and no account. You can send them to a "
        "lesson, put a question to them, and run three activities that pool everyone's models. "
        f"A class and its answers are deleted after {DAYS_KEPT} days, or when you say."
    )
    st.button("Open a class", type="primary", on_click=open_class)


def header(room: Room) -> None:
    st.title(f"Class {room.code}", anchor=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.link_button("Open the projector view", "./teach?view=projector", type="primary")
        expiry = datetime.fromtimestamp(room.expires, UTC)
        st.markdown(f"Deleted on {expiry.day} {expiry:%B %Y at %H:%M} UTC.")
    if not is_reachable():
        st.warning("Only this computer can join. For phones, start with `overfitlab --classroom`.")


def launcher(room: Room) -> None:
    st.subheader("Activities", anchor=False)
    with st.container(horizontal=True):
        for kind, said in rounds.ACTIVITIES.items():
            st.button(said["title"], on_click=_starts(kind, rounds.activity(kind)))

    st.subheader("A lesson", anchor=False)
    titles = {slug: content.words(slug).title for slug in course.lessons()}
    slug = st.selectbox("Lesson", list(titles), format_func=titles.__getitem__, key="taught lesson")
    model = catalog.module(slug, "experiment").Settings
    # The same visit as on the lesson's own page, so that settings made there apply here.
    visit: Visit = st.session_state.setdefault(f"visit {slug}", Visit(slug, model()))
    folded = st.expander(
        f"Your settings · seed {visit.settings.seed}", key="taught settings", on_change="rerun"
    )
    if folded.open:
        with folded:
            for name in filter(visit.settings.applies, model.model_fields):
                widget(visit, name)
    _send(room, slug, visit.settings)
    for question in visit.words.questions:
        ask = _starts("poll", rounds.question(question))
        st.button(f"Ask: {question.ask}", on_click=ask, wrap=True, key=f"ask {slug} {question.id}")


def _send(room: Room, slug: str, settings: BaseSettings) -> None:
    """Send the class to a lesson, or put its prediction to them."""
    state, request = st.session_state, (room.round_number, slug, settings)
    with st.container(horizontal=True):
        send = _starts("lesson", rounds.lesson(slug, settings))
        st.button("Send everyone there", on_click=send)
        # Kept until it is done, as an arriving answer may restart this run.
        st.button("Ask its prediction", on_click=state.__setitem__, args=("predicting", request))
    note = st.empty()
    if state.get("predicting") and (state["predicting"] != request or state["just_arrived"]):
        del state["predicting"]
        note.info("The prediction was not asked, as you moved on before its fit was ready.")
    if state.get("predicting"):
        waiting = progress_bar(note, "Fitting. Stay here: the question goes out when it is ready.")
        spec = rounds.prediction(slug, settings, simulation.simulate(slug, settings, waiting))
        del state["predicting"]
        _starts("poll", spec)()
        st.rerun()
    if not settings.slow:
        simulation.simulate(slug, settings)  # Now, so that the class need not wait for it.


def management(room: Room, seats: list[Seat], secret: str) -> None:
    st.subheader("The class", anchor=False)
    with st.container(horizontal=True):
        st.button(
            "Unlock the class" if room.locked else "Lock the class",
            on_click=as_teacher("lock", not room.locked),
        )
        results = partial(results_csv, store(), room)
        st.download_button(
            "Download results", results, f"class-{room.code}.csv", "text/csv", on_click="ignore"
        )
        with st.popover("Delete the class"):
            st.markdown("Every seat and answer goes, for good.")
            st.button("Yes, delete it", on_click=as_teacher("delete_class"))
    names = {seat.number: seat.name for seat in seats}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = st.selectbox(
            "Seat", list(names), None, names.__getitem__, key="seat", placeholder="Choose a seat"
        )
        st.button(
            "Remove it, with its answers",
            disabled=number is None,
            on_click=as_teacher("remove_seat", number),
        )
    private = st.expander(
        "Your private link (keep it off the projector)", key="private", on_change="rerun"
    )
    if private.open:
        private.markdown("Whoever has this link runs the class. Save it: it cannot be recovered.")
        private.code(f"{link_to('teach')}#key={secret}", None, wrap_lines=True)
        private.button("Sign this browser out", on_click=remember, args=("teacher", ""))
