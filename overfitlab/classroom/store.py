"""Everything that teachers and students can do to a class. Each call checks its own credential."""

import hashlib
import secrets
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import sqlalchemy as sa

from overfitlab.classroom.database import Database
from overfitlab.classroom.location import store_url
from overfitlab.classroom.model import (
    DAYS_KEPT,
    MOST_ROUNDS,
    MOST_SEATS,
    MOST_TRIES,
    NICKNAME_LENGTH,
    SEAT_GONE,
    Answer,
    RefusedError,
    Room,
    Round,
    Seat,
)
from overfitlab.classroom.schema import answers, classes, rounds, seats

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None that could be taken for another.
LIVE = classes.c.expires > sa.bindparam("now", callable_=lambda: int(time.time()))
CURRENT = (rounds.c.class_id == classes.c.id) & (rounds.c.number == classes.c.rounds_given)
ROOMS = (
    sa.select(classes, rounds.c.kind, rounds.c.state, rounds.c.spec)
    .outerjoin(rounds, CURRENT)
    .where(LIVE)
)
# Every tap asks these. Building a query costs more than running it.
SEATED = (
    ROOMS.add_columns(seats.c.number, seats.c.nickname)
    .join(seats, seats.c.class_id == classes.c.id)
    .where(seats.c.token_hash == sa.bindparam("token_hash"))
)
IN_ROUND = answers.c.class_id == sa.bindparam("id"), answers.c["round"] == sa.bindparam("number")
ANSWERS = sa.select(answers, seats.c.nickname).join_from(answers, seats).where(*IN_ROUND)
TOPS = (
    sa.select(answers.c.seat, sa.func.max(answers.c.score).label("top"), sa.func.count().label("n"))
    .where(*IN_ROUND)
    .group_by(answers.c.seat)
    .subquery()
)
# A full leaderboard has sixty entries for each seat, so only the best leave the database.
BEST = (
    ANSWERS.add_columns(TOPS.c.n)
    .join(TOPS, TOPS.c.seat == answers.c.seat)
    .where(answers.c.score.is_not_distinct_from(TOPS.c.top))
    .order_by(answers.c.score.desc(), answers.c.place)
)
SEATS = (
    sa.select(seats.c.number, seats.c.nickname)
    .where(seats.c.class_id == sa.bindparam("id"))
    .order_by(seats.c.number)
)


def digest(secret: str) -> str:
    """A plain hash is enough, as these secrets are random and far too long to guess."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _seated(db: sa.Connection, token: str) -> sa.Row | None:
    return db.execute(SEATED, {"token_hash": digest(token)}).first()


def _room(row: sa.Row) -> Room:
    current = Round(row.rounds_given, row.kind, row.state, row.spec) if row.kind else None
    return Room(row.id, row.code, row.expires, row.locked, row.version, row.activity, current)


def _answer(row: sa.Row, of: Round, tries: int = 1) -> Answer:
    """True scores do not leave the store until the round is revealed."""
    truth = row.truth if of.state == "revealed" else None
    return Answer(Seat(row.seat, row.nickname), row.choice, row.score, truth, tries)


def _touch(db: sa.Connection, condition: Any, **changes: Any) -> sa.Row:
    """Every change starts here. It locks the class's row, so changes to a class never overlap."""
    update = classes.update().where(condition, LIVE)
    row = db.execute(
        update.values(activity=classes.c.activity + 1, **changes).returning(classes)
    ).first()
    if row is None:
        raise RefusedError("That class has ended, or you are no longer in it.")
    return row


