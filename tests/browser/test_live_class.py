"""One teacher and three students, each in a browser of their own."""

import re
import struct

from playwright.sync_api import expect

from benchmarks import hosting
from benchmarks.harness import Server
from overfitlab.classroom.store import Store
from tests.browser.axe import PHONE_MENU, violations
from tests.browser.restarting import listen_for_runs, wait_for_run
from tests.browser.students import join, press, see
from tests.support import require

NICKNAMES = ["<b>Owl</b>", "**Fox** :red[x]", ""]


def open_class(visit, url):
    teacher = visit(f"{url}/teach")
    press(teacher, "Open a class")
    link = teacher.locator(".ol-invitation a").get_attribute("href")
    assert link.startswith(f"{url}/class?code=")
    return teacher, link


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
