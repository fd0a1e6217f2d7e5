"""The slider and the links, as a learner meets them."""

from playwright.sync_api import expect

from benchmarks.harness import PHONE, Server, settle
from overfitlab.ui import assets


def slider(page):
    return page.locator(".st-key-stage input[type=range]")


def output(page):
    return page.locator(".st-key-stage output")


def move_right(page, presses):
    for _ in range(presses):
        slider(page).press("ArrowRight")
    page.wait_for_url("**at=**")
    return output(page).inner_text()


def test_keyboard_moves_it_and_the_value_is_announced(visit):
    page = visit("fitting-graph")
    slider(page).press("Home")
    expect(output(page)).to_have_text("2 leaves, 3 nodes")
    spoken = slider(page).get_attribute("aria-valuetext")
    assert spoken.startswith("2 leaves, 3 nodes") and "Training" in spoken
    assert "Holdout" not in spoken  # It would give the prediction away.


def test_touch_moves_it(visit):
    page = visit("fitting-graph", viewport=PHONE, has_touch=True)
    before = int(slider(page).input_value())
    slider(page).tap()
    assert int(slider(page).input_value()) > before


def test_play_runs_until_paused(visit):
    page = visit("fitting-graph")
    page.get_by_role("button", name="Play").click()
    page.wait_for_function("document.querySelector('.scrubber input').value > 5")
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_it_stays_put_through_a_rerun_a_theme_change_a_reload_and_a_trip(visit):
    page = visit("fitting-graph")
    place = move_right(page, 5)
    page.get_by_role("button", name="New sample").click()
    page.wait_for_url("**seed=1&at=**")
    expect(output(page)).to_have_text(place)

    colour = "getComputedStyle(document.querySelector('.scrubber .js-line')).stroke"
    light = page.evaluate(colour)
    page.emulate_media(color_scheme="dark")
    page.wait_for_function(f"document.querySelector('.scrubber .js-line') && {colour} != '{light}'")
    expect(output(page)).to_have_text(place)

    page.reload()
    expect(output(page)).to_have_text(place)
    page.get_by_role("link", name="Overfit Lab").click()
    page.get_by_role("link", name="The fitting graph").last.click()
    expect(page.get_by_text("Settings · seed 1")).to_be_visible()
    expect(output(page)).to_have_text(place)


def test_try_this_and_reset_move_it(visit):
    page = visit("fitting-graph?predict=off")
    start = output(page).inner_text()
    page.get_by_text("Grow it to the end").click()
    expect(slider(page)).to_have_value(slider(page).get_attribute("max"))
    page.get_by_role("button", name="Reset").click()
    expect(output(page)).to_have_text(start)


def test_back_leaves_the_lesson_and_forward_restores_it(visit):
    page = visit("")
    page.get_by_role("link", name="The fitting graph").last.click()
    for seed in (1, 2, 3):
        page.get_by_role("button", name="New sample").click()
        expect(page.get_by_text(f"Settings · seed {seed}")).to_be_visible()
    page.wait_for_url("**seed=3")
    page.go_back()
    expect(page.get_by_text("Short route")).to_be_visible()
    page.go_forward()
    expect(page.get_by_text("Settings · seed 3")).to_be_visible()


def test_a_shared_link_restores_everything_on_a_cold_server_under_a_sub_path(visit, server):
    page = visit("fitting-graph?seed=12&rows=200&predict=off")
    page.get_by_text("20 columns", exact=True).click()
    expect(page.get_by_text("How the rows are split")).to_be_visible()
    place = move_right(page, 7)
    page.get_by_role("button", name="Share").click()
    link = page.get_by_role("textbox", name="Link to this page").input_value()
    assert "noise=0.15" in link  # Defaults too, in case a later release changes them.

    with Server(flags=["--server.baseUrlPath=course/lab"]) as cold:
        cold_page = visit(link.replace(server.url, f"{cold.url}/course/lab"))
        settle(cold_page)
        expect(output(cold_page)).to_have_text(place)
        expect(cold_page.locator(".ol-readouts")).to_have_text(
            page.locator(".ol-readouts").text_content()
        )


def test_a_download_that_fails_is_tried_again(visit, server):
    page = visit("glossary")
    page.route("**/plotly.min.js", lambda route: route.abort(), times=1)
    page.goto(f"{server.url}/fitting-graph")
    expect(page.locator(".scrubber input[type=range]")).to_be_visible()


def test_a_run_whose_code_loads_late_is_not_drawn_over_a_later_one(visit):
    drawn = visit("glossary").evaluate(
        """async (address) => {
            const { default: mount } = await import(address);
            const parentElement = document.createElement("div");
            const code = "export const render = ({ data }) => drawn.push(data.run);";
            const quick = `data:text/javascript,${code}`;
            const late = `${quick} await new Promise((done) => setTimeout(done, 200));`;
            window.drawn = [];
            mount({ parentElement, data: [late, { run: 1 }] });
            mount({ parentElement, data: [quick, { run: 2 }] });
            await Promise.all([import(late), import(quick)]);
            await new Promise((done) => setTimeout(done, 100));
            return drawn;
        }""",
        assets.url("loader.js"),
    )
    assert drawn == [2]
