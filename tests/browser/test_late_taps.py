"""What becomes of a tap that cannot reach the server at once."""

from playwright.sync_api import expect

from benchmarks.harness import Server
from lessons.fitting_graph.experiment import Settings
from overfitlab.classroom import rounds
from tests.browser.students import class_of_one, see


def test_a_tap_with_no_connection_says_so_and_is_saved_later(visit):
    with Server() as server:
        store, secret, student = class_of_one(visit, server)
        store.start_round(secret, "leaderboard", rounds.activity("leaderboard"))
        student.get_by_label("Columns used").fill("9")
        server.kill()
        student.get_by_text("Try this model").dispatch_event("click")
        see([student], "not saved yet")
        server.start()
        see([student], "Tries left: 59")
        room, _ = store.taught(secret)
        (answer,) = store.answers(room, room.round)
        assert answer.choice == "9 columns, 5 neighbours, draw 1"
        expect(student.get_by_label("Columns used")).to_have_value("9")


def test_a_tap_that_comes_too_late_is_reported_wherever_the_class_has_gone(visit):
    with Server() as server:
        store, secret, student = class_of_one(visit, server)
        store.start_round(secret, "lottery", rounds.activity("lottery"))
        see([student], "Draw my split")
        server.kill()
        student.get_by_text("Draw my split").dispatch_event("click")
        store.start_round(secret, "lesson", rounds.lesson("fitting-graph", Settings(seed=9)))
        server.start()
        see([student], "Settings · seed 9")
        see([student], "Your answer was not saved. It was for an earlier round")
        expect(student.get_by_text("Go to the lesson")).to_be_hidden()
        store.start_round(secret, "curves", rounds.activity("curves"))
        see([student], "Add my curve")
        expect(student.get_by_text("not saved")).to_have_count(0)
