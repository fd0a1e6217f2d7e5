"""A student's line: what it is sent, and what becomes of its taps."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from overfitlab.classroom import activities, roll, rounds
from overfitlab.classroom.model import SEAT_GONE, StoreDownError
from overfitlab.classroom.store import store
from overfitlab.ui import pulse, relay
from overfitlab.ui.pulse import Pulse
from tests.classroom.classes import POLL, begin
from tests.classroom.wire import connected
from tests.support import run_async

ENTRY = {"columns": "4", "neighbours": "7", "draw": "12"}


def stored(secret):
    room, _ = store().taught(secret)
    return store().answers(room, room.round)


@asynccontextmanager
async def seated(secret, students=1):
    """Each student's wire, once it has had its first view."""
    route = relay.Relay(store, Pulse(store().rooms)).route
    async with AsyncExitStack() as stack:
        wires = [await stack.enter_async_context(connected(route)) for _ in range(students)]
        for number, wire in enumerate(wires):
            wire.say({"token": f"{secret} {number}"})
        for wire in wires:
            await wire.next("view")
        yield wires


async def tap(wire, form, number=1):
    wire.say({"round": number, "form": form})
    return await wire.next("receipt")


def test_a_class_of_double_taps_loses_and_doubles_nothing_and_shares_one_reading(monkeypatch):
    secret, readings, read = begin("lottery", nicknames=[""] * 30), [], roll.read
    seed = store().taught(secret)[0].round.spec["seed"]

    async def scenario():
        async with seated(secret, 30) as wires:
            for wire in wires * 2:
                wire.say({"round": 1, "form": {"choice": "drawn"}})
            for number, wire in enumerate(wires, 1):
                assert [await wire.next("receipt") for _ in range(2)] == ["", ""]
                score = activities.draw_split(seed, number)[0]
                assert f"{score:.0%}" in (await wire.next("view"))["screen"]["status"]
            monkeypatch.setattr(roll, "read", lambda *given: readings.append(1) or read(*given))
            store().advance(secret, 1, "closed")
            for wire in wires:
                assert "closed" in (await wire.next("view"))["screen"]["status"]

    run_async(scenario())
    assert sorted(answer.seat.number for answer in stored(secret)) == list(range(1, 31))
    assert len(readings) == 1


@pytest.mark.parametrize(
    ("kind", "number", "form"),
    [
        ("poll", 1, {"choice": "3"}),
        ("poll", 1, {"choice": "-1"}),
        ("poll", 1, ENTRY),
        ("poll", 2, {"choice": "0"}),
        ("curves", 1, {"choice": "drawn"}),
        ("leaderboard", 1, {}),
        ("leaderboard", 1, ENTRY | {"neighbours": "8"}),
        ("leaderboard", 1, ENTRY | {"columns": "25"}),
        ("leaderboard", 1, ENTRY | {"draw": "inf"}),
        ("leaderboard", 1, ENTRY | {"draw": ""}),
    ],
)
def test_what_was_not_offered_is_refused(kind, number, form):
    secret = begin(kind)

    async def scenario():
        async with seated(secret) as [wire]:
            return await tap(wire, form, number)

    assert run_async(scenario()) == "Your answer was not saved. That is not one of the choices."
    assert stored(secret) == []


def test_a_tap_sent_again_is_told_the_truth_after_its_round_has_gone():
    secret = begin("poll")

    async def scenario():
        async with seated(secret) as [wire]:
            assert await tap(wire, {"choice": "1"}) == ""
            store().start_round(secret, "poll", POLL)
            assert await tap(wire, {"choice": "1"}) == ""
            assert "earlier round" in await tap(wire, {"choice": "2"})

    run_async(scenario())
    assert stored(secret) == []


def test_the_leaderboard_follows_other_seats_and_shows_the_model_just_tried(monkeypatch):
    monkeypatch.setattr(relay, "BOARD_EVERY", 0.1)
    secret = begin("leaderboard")

    async def scenario():
        async with seated(secret) as [wire]:
            for form in (ENTRY, ENTRY | {"draw": "13"}, ENTRY | {"draw": "12.0"}):
                assert await tap(wire, form) == ""
            status = (await wire.next("view"))["screen"]["status"]
            assert f"Saved: {stored(secret)[0].score:.1%}. Tries left: 58." in status
            store().answer(f"{secret} 1", 1, "unbeatable", 1.0, 0.5)
            assert "place 2 of 2" in (await wire.next("view"))["screen"]["board"]

    run_async(scenario())


def test_a_score_is_not_carried_into_a_round_played_in_another_tab():
    secret = begin("lottery")

    async def scenario():
        async with seated(secret) as [wire]:
            await tap(wire, {"choice": "drawn"})
            store().start_round(secret, "leaderboard", rounds.activity("leaderboard"))
            store().answer(f"{secret} 0", 2, "a model", 0.5, 0.5)
            store().lock(secret, True)
            while "board" not in (screen := (await wire.next("view"))["screen"]):
                pass
            assert "Saved. Tries left: 59." in screen["status"]

    run_async(scenario())


def test_with_the_store_down_the_student_is_told_and_can_try_again(monkeypatch):
    monkeypatch.setattr(pulse, "LOOK_WHILE_DOWN", 0.05)
    secret = begin("lottery")

    def down():
        raise StoreDownError

    async def scenario():
        async with seated(secret) as [wire]:
            with monkeypatch.context() as broken:
                broken.setattr(store(), "transaction", down)
                assert "Your answer was not saved" in await tap(wire, {"choice": "drawn"})
                assert "cannot be reached" in await wire.next("trouble")
            assert "Draw my split" in (await wire.next("view"))["screen"]["form"]
            assert await tap(wire, {"choice": "drawn"}) == ""

    run_async(scenario())
    assert len(stored(secret)) == 1


def test_a_seat_that_taps_without_end_is_limited():
    secret = begin("poll")

    async def scenario():
        async with seated(secret) as [wire]:
            return [await tap(wire, {"choice": str(n % 2)}) for n in range(41)]

    *allowed, last = run_async(scenario())
    assert not any(allowed) and "Too many answers" in last


@pytest.mark.parametrize("how", ["remove_seat", "delete_class"])
def test_a_seat_that_has_gone_hears_so_and_answers_nothing(how):
    secret = begin("poll")

    async def scenario():
        async with seated(secret) as [wire]:
            getattr(store(), how)(secret, *[1] * (how == "remove_seat"))
            assert await wire.next("gone")
            assert SEAT_GONE in await tap(wire, {"choice": "0"})

    run_async(scenario())


def test_neither_the_code_nor_the_teachers_key_is_a_seat():
    secret = begin("poll")

    async def scenario(token):
        async with connected(relay.Relay(store, Pulse(store().rooms)).route) as wire:
            wire.say({"token": token})
            return await wire.hear()

    for token in (secret, store().taught(secret)[0].code, ""):
        first = run_async(scenario(token))
        assert first["gone"] and POLL["title"] not in str(first)


def test_silence_is_broken_and_nonsense_ends_the_line(monkeypatch):
    monkeypatch.setattr(pulse, "LONGEST_WAIT", 0.3)
    secret = begin("poll")

    async def scenario():
        async with seated(secret) as [wire]:
            assert await wire.hear() == {}
            wire.say({"round": "one"})
            await asyncio.wait_for(wire.serving, 60)

    run_async(scenario())
