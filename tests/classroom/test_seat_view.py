"""What each seat is shown, and what it must not be."""

import re
from html import unescape

import pytest

from lessons.fitting_graph.experiment import Settings
from overfitlab import catalog, content, simulation
from overfitlab.classroom import roll, rounds, seat_view
from overfitlab.classroom.store import store
from overfitlab.markup import from_markdown
from tests.classroom.classes import POLL, begin
from tests.support import cases


def first_seats_view(secret):
    room, seats = store().taught(secret)
    return seat_view.view(roll.read(store(), room), seats[0])


@pytest.mark.parametrize("state", ["open", "closed"])
def test_before_the_reveal_a_poll_depends_on_neither_its_answer_nor_other_seats(state):
    screens = []
    for right, other in ((0, "1"), (1, "2")):
        secret = begin("poll", POLL | {"right": right, "feedback": [f"why {right}"] * 3})
        store().answer(f"{secret} 0", 1, "0")
        store().answer(f"{secret} 1", 1, other)
        store().advance(secret, 1, state)
        screens.append(first_seats_view(secret)._replace(mark=None))
        del screens[-1].screen["seat"]
    assert screens[0] == screens[1]
    store().advance(secret, 1, "revealed")
    assert "Not quite.</strong> why 1" in first_seats_view(secret).screen["status"]


@pytest.mark.parametrize("kind", ["lottery", "leaderboard"])
def test_the_seed_never_shows_and_the_truth_only_after_the_reveal(kind):
    secret = begin(kind, spec := rounds.activity(kind))
    store().answer(f"{secret} 0", 1, "a model", 0.75, 0.613)
    before = str(first_seats_view(secret))
    store().advance(secret, 1, "revealed")
    after = str(first_seats_view(secret))
    assert "75" in before and "61.3" not in before and "0.613" not in before and "61.3%" in after
    assert str(spec["seed"]) not in before + after


def test_nicknames_stay_text():
    secret = begin("leaderboard", rounds.activity("leaderboard"), ["<img src=x>", "**a** :red[b]"])
    for number in range(2):
        store().answer(f"{secret} {number}", 1, "a model", 0.5, 0.5)
    screen = first_seats_view(secret).screen
    assert "<img" not in str(screen)
    assert "&lt;img src=x&gt; (1)" in screen["seat"] and "**a** :red[b] (2)" in screen["board"]


def test_only_a_crowd_gets_a_preview_and_it_is_the_teachers_run(monkeypatch):
    settings = Settings(seed=31)
    secret = begin("lesson", rounds.lesson("fitting-graph", settings))
    alone = first_seats_view(secret)
    assert (alone.page, alone.query["seed"], alone.preview) == ("fitting-graph", "31", None)
    monkeypatch.setattr(roll, "CROWD", 2)
    stage = simulation.compute("fitting-graph", settings).stage
    assert first_seats_view(secret).preview["stage"]["stage"] == stage
    monkeypatch.setattr(simulation, "simulate", lambda *_: 1 / 0)
    assert first_seats_view(secret) == alone


def test_a_slow_fit_does_not_hold_up_the_news_of_its_lesson(monkeypatch):
    monkeypatch.setattr(roll, "CROWD", 2)
    monkeypatch.setattr(simulation, "simulate", lambda *_: pytest.fail("it waited for the fit"))
    slow = catalog.module("cv-lottery", "experiment").Settings(full_size=True)
    assert slow.slow
    view = first_seats_view(begin("lesson", rounds.lesson("cv-lottery", slow)))
    assert view.page == "cv-lottery" and list(view.preview) == ["head"]


def test_a_lesson_that_the_course_has_lost_sends_nobody_anywhere():
    view = first_seats_view(begin("lesson", {"title": "Old", "lesson": "old", "settings": {}}))
    assert view.page == "class" and "form" not in view.screen


@pytest.mark.parametrize(("slug", "settings"), cases())
def test_no_markup_shows_in_any_words_that_a_phone_draws(slug, settings):
    words = content.words(slug, settings.step)
    texts = [words.question, words.setting, words.prediction.ask]
    texts += [*words.prediction.options.values()]
    texts += [f"{finding.title} {finding.text}" for finding in words.findings.values()]
    for asked in words.questions:
        texts += [asked.ask, *(text for o in asked.options for text in (o.text, o.feedback))]
    for text in texts:
        shown = unescape(re.sub("<[^>]+>", "", from_markdown(text)))
        assert not re.search(r"[*`$\\]|:[a-z]+[\[/]|]\(", shown), shown


def test_tags_in_a_lessons_words_stay_text():
    assert from_markdown("**a** < <i>b</i>") == "<strong>a</strong> &lt; &lt;i&gt;b&lt;/i&gt;"
