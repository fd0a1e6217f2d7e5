"""What the store hands out, and why it may refuse."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from overfitlab import catalog

DAYS_KEPT = 14
MOST_SEATS = 400
MOST_ROUNDS = 300
MOST_TRIES = 60  # on the leaderboard, for each seat
NICKNAME_LENGTH = 24
SEAT_GONE = "That class has ended, or your seat was removed."


class RefusedError(Exception):
    """Says why, in words that a student or teacher can be shown."""


class StoreDownError(RefusedError):
    def __init__(self) -> None:
        super().__init__("The class store cannot be reached just now. The lessons still work.")


class Round(NamedTuple):
    number: int
    kind: str  # lesson, poll, curves, lottery or leaderboard
    state: str  # open, closed or revealed
    spec: dict[str, Any]

    @property
    def page(self) -> str:
        """Where students take part. A stored round may name a lesson that the course has lost."""
        is_lesson = self.kind == "lesson" and self.spec["lesson"] in catalog.slugs()
        return self.spec["lesson"] if is_lesson else "class"


class Seat(NamedTuple):
    number: int
    nickname: str

    @property
    def name(self) -> str:
        return f"{self.nickname} ({self.number})" if self.nickname else f"Seat {self.number}"


class Answer(NamedTuple):
    seat: Seat
    choice: str
    score: float | None
    truth: float | None  # None until the round is revealed
    tries: int = 1  # how many entries this is the best of


@dataclass(frozen=True)
class Room:
    """A class as it stands."""

    id: str
    code: str
    expires: int
    locked: bool
    version: int
    activity: int
    round: Round | None

    @property
    def round_number(self) -> int:
        return self.round.number if self.round else 0
