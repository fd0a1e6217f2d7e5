"""Checks what a student has tapped, fits their model if the round has one, and saves it."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, Field

from overfitlab.classroom import activities, throttle
from overfitlab.classroom.activities import Entry
from overfitlab.classroom.model import SEAT_GONE, RefusedError, Round, Seat
from overfitlab.engine import Engine

if TYPE_CHECKING:
    from overfitlab.classroom.store import Store

# A lane of its own, so that a tap never queues behind somebody's lesson.
_FITS = Engine(max_bytes=100_000)

ONLY_CHOICE = {"curves": "added", "lottery": "drawn"}
NOT_OFFERED = "That is not one of the choices."


class Tap(BaseModel):
    """A submitted form: a choice, or else the settings of a leaderboard entry."""

    round: Annotated[int, Field(ge=1)]
    form: dict[str, str]

    @cached_property
    def entry(self) -> Entry | None:
        try:
            given = {name: float(self.form[name]) for name in Entry._fields}  # A box allows "7.0".
        except (KeyError, ValueError):
            return None
        allowed = all(value in activities.SPANS[name] for name, value in given.items())
        return Entry(*map(int, given.values())) if allowed else None

    @property
    def choice(self) -> str:
        """As the store keeps it."""
        return str(self.entry or self.form.get("choice", ""))


def _scores(played: Round, seat: Seat, tap: Tap) -> tuple[float, ...]:
    def fit(model: Callable[..., tuple[float, float]], which: object) -> tuple[float, float]:
        seed = played.spec["seed"]
        return _FITS.get((seed, which), lambda: model(seed, which))

    if played.kind == "poll" and tap.choice in map(str, range(len(played.spec["options"]))):
        return ()
    if played.kind == "leaderboard" and tap.entry:
        return fit(activities.enter, tap.entry)
    if tap.choice == ONLY_CHOICE.get(played.kind):
        return fit(activities.draw_split, seat.number) if played.kind == "lottery" else ()
    raise RefusedError(NOT_OFFERED)


def save(store: "Store", token: str, tap: Tap) -> float | None:
    """Returns, once the answer is on disk, the score that the student may see."""
    if (found := store.seated(token)) is None:
        raise RefusedError(SEAT_GONE)
    room, seat = found
    throttle.check("answers from a seat", token)
    if room.round is None or tap.round > room.round.number:
        raise RefusedError(NOT_OFFERED)
    # An earlier round takes no more answers, but the store knows whether this one came in time.
    scores = _scores(room.round, seat, tap) if tap.round == room.round.number else ()
    store.answer(token, tap.round, tap.choice, *scores)
    return scores[0] if scores else None
