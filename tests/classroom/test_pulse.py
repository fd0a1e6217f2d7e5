"""When a waiting browser is told that its class has changed."""

import asyncio
import time

import pytest

from overfitlab.classroom import rounds
from overfitlab.classroom.model import StoreDownError
from overfitlab.classroom.store import store
from overfitlab.ui import pulse
from overfitlab.ui.pulse import Pulse, Watch
from tests.classroom.wire import connected
from tests.support import run_async


def watching(secret, answers_from=None):
    return Watch.of(store().taught(secret)[0], answers_from)


def is_behind(watch):
    return watch.is_behind(store().rooms([watch.class_id]).get(watch.class_id))


def test_all_that_a_teacher_does_is_news():
    secret = store().open_class()
    for act in (
        lambda: store().start_round(secret, "lottery", rounds.activity("lottery")),
        lambda: store().advance(secret, 1, "closed"),
        lambda: store().delete_class(secret),
    ):
        watch = watching(secret)
        assert not is_behind(watch)
        act()
        assert is_behind(watch)


def test_other_students_are_news_only_to_a_page_that_is_due():
    secret = store().open_class()
    watches = [watching(secret, due) for due in (None, time.time() + 3600, 0)]
    store().join(store().taught(secret)[0].code, "", "token")
    assert [is_behind(watch) for watch in watches] == [False, False, True]


def test_one_look_serves_everyone_and_outlasts_a_store_that_is_down(monkeypatch):
    monkeypatch.setattr(pulse, "LOOK_WHILE_DOWN", 0)
    secrets, looks = [store().open_class(), store().open_class()], []
    watches = [watching(secret) for secret in secrets] * 50
    for secret in secrets:
        store().lock(secret, True)

    def look_up(ids):
        looks.append(ids)
        if len(looks) == 1:
            raise StoreDownError
        return store().rooms(ids)

    async def scenario():
        return await asyncio.gather(*map(Pulse(look_up).wait, watches))

    assert run_async(scenario()) == [store().taught(secret)[0] for secret in secrets] * 50
    assert len(looks) == 2


def test_only_the_latest_question_is_answered_and_silence_is_broken(monkeypatch):
    monkeypatch.setattr(pulse, "LONGEST_WAIT", 0.3)
    secret = store().open_class()
    old = watching(secret)
    store().lock(secret, True)

    async def scenario():
        async with connected(Pulse(store().rooms).route) as wire:
            wire.say(old.model_dump())
            wire.say(watching(secret).model_dump())
            assert await wire.hear() == {"changed": False}
            monkeypatch.setattr(pulse, "LONGEST_WAIT", 60)
            wire.say(old.model_dump())
            assert await wire.hear() == {"changed": True}

    run_async(scenario())


@pytest.mark.parametrize("text", [None, "null", "{", '{"class_id": "x"}'])
def test_nonsense_ends_the_conversation(text):
    async def scenario():
        async with connected(Pulse(store().rooms).route) as wire:
            wire.say_text(text)
            await asyncio.wait_for(wire.serving, 60)
            assert wire.down.empty()

    run_async(scenario())