class Store:
    def __init__(self, url: str) -> None:
        self.transaction = Database(url).transaction

    def purge(self) -> None:
        with self.transaction() as db:
            db.execute(classes.delete().where(~LIVE))

    def rooms(self, ids: Collection[str]) -> dict[str, Room]:
        """Those of these classes that still exist."""
        with self.transaction() as db:
            return {row.id: _room(row) for row in db.execute(ROOMS.where(classes.c.id.in_(ids)))}

    def seats(self, room: Room) -> list[Seat]:
        with self.transaction() as db:
            return [Seat(*seat) for seat in db.execute(SEATS, {"id": room.id})]

    def answers(self, room: Room, of: Round) -> list[Answer]:
        """All of them, in order of arrival."""
        with self.transaction() as db:
            query = ANSWERS.order_by(answers.c.place)
            rows = db.execute(query, {"id": room.id, "number": of.number}).all()
        return [_answer(row, of) for row in rows]

    def standings(self, room: Room, of: Round) -> list[Answer]:
        """Each seat's answer, or its best entry; best first. The earlier of two equals leads."""
        with self.transaction() as db:
            rows = db.execute(BEST, {"id": room.id, "number": of.number}).all()
        first: dict[int, sa.Row] = {}
        for row in rows:
            first.setdefault(row.seat, row)
        return [_answer(row, of, tries=row.n) for row in first.values()]

    # The teacher, who holds the secret.

    def open_class(self) -> str:
        secret = secrets.token_urlsafe(24)
        with self.transaction() as db:
            taken = set(db.scalars(sa.select(classes.c.code)))
            while (code := "".join(secrets.choice(CODE_LETTERS) for _ in range(6))) in taken:
                pass
            counters = dict.fromkeys(("seats_given", "rounds_given", "version", "activity"), 0)
            expires = int(time.time()) + DAYS_KEPT * 86_400
            values = {"id": secrets.token_hex(16), "code": code, "secret_hash": digest(secret)}
            db.execute(classes.insert().values(**values, **counters, expires=expires, locked=False))
        return secret

    def taught(self, secret: str) -> tuple[Room, list[Seat]] | None:
        with self.transaction() as db:
            row = db.execute(ROOMS.where(classes.c.secret_hash == digest(secret))).first()
        if row is None:
            return None
        room = _room(row)
        return room, self.seats(room)

    def rounds(self, room: Room) -> list[Round]:
        query = sa.select(*(rounds.c[name] for name in Round._fields)).order_by(rounds.c.number)
        with self.transaction() as db:
            return [Round(*row) for row in db.execute(query.where(rounds.c.class_id == room.id))]

    @contextmanager
    def _teaching(self, secret: str, **changes: Any) -> Iterator[tuple[sa.Connection, sa.Row]]:
        with self.transaction() as db:
            own = classes.c.secret_hash == digest(secret)
            yield db, _touch(db, own, version=classes.c.version + 1, **changes)

    def start_round(self, secret: str, kind: str, spec: dict[str, Any]) -> None:
        with self._teaching(secret, rounds_given=classes.c.rounds_given + 1) as (db, row):
            if row.rounds_given > MOST_ROUNDS:
                raise RefusedError(f"A class holds {MOST_ROUNDS} rounds. Open a new one.")
            new = {"class_id": row.id, "number": row.rounds_given, "kind": kind, "spec": spec}
            db.execute(rounds.insert().values(**new, state="open"))

    def advance(self, secret: str, number: int, state: str) -> None:
        """Close, reopen or reveal a round. What has been revealed cannot be hidden again."""
        with self._teaching(secret) as (db, row):
            which = rounds.c.class_id == row.id, rounds.c.number == number
            db.execute(
                rounds.update().where(*which, rounds.c.state != "revealed").values(state=state)
            )

    def lock(self, secret: str, locked: bool) -> None:
        with self._teaching(secret, locked=locked):
            pass

    def remove_seat(self, secret: str, number: int) -> None:
        with self._teaching(secret) as (db, row):
            db.execute(seats.delete().where(seats.c.class_id == row.id, seats.c.number == number))

    def delete_class(self, secret: str) -> None:
        with self._teaching(secret) as (db, row):
            db.execute(classes.delete().where(classes.c.id == row.id))

    # A student, who holds a seat's token.

    def join(self, code: str, nickname: str, token: str) -> bool:
        """Give this token a seat; False if no class has the code. Asking twice gives one seat."""
        code = "".join(letter for letter in code.upper() if letter.isalnum() and letter.isascii())
        nickname = "".join(filter(str.isprintable, nickname)).strip()[:NICKNAME_LENGTH]
        with self.transaction() as db:
            if db.execute(ROOMS.where(classes.c.code == code)).first() is None:
                return False
            row = _touch(db, classes.c.code == code)
            if _seated(db, token):
                return True
            taken = db.scalar(sa.select(sa.func.count()).where(seats.c.class_id == row.id)) or 0
            if row.locked or taken >= MOST_SEATS:
                raise RefusedError("That class is locked or full. Ask your teacher.")
            number = row.seats_given + 1
            _touch(db, classes.c.id == row.id, seats_given=number)
            seat = {"number": number, "token_hash": digest(token), "nickname": nickname}
            db.execute(seats.insert().values(class_id=row.id, **seat))
        return True

    def seated(self, token: str) -> tuple[Room, Seat] | None:
        with self.transaction() as db:
            row = _seated(db, token)
        return (_room(row), Seat(row.number, row.nickname)) if row else None

    def answer(
        self,
        token: str,
        number: int,
        choice: str,
        score: float | None = None,
        truth: float | None = None,
    ) -> None:
        """A seat has one answer to a round, which it may change; or one per leaderboard model."""
        mine = seats.c.token_hash == digest(token)
        with self.transaction() as db:
            _touch(db, classes.c.id == sa.select(seats.c.class_id).where(mine).scalar_subquery())
            row = _seated(db, token)
            if row is None:
                raise RefusedError(SEAT_GONE)
            key = {"class_id": row.id, "round": number, "seat": row.number}
            own = [answers.c[name] == value for name, value in key.items()]
            given = db.scalars(sa.select(answers.c.choice).where(*own)).all()
            if choice in given:
                return  # Even if the round has closed since: a phone may have missed its receipt.
            if row.rounds_given != number:
                raise RefusedError("It was for an earlier round, which the teacher had closed.")
            if row.state != "open":
                raise RefusedError("The teacher has closed that round.")
            if row.kind != "leaderboard":
                db.execute(answers.delete().where(*own))
            elif len(given) >= MOST_TRIES:
                raise RefusedError(f"You have used all {MOST_TRIES} tries.")
            new = {"choice": choice, "place": row.activity, "score": score, "truth": truth}
            db.execute(answers.insert().values(**key, **new))


@cache
def store_at(url: str) -> Store:
    return Store(url)


def store() -> Store:
    return store_at(store_url())
