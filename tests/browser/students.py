"""Seats a student in a live class, in a browser of their own."""

from playwright.sync_api import expect

from benchmarks.harness import PHONE
from overfitlab.classroom.store import Store


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def see(pages, text):
    for page in pages:
        expect(page.get_by_text(text).first).to_be_visible()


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
