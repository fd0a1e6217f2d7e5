"""A student's browser goes where the class goes, and nowhere else."""

from playwright.sync_api import expect

from benchmarks.harness import LAPTOP, Server, settle
from lessons.fitting_graph.experiment import Settings
from overfitlab import catalog, content
from overfitlab.classroom import roll, rounds
from overfitlab.classroom.store import Store
from tests.browser.axe import PHONE_MENU, violations
from tests.browser.students import class_of_one, join, press, see


def hold_runs(page):
    """From the next load, requests for a run wait for as long as the list returned is not empty."""
    held = []

    def route(socket):
        upstream = socket.connect_to_server()
        socket.on_message(
            lambda sent: held.append(lambda: upstream.send(sent)) if held else upstream.send(sent)
        )

    page.route_web_socket("**/_stcore/stream", route)
    return held


def release(held):
    while held:
        held.pop(0)()


def test_a_student_follows_from_page_to_page_and_can_still_go_back(visit, server):
    store, secret, student = class_of_one(visit, server)
    for seed in (41, 42):  # The second finds the student on that page already.
        store.start_round(secret, "lesson", rounds.lesson("fitting-graph", Settings(seed=seed)))
        see([student], f"Settings · seed {seed}")
        expect(student).to_have_url(f"{server.url}/fitting-graph?seed={seed}")

    student.go_back()  # A round that has been seen does not pull them in again.
    see([student], "Go to the lesson")
    student.go_forward()
    see([student], "Settings · seed 42")
    store.start_round(secret, "lottery", rounds.activity("lottery"))
    see([student], "Draw my split")
    expect(student).to_have_url(f"{server.url}/class")

    press(student, "Leave the class")
    press(student, "Give up my seat")
    student.get_by_label("Class code").fill(store.taught(secret)[0].code)
    student.get_by_test_id("stForm").get_by_role("button", name="Join").click()
    see([student], "Seat 2")
    expect(student.get_by_text("Give up my seat")).to_have_count(0)


def test_a_phone_catches_up_when_it_is_unlocked(visit, server):
    def hide(hidden):
        student.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    store, secret, student = class_of_one(visit, server)
    hide(True)
    store.start_round(secret, "lottery", rounds.activity("lottery"))
    store.start_round(secret, "curves", rounds.activity("curves"))
    with student.expect_websocket(lambda socket: socket.url.endswith("/overfitlab-class/seat")):
        hide(False)
    see([student], "Add my curve")


def test_a_student_keeps_up_through_a_lost_session_and_a_store_that_is_down(visit):
    def rename(old, new):
        with store.transaction() as db:
            db.exec_driver_sql(f"ALTER TABLE {old} RENAME TO {new}")

    with Server() as server:
        store, secret, student = class_of_one(visit, server)
        server.kill()
        store.start_round(secret, "lesson", rounds.lesson("fitting-graph", Settings(seed=77)))
        server.start()
        see([student], "Settings · seed 77")
        expect(student).to_have_url(f"{server.url}/fitting-graph?seed=77")

        rename("classes", "away")
        student.reload()
        see([student], "Settings · seed 77")
        rename("away", "classes")
        store.start_round(secret, "lottery", rounds.activity("lottery"))
        see([student], "Draw my split")


def test_a_crowd_reads_plays_and_answers_while_its_pages_wait(visit, server):
    store = Store(server.environment["OVERFITLAB_DATABASE_URL"])
    secret = store.open_class()
    code = store.taught(secret)[0].code
    for number in range(roll.CROWD):
        store.join(code, "", f"{code} {number}")
    student = join(visit, f"{server.url}/class?code={code}", "")
    held = hold_runs(student)
    student.reload()
    see([student], "You are in")
    settle(student)

    held.append(lambda: None)
    store.start_round(secret, "lesson", rounds.lesson("fitting-graph", Settings(seed=8)))
    see([student], "on their way")
    student.get_by_role("slider", name="Tree size").fill("20")
    readouts = student.locator(".ol-readouts").inner_text()
    assert "?" in readouts and violations(student, PHONE_MENU) == []
    release(held)
    see([student], "Settings · seed 8")
    expect(student.locator(".st-key-stage .ol-readouts")).to_have_text(
        readouts, use_inner_text=True
    )
    expect(student.locator(".ol-seat")).to_be_hidden()

    held.append(lambda: None)
    asked = content.words("fitting-graph").questions[0]
    store.start_round(secret, "poll", rounds.question(asked))
    option = student.get_by_role("button", name=asked.options[1].text)
    option.press("Enter")
    see([student], "Saved.")
    expect(student.get_by_text("Settings · seed 8")).to_be_hidden()
    release(held)
    see([student], "Leave the class")
    expect(option).to_be_focused()

    held.append(lambda: None)
    slow = catalog.module("cv-lottery", "experiment").Settings(full_size=True, seed=8)
    store.start_round(secret, "lesson", rounds.lesson("cv-lottery", slow))
    see([student], "on their way")
    release(held)
    expect(student.get_by_role("progressbar")).to_be_visible()
    store.start_round(secret, "lottery", rounds.activity("lottery"))  # This need not wait for it.
    see([student], "Draw my split")
    see([student], "Leave the class")


def test_a_round_seen_on_the_class_page_lets_go_and_a_removed_seat_stays_put(visit, server):
    store, secret, student = class_of_one(visit, server)
    store.start_round(secret, "lottery", rounds.activity("lottery"))
    see([student], "Draw my split")
    student.goto(f"{server.url}/glossary")
    expect(student.locator(".ol-seat")).to_contain_text("Draw my split")  # heard, but not shown
    expect(student.locator(".ol-seat")).to_be_hidden()
    store.remove_seat(secret, 1)
    store.start_round(secret, "curves", rounds.activity("curves"))
    expect(student.get_by_test_id("stToast")).to_contain_text("your seat was removed")
    expect(student).to_have_url(f"{server.url}/glossary")


def test_a_round_fetches_a_student_who_has_just_asked_for_another_page(visit, server):
    store, secret, student = class_of_one(visit, server)
    held = hold_runs(student)
    student.set_viewport_size(LAPTOP)
    student.reload()
    see([student], "You are in")
    held.append(lambda: None)
    student.get_by_role("button", name="Seeing it").click()
    student.get_by_text("The fitting graph").click()
    store.start_round(secret, "lottery", rounds.activity("lottery"))
    see([student], "Draw my split")
    release(held)
    see([student], "Leave the class")
    expect(student).to_have_url(f"{server.url}/class")
