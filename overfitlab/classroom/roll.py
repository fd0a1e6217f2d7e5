"""One reading of a class, from which every seat's view is drawn."""

import logging
from dataclasses import dataclass
from typing import TYPE_CHECKING

from overfitlab import catalog, content, simulation
from overfitlab.classroom.model import Answer, Room, Round, Seat
from overfitlab.classroom.rounds import settings_of

if TYPE_CHECKING:
    from overfitlab.classroom.store import Store

CROWD = 40  # seats. Fewer all have a lesson's own page within a second, and need no preview.


@dataclass(frozen=True)
class Preview:
    """The top of a lesson's page, to read and play with while the page waits for its turn."""

    question: str
    setting: str = ""
    stage: str = ""  # Without it, the lesson has yet to be fitted.
    slider: str = ""  # the name under which the browser keeps its position


@dataclass(frozen=True)
class Roll:
    room: Room
    answers: dict[Seat, Answer | None]  # every seat's, to the current round
    board: list[Answer]
    preview: Preview | None


def _preview(played: Round) -> Preview | None:
    slug, settings = played.page, settings_of(played.spec)
    words = content.words(slug, settings.step)
    if settings.slow:
        return Preview(words.question)
    try:
        run = simulation.simulate(slug, settings)
    except Exception:  # Its page will say so, and offer a reset.
        logging.getLogger("overfitlab").exception("%s failed with %r", slug, settings)
        return None
    return Preview(
        words.question, run.fill(words.setting), run.stage, catalog.step_name(slug, settings.step)
    )


def read(store: "Store", room: Room) -> Roll:
    played = room.round
    board = store.standings(room, played) if played else []
    given = {answer.seat: answer for answer in board}
    answers = {seat: given.get(seat) for seat in store.seats(room)}
    if played and played.page != "class" and len(answers) >= CROWD:
        return Roll(room, answers, board, _preview(played))
    return Roll(room, answers, board, None)
