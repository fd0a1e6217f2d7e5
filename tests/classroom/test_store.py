"""The store's promises, on SQLite and on PostgreSQL."""

import csv
import random
import secrets
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from overfitlab.classroom import rounds, schema
from overfitlab.classroom.model import DAYS_KEPT, MOST_TRIES, RefusedError, StoreDownError
from overfitlab.classroom.results import HEADER, results_csv
from overfitlab.classroom.store import Store
from tests.classroom.classes import POLL


@pytest.fixture(params=["sqlite", "postgres"])
def url(request, tmp_path):
    return (
        f"sqlite:///{tmp_path}/s.db"
        if request.param == "sqlite"
        else request.getfixturevalue("postgres_url")
    )


@pytest.fixture
def store(url):
    return Store(url)


def a_class(store, *nicknames, kind="poll"):
    secret, tokens = store.open_class(), [secrets.token_hex() for _ in nicknames]
    for nickname, token in zip(nicknames, tokens, strict=True):
        assert store.join(store.taught(secret)[0].code, nickname, token)
    store.start_round(secret, kind, POLL if kind == "poll" else rounds.activity(kind))
    return secret, *tokens


def answers_of(store, secret):
    room, _ = store.taught(secret)
    return store.answers(room, room.round)


def everything(store):
    with store.transaction() as db:
        return str([db.execute(table.select()).all() for table in schema.metadata.sorted_tables])


def test_the_migrations_build_the_schema(store):
    with store.transaction() as db:
        assert compare_metadata(MigrationContext.configure(db), schema.metadata) == []


def test_double_taps_from_two_processes_count_once(url):
    stores = [Store(url), Store(url)]
    (secret,) = a_class(stores[0])
    code = stores[0].taught(secret)[0].code

    def tap(number):
        token = f"{code} {number // 2}"
        stores[number % 2].join(code, "", token)
        stores[number % 2].answer(token, 1, str(number // 2 % 3))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(tap, range(60)))
    assert len(stores[1].taught(secret)[1]) == 30
    assert sorted(a.choice for a in answers_of(stores[1], secret)) == sorted("012" * 10)


def test_an_answer_can_change_until_the_round_closes(store):
    secret, token = a_class(store, "")
    store.answer(token, 1, "0")
    store.answer(token, 1, "2")
    store.advance(secret, 1, "closed")
    with pytest.raises(RefusedError, match="closed"):
        store.answer(token, 1, "1")
    assert [answer.choice for answer in answers_of(store, secret)] == ["2"]
    store.start_round(secret, "poll", POLL)
    with pytest.raises(RefusedError, match="closed"):
        store.answer(token, 1, "1")  # A late tap must not answer the next question.


@pytest.mark.parametrize("seed", range(3))
def test_the_standings_are_each_seats_best_and_the_earlier_of_two_equals_leads(store, seed):
    secret, *tokens = a_class(store, *"abcde", kind="leaderboard")
    rng = random.Random(seed)
    for entry in range(30):
        store.answer(rng.choice(tokens), 1, f"model {entry}", rng.randrange(6) / 40, rng.random())
    room, _ = store.taught(secret)
    given, best = answers_of(store, secret), {}
    for answer in sorted(given, key=lambda answer: -answer.score):
        tries = sum(other.seat == answer.seat for other in given)
        best.setdefault(answer.seat, answer._replace(tries=tries))
    assert store.standings(room, room.round) == list(best.values())
    assert {answer.truth for answer in best.values()} == {None}

    store.start_round(secret, "poll", POLL)  # Votes have no scores.
    for token in reversed(tokens):
        store.answer(token, 2, "1")
    room, _ = store.taught(secret)
    assert store.standings(room, room.round) == answers_of(store, secret)


def test_true_scores_stay_sealed_until_the_reveal_which_is_final(store):
    secret, token = a_class(store, "", kind="leaderboard")
    for model in range(MOST_TRIES):
        store.answer(token, 1, str(model), 0.7, 0.6125)
    with pytest.raises(RefusedError, match="tries"):
        store.answer(token, 1, "one more", 0.7, 0.6)
    assert {answer.truth for answer in answers_of(store, secret)} == {None}
    assert b"0.6125" not in results_csv(store, store.taught(secret)[0])
    store.advance(secret, 1, "revealed")
    store.advance(secret, 1, "open")
    assert {answer.truth for answer in answers_of(store, secret)} == {0.6125}


def test_only_the_secret_gives_teacher_powers_and_it_is_not_stored(store):
    secret, token = a_class(store, "")
    other, stranger = a_class(store, "")
    room, _ = store.taught(secret)
    for guess in (room.code, room.id, token, ""):
        assert store.taught(guess) is None
        with pytest.raises(RefusedError):
            store.delete_class(guess)
    store.answer(stranger, 1, "0")
    store.remove_seat(other, 1)
    assert store.seated(token) and not store.seated(stranger)
    assert answers_of(store, secret) == answers_of(store, other) == []
    assert secret not in everything(store) and token not in everything(store)


def test_a_locked_class_keeps_its_seats_and_takes_no_more(store):
    secret, token = a_class(store, "")
    code = store.taught(secret)[0].code
    assert store.join(f" {code[:3].lower()}-{code[3:]}", "", secrets.token_hex())
    assert not store.join("'; --", "", secrets.token_hex())
    store.lock(secret, True)
    with pytest.raises(RefusedError, match="locked"):
        store.join(code, "", secrets.token_hex())
    store.answer(token, 1, "0")


def test_deleted_and_expired_classes_leave_nothing(store, monkeypatch):
    deleted, _ = a_class(store, "Deleted one")
    expired, token = a_class(store, "Expired one")
    store.answer(token, 1, "0")
    store.delete_class(deleted)
    assert "Deleted one" not in everything(store) and store.taught(expired)
    later = time.time() + DAYS_KEPT * 86_400 + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert store.taught(expired) is None and store.seated(token) is None
    store.purge()
    assert everything(store) == "[[], [], [], []]"


def test_nicknames_stay_text_in_the_spreadsheet(store):
    secret, *tokens = a_class(store, '\t=1+1,"x"', "Zoë\0\n", "@SUM(A1)")
    for token in tokens:
        store.answer(token, 1, "1")
    text = results_csv(store, store.taught(secret)[0]).decode("utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    assert [row["nickname"] for row in rows] == ['\'=1+1,"x"', "Zoë", "'@SUM(A1)"]
    assert {row["right"] for row in rows} == {"yes"}
    assert all(list(row) == HEADER for row in rows)


def test_a_version_1_store_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((Path(__file__).parents[1] / "fixtures/classes-v1.sql").read_text())
    store = Store(f"sqlite:///{tmp_path}/old.db")
    room, seats = store.taught("the teacher's secret")
    assert [seat.name for seat in seats] == ["Owl (1)"]
    assert store.seated("a seat's token")[0] == room
    assert [(a.score, a.truth) for a in store.answers(room, room.round)] == [(0.8, 0.75)]
    assert len(results_csv(store, room).splitlines()) == 3


def test_a_damaged_store_is_reported_and_left_alone(tmp_path):
    (tmp_path / "bad.db").write_text("not a database, but somebody's file " * 50)
    with pytest.raises(StoreDownError):
        Store(f"sqlite:///{tmp_path}/bad.db").open_class()
    assert (tmp_path / "bad.db").read_text().startswith("not a database")
