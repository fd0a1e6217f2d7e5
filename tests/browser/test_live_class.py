"""One teacher and three students, each in a browser of their own."""

import re
import struct

from playwright.sync_api import expect

from benchmarks import hosting
from benchmarks.harness import LAPTOP, PHONE, Server, settle
from lessons.fitting_graph.experiment import Settings
from overfitlab import catalog, content
from overfitlab.classroom import roll, rounds
from overfitlab.classroom.store import Store
from tests.browser.axe import PHONE_MENU, violations
from tests.browser.restarting import listen_for_runs, wait_for_run
from tests.support import require

NICKNAMES = ["<b>Owl</b>", "**Fox** :red[x]", ""]


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def see(pages, text):
    for page in pages:
        expect(page.get_by_text(text).first).to_be_visible()


def open_class(visit, url):
    teacher = visit(f"{url}/teach")
    press(teacher, "Open a class")
    link = teacher.locator(".ol-invitation a").get_attribute("href")
    assert link.startswith(f"{url}/class?code=")
    return teacher, link


def join(visit, link, nickname):
    student = visit(link, viewport=PHONE, has_touch=True)
    student.get_by_label("Nickname").fill(nickname)
    press(student, "Join")
    see([student], "You are in")
    return student


def class_of_one(visit, server):
    store = Store(server.environment["OVERFITLAB_DATABASE_URL"])
    secret = store.open_class()
    return store, secret, join(visit, f"{server.url}/class?code={store.taught(secret)[0].code}", "")


def private_link(teacher):
    teacher.get_by_text("Your private link").click()
    return teacher.get_by_text("#key=").inner_text()


def test_a_poll_and_three_activities_with_a_server_kill(visit):
    with Server() as server:
        teacher, link = open_class(visit, server.url)
        students = [join(visit, link, nickname) for nickname in NICKNAMES]
        see([teacher], "3 joined")
        private = private_link(teacher)
        secret = private.partition("#key=")[2]
        projector = teacher.context.new_page()
        projector.goto(f"{server.url}/teach?view=projector")
        see([projector], "3 joined")
        assert secret not in projector.content() + projector.url

        teacher.get_by_role("combobox", name="Lesson").fill("fitting graph")
        teacher.get_by_role("option", name="The fitting graph").click()
        see([teacher], "Ask: Three trees")
        teacher.get_by_text("Your settings").click()
        teacher.get_by_text("20 columns", exact=True).click()
        expect(teacher.get_by_role("radio", name="20 columns")).to_be_checked()
        press(teacher, "Send everyone there")
        see(students, "How the rows are split")

        press(teacher, "Ask its prediction")
        students[0].get_by_role("button", name="Only falls").and_(
            students[0].locator(".ol-seat button")
        ).dblclick()
        for student in students[1:]:
            see([student], "Leave the class")
            press(student, "Rises, then falls")
        see(students, "Saved.")
        see([teacher, projector], "Tree size")
        tabs = {page: listen_for_runs(page) for page in (teacher, *students[1:])}
        server.kill()
        server.start()
        for page, runs in tabs.items():
            wait_for_run(page, runs)
        students[0].reload()
        see(students, "Saved.")
        see([teacher, projector], "3 of 3")
        press(teacher, "Close")
        see(students, "Voting is closed")
        press(teacher, "Reveal")
        expect(projector.locator(".ol-poll b")).to_have_text(["0", "✓ 2", "1", "0"])
        see(students[:1], "Not quite.")
        assert violations(teacher) == violations(projector) == []
        assert violations(students[0], PHONE_MENU) == []

        for title, action, chart, reveal, outcome in [
            ("Everyone fits a curve", "Add my curve", "3 fits", "Reveal the true curve", "Bias²"),
            (
                "The split lottery",
                "Draw my split",
                "Luckiest",
                "Reveal the truth",
                "Truth, on average",
            ),
        ]:
            press(teacher, title)
            for student in students:
                press(student, action)
            see([projector], "3 of 3")
            see([projector], chart)
            press(projector, reveal)
            see([projector], outcome)

        received = listen_for_runs(students[0])
        students[0].reload()
        press(teacher, "The leaderboard trap")
        for student in students:
            press(student, "Try this model")
        see(students, "Your best is")
        see([projector], "<b>Owl</b> (1)")
        see([projector], "**Fox** :red[x] (2)")
        assert violations(projector) == violations(students[0], PHONE_MENU) == []
        sealed = b"".join(received)
        press(teacher, "Unseal the test set")
        see([projector], "Ranked on the test rows")
        see(students, "On the test rows it scores")

        store = Store(server.environment["OVERFITLAB_DATABASE_URL"])
        room, _ = store.taught(secret)
        answers = store.answers(room, room.round)
        assert b"Your best is" in sealed and str(room.round.spec["seed"]).encode() not in sealed
        for truth in {a.truth for a in answers} - {a.score for a in answers}:
            assert struct.pack("d", truth) not in sealed and str(truth).encode() not in sealed
            assert f"{truth:.1%}".encode() not in sealed or any(
                f"{a.score:.1%}" == f"{truth:.1%}" for a in answers
            )

        with teacher.expect_download() as download:
            press(teacher, "Download results")
        assert len(download.value.path().read_bytes().splitlines()) == 1 + 4 * 3

        elsewhere = visit(private)
        see([elsewhere], f"Class {room.code}")
        assert secret not in elsewhere.url
        press(elsewhere, "Delete the class")
        press(elsewhere, "Yes, delete it")
        see(students, "That class has ended")


def test_two_processes_on_postgresql_behind_nginx(visit, postgres_url):
    require(hosting.NGINX, "nginx")
    with hosting.institution(postgres_url) as (url, servers):
        teacher, link = open_class(visit, url)
        # One student on each process for certain, and one wherever nginx puts them.
        links = [link, *(link.replace(url, f"{server.url}/lab") for server in servers)]
        students = [join(visit, address, "") for address in links]
        press(teacher, "The split lottery")
        for student in students:
            press(student, "Draw my split")
        see([teacher], "3 of 3")
        students[0].reload()
        see(students, re.compile("Your holdout accuracy"))

        own = visit(f"{url}/your-data")  # An upload must reach the process that holds its socket.
        file = {"name": "t.csv", "mimeType": "text/csv", "buffer": b"a,b\n1,2\n3,4"}
        own.locator(".ol-upload input").set_input_files(file)
        see([own], "2 rows and 2 columns")


def test_a_student_follows_from_page_to_page_and_can_still_go_back(visit):
    with Server() as server:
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
