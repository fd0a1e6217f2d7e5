"""Progress lives in the browser, and charts can be taken away."""

import csv

from playwright.sync_api import expect

from benchmarks.harness import Server, settle
from tests.browser.restarting import listen_for_runs, wait_for_run

STORED = "localStorage.getItem('overfitlab-progress')"
RIGHT = "The second, even though it has a gap"


def predict_and_answer(page):
    page.get_by_role("button", name="Only falls").click()
    page.get_by_text(RIGHT).click()
    expect(page.get_by_text("Right.", exact=True)).to_be_visible()


def expect_progress(page):
    expect(page.get_by_text("You said:")).to_contain_text("Only falls")
    expect(page.get_by_text("Right.", exact=True).first).to_be_visible()


def test_progress_survives_a_reload_and_a_server_restart(visit):
    with Server() as server:
        page = visit("fitting-graph?seed=6", on=server)
        predict_and_answer(page)
        page.wait_for_function(f"{STORED}.includes('fitting-graph/choose')")
        page.reload()
        expect_progress(page)

        page.get_by_role("button", name="New sample").click()
        page.wait_for_url("**seed=7")
        runs = listen_for_runs(page)
        server.kill()
        expect(page.get_by_role("button", name="New sample")).to_be_disabled()
        server.start()
        # The open tab finds the new server by itself, with its settings and its record.
        wait_for_run(page, runs)
        page.get_by_text("It has memorised many flipped labels").click()
        page.wait_for_function(f"{STORED}.includes('fitting-graph/ceiling')")
        expect(page.get_by_text("You said:")).to_contain_text("Only falls")
        expect(page.get_by_text("Settings · seed 7")).to_be_visible()
        page.goto(server.url)
        page.get_by_role("link", name="Continue where you left off").click()
        expect_progress(page)
        expect(page.get_by_text("Settings · seed 7")).to_be_visible()


def test_two_tabs_keep_each_others_answers(visit):
    first = visit("fitting-graph")
    second = first.context.new_page()
    second.goto(first.url)
    settle(second)
    predict_and_answer(first)
    second.get_by_text("It has memorised many flipped labels").click()
    second.wait_for_function(
        f"['choose', 'ceiling', 'only_falls'].every(k => {STORED}.includes(k))"
    )


def test_the_course_works_with_storage_blocked(visit):
    page = visit("")
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('no') } })"
    )
    page.reload()
    expect(page.get_by_text("This browser blocks storage")).to_be_visible()
    page.get_by_role("link", name="The fitting graph").last.click()
    predict_and_answer(page)


def test_damaged_storage_is_reported_and_left_alone(visit):
    page = visit("")
    page.evaluate("localStorage.setItem('overfitlab-progress', '{\"cut')")
    page.reload()
    expect(page.get_by_text("left untouched")).to_be_visible()
    assert page.evaluate(STORED) == '{"cut'


def test_a_chart_and_its_code_download(visit):
    page = visit("fitting-graph?predict=off")

    def download(label):
        with page.expect_download() as started:
            page.get_by_role("button", name=label).click()
        return started.value.path().read_bytes()

    page.get_by_role("button", name="numbers, and downloads").nth(1).click()
    assert download("Download PNG").startswith(b"\x89PNG")
    rows = list(csv.reader(download("Download CSV").decode("utf-8-sig").splitlines()))
    assert {"Training", "Holdout", "Truth"} <= {row[0] for row in rows}
    page.get_by_role("button", name="Close").click()
    page.get_by_text("The code and a link").click()
    assert b"def experiment(" in download("Download the script")
    assert b'"nbformat": 4' in download("Download the notebook")
