import json
from itertools import product

import numpy as np
import pytest
import streamlit as st
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from overfitlab import simulation, ui
from overfitlab.classroom import activities, rounds, throttle
from overfitlab.classroom.model import RefusedError, StoreDownError
from overfitlab.classroom.store import store
from overfitlab.cli import main
from overfitlab.ui import class_teacher
from overfitlab.ui.course import page_file
from tests.support import open_page, press, prose


def joined(kind):
    secret = store().open_class()
    store().start_round(secret, kind, rounds.activity(kind))
    return secret, press(open_page("class", code=store().taught(secret)[0].code), "Join")


def frame(app):
    """What the page has told its browser."""
    (mounted,) = (c for c in app.get("bidi_component") if c.proto.id.endswith("-frame"))
    return json.loads(mounted.proto.json)[1]


def test_with_the_store_down_the_student_is_told_and_lessons_work(monkeypatch):
    _, app = joined("lottery")

    def down(*_):
        raise StoreDownError

    app.query_params.clear()  # as the browser does, once it has a seat
    monkeypatch.setattr(store(), "transaction", down)
    assert "cannot be reached" in app.run().warning[0].value and frame(app)["seat"]
    app.switch_page(page_file("fitting-graph")).run()
    assert not app.exception and "Predict" in prose(app) and frame(app)["seat"]


def test_a_page_that_fails_still_follows_its_class(monkeypatch):
    _, app = joined("lottery")
    monkeypatch.setattr(ui, "predict", lambda *_: 1 / 0)
    app.switch_page(page_file("fitting-graph")).run()
    assert app.exception and frame(app)["seat"]


def test_a_double_click_starts_one_round_and_a_later_click_another(monkeypatch):
    app = press(open_page("teach"), "Open a class")
    for seconds, label, count in [
        (3600, "The split lottery", 1),
        (3600, "The split lottery", 1),
        (3600, "Everyone fits a curve", 2),
        (0, "Everyone fits a curve", 3),
    ]:
        monkeypatch.setattr(class_teacher, "DOUBLE_CLICK", seconds)
        press(app, label)
        assert store().taught(app.session_state["cookies"]["teacher"])[0].round_number == count


@pytest.mark.parametrize("moves_on", [False, True])
def test_a_prediction_that_is_slow_to_fit_never_replaces_a_later_round(monkeypatch, moves_on):
    app = press(open_page("teach"), "Open a class")
    secret = app.session_state["cookies"]["teacher"]
    with monkeypatch.context() as interrupted:
        interrupted.setattr(simulation, "simulate", lambda *_: st.stop())
        press(app, "Ask its prediction")
    press(app, "The split lottery") if moves_on else app.run()
    assert any("was not asked" in note.value for note in app.info) == moves_on
    app.run()
    kinds = [played.kind for played in store().rounds(store().taught(secret)[0])]
    assert kinds == ["lottery" if moves_on else "poll"]


def test_a_seat_in_one_class_does_not_follow_it_from_the_form_of_another():
    _, app = joined("lottery")
    assert frame(app)["seat"]
    app.session_state["next seat"] = "as in a new session"
    app.query_params["code"] = store().taught(store().open_class())[0].code
    assert app.run().title[0].value == "Join your class"
    assert not frame(app)["seat"]


def test_guessing_codes_stops_one_tab_but_not_the_class():
    secret = store().open_class()
    app = open_page("class", code="WRONG1")
    for _ in range(10):
        assert "No class has that code" in press(app, "Join").error[0].value
    app.text_input(key="code").set_value(store().taught(secret)[0].code)
    assert "Too many wrong codes" in press(app, "Join").error[0].value
    assert store().seated(frame(joined("curves")[1])["seat"])


@pytest.mark.parametrize("limit", throttle.LIMITS)
def test_each_limit_holds_for_one_and_spares_another(limit):
    for _ in range(throttle.LIMITS[limit].amount):
        throttle.check(limit, "greedy")
    with pytest.raises(RefusedError, match="Too many"):
        throttle.check(limit, "greedy")
    throttle.check(limit, "another")


def test_the_leaderboard_flatters_its_leader_and_the_lottery_spreads():
    for seed in range(5):
        entries = [activities.Entry(6, k, draw) for k, draw in product((3, 9), range(30))]
        public, test = max(activities.enter(seed, entry) for entry in entries)
        assert public > test + 0.03
        scores, truths = np.transpose([activities.draw_split(seed, seat) for seat in range(30)])
        assert np.ptp(scores) > 0.12 and scores.std() > truths.std()


@pytest.mark.parametrize("seed", range(6))
def test_the_activities_scores_are_those_of_plain_scikit_learn(seed):
    train, public, test = activities.contest(seed)
    entry = activities.Entry(columns=2 + 2 * seed, neighbours=1 + 4 * seed, draw=seed)
    used = np.random.default_rng(entry.draw).permutation(24)[: entry.columns]
    model = KNeighborsClassifier(entry.neighbours).fit(train.data[:, used], train.target)
    scores = [model.score(rows.data[:, used], rows.target) for rows in (public, test)]
    assert activities.enter(seed, entry) == pytest.approx(scores)

    table, fresh = activities.lottery_table(seed)
    order = np.random.default_rng([seed, 3]).permutation(200)
    tree = DecisionTreeClassifier(max_leaf_nodes=10, random_state=0).fit(*table.part(order[50:]))
    scores = [tree.score(*table.part(order[:50])), tree.score(*fresh)]
    assert activities.draw_split(seed, 3) == pytest.approx(scores)


@pytest.mark.parametrize(("flags", "address"), [([], "127.0.0.1"), (["--classroom"], "0.0.0.0")])
def test_only_the_classroom_flag_lets_the_network_in(flags, address, monkeypatch):
    calls = []
    monkeypatch.setattr("streamlit.web.cli.main", lambda arguments, **_: calls.append(arguments))
    main(flags)
    assert f"--server.address={address}" in calls[0]
