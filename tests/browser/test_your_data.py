import time

from playwright.sync_api import expect

from overfitlab.tables.sample import sample_table

NASTY = "![x](http://127.0.0.1:1/x) <b>bold</b> :red[r]"


def upload(page, content):
    file = {"name": "*mine*.csv", "mimeType": "text/csv", "buffer": content}
    page.locator(".ol-upload input").set_input_files(file)


def pick(page, label, option):
    page.get_by_role("combobox", name=label).press_sequentially(option)
    page.get_by_role("option", name=option).click()


def test_from_upload_to_report_and_release(visit, server):
    page = visit("your-data")
    upload(page, sample_table().replace(b"pulse", NASTY.encode()))
    expect(page.get_by_role("columnheader", name=NASTY)).to_be_visible()
    pick(page, "Which column do you want to predict?", "diagnosis")
    expect(page.get_by_text("a code for missing.")).to_contain_text(NASTY[:30])
    page.get_by_role("button", name="Run the course on it").click()
    expect(page.get_by_text("an easy score would flatter it")).to_be_visible()
    expect(page.locator(".scrubber")).to_have_count(4)
    expect(page.get_by_text("The sealed test rows")).to_have_count(0)
    page.get_by_role("button", name="Open the test rows").click()
    expect(page.get_by_text("have been opened")).to_contain_text("1 time")

    page.get_by_role("link", name="Overfit Lab").click()
    expect(page.get_by_text("Short route")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("The sealed test rows")).to_be_visible()

    other = visit("your-data")
    expect(other.locator(".ol-upload")).to_be_visible()
    expect(other.get_by_text("mine")).to_have_count(0)

    link = page.get_by_role("link", name="Download the report").evaluate("a => a.href")
    assert "opened 1 time" in other.request.get(link).text()
    page.close()
    for _ in range(100):
        if other.request.head(link).status == 404:
            break
        time.sleep(0.2)
    assert other.request.get(link).status == 404


def test_an_ambiguous_date_is_asked_about_and_a_huge_file_refused(visit, tmp_path):
    page = visit("your-data")
    upload(page, b"day,n\n01/02/2024,1\n03/04/2024,2")
    expect(page.get_by_role("alert")).to_contain_text("the day or the month first")
    pick(page, "Dates", "day-first")
    expect(page.get_by_role("cell", name="2024-02-01")).to_be_visible()
    (tmp_path / "huge.csv").write_bytes(bytes(50_000_001))
    page.locator(".ol-upload input").set_input_files(tmp_path / "huge.csv")
    expect(page.get_by_role("alert")).to_contain_text("over 50 MB")
    expect(page.get_by_role("cell", name="2024-02-01")).to_be_visible()
