"""What a waiting browser is told, and when."""

import asyncio
import json
import time

import pytest
from starlette.applications import Starlette

from overfitlab.classroom import rounds
from overfitlab.classroom.model import StoreDownError
from overfitlab.classroom.store import Store
from overfitlab.ui import pulse
from overfitlab.ui.pulse import Pulse, Watch
from tests.support import run_async

STAY = {"page": None}


@pytest.fixture
def store(tmp_path):
    return Store(f"sqlite:///{tmp_path}/s.db")


def watching(store, secret, **changes):
    room, _ = store.taught(secret)
    seen = {"version": room.version, "activity": room.activity, "round": room.round_number}
    return Watch(**{"class_id": room.id, "answers_from": None} | seen | changes)


def news(store, watch):
    return watch.news(store.rooms([watch.class_id]).get(watch.class_id))


@pytest.mark.parametrize(
    ("kind", "lesson", "page"),
    [
        ("lesson", "leakage", "leakage"),
        ("lesson", "withdrawn", "class"),
        ("poll", "leakage", "class"),
    ],
)
def test_a_new_round_moves_students_but_not_the_teacher(store, kind, lesson, page):
    secret = store.open_class()
    student, teacher = watching(store, secret), watching(store, secret, round=None)
    assert news(store, student) is None
    store.start_round(secret, kind, {"lesson": lesson})
    assert (news(store, student), news(store, teacher)) == ({"page": page}, STAY)


def test_closing_and_deleting_are_news_that_moves_nobody(store):
    secret = store.open_class()
    store.start_round(secret, "lottery", rounds.activity("lottery"))
    for act in (lambda: store.advance(secret, 1, "closed"), lambda: store.delete_class(secret)):
        watch = watching(store, secret)
        act()
        assert news(store, watch) == STAY


def test_other_students_are_news_only_to_a_page_that_is_due(store):
    secret = store.open_class()
    watches = [watching(store, secret, answers_from=t) for t in (None, time.time() + 3600, 0)]
    store.join(store.taught(secret)[0].code, "", "token")
    assert [news(store, watch) for watch in watches] == [None, None, STAY]


def test_one_look_serves_everyone_and_outlasts_a_store_that_is_down(store, monkeypatch):
    monkeypatch.setattr(pulse, "LOOK_WHILE_DOWN", 0)
    secrets, looks = [store.open_class(), store.open_class()], []
    watches = [watching(store, secret) for secret in secrets] * 50
    for secret in secrets:
        store.lock(secret, True)

    def look_up(ids):
        looks.append(ids)
        if len(looks) == 1:
            raise StoreDownError
        return store.rooms(ids)

    async def scenario():
        return await asyncio.gather(*map(Pulse(look_up).wait, watches))

    assert run_async(scenario()) == [STAY] * 100
    assert len(looks) == 2


def conversation(store, *texts):
    """What the route sends to a browser that says these things, then waits for one reply."""

    async def scenario():
        heard, said = asyncio.Queue(), []
        heard.put_nowait({"type": "websocket.connect"})
        for text in texts:
            heard.put_nowait({"type": "websocket.receive", "text": text})

        async def send(message):
            if message["type"] == "websocket.send":
                said.append(json.loads(message["text"]))
                heard.put_nowait({"type": "websocket.disconnect", "code": 1001})

        scope = {"type": "websocket", "path": "/lab/overfitlab-class", "headers": []}
        await Starlette(routes=[Pulse(store.rooms).route])(scope, heard.get, send)
        return said

    return run_async(scenario())


def test_only_the_latest_question_is_answered_and_silence_is_broken(store, monkeypatch):
    monkeypatch.setattr(pulse, "LONGEST_WAIT", 0.3)
    secret = store.open_class()
    old = watching(store, secret)
    store.lock(secret, True)
    texts = [watch.model_dump_json() for watch in (old, watching(store, secret))]
    assert conversation(store, *texts) == [None]


@pytest.mark.parametrize("text", [None, "null", "{", '{"class_id": "x"}'])
def test_nonsense_ends_the_conversation(store, text):
    assert conversation(store, text) == []
