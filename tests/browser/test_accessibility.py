"""axe on every page, at the width of a phone or a laptop zoomed to 200%."""

import pytest

import app
from benchmarks.harness import PHONE
from overfitlab import catalog
from tests.browser.axe import violations

PAGES = ["", *catalog.slugs(), *(slug for pages in app.TOOLS.values() for slug in pages)]
WIDER_THAN_THE_SCREEN = """() => {
  const main = document.querySelector('[data-testid="stMain"]');
  return main.scrollWidth > main.clientWidth;
}"""


@pytest.mark.parametrize("slug", PAGES)
def test_no_serious_violation_and_no_sideways_scrolling(visit, slug):
    scheme = ("light", "dark")[PAGES.index(slug) % 2]
    page = visit(f"{slug}?predict=off", color_scheme=scheme, reduced_motion="reduce")
    assert violations(page) == []
    for size in ({"width": 683, "height": 384}, PHONE):
        page.set_viewport_size(size)
        page.wait_for_function(f"!({WIDER_THAN_THE_SCREEN})()")


def test_a_lesson_can_be_taken_by_keyboard_alone(visit):
    page = visit("fitting-graph")

    def tab_to(selector, text=""):
        for _ in range(80):
            page.keyboard.press("Tab")
            arrived = (
                "([s, t]) => document.activeElement.matches(s) && "
                "document.activeElement.textContent.includes(t)"
            )
            if page.evaluate(arrived, [selector, text]):
                return
        raise AssertionError(f"Tab never reached {selector} {text}")

    tab_to("button", "Rises, then falls")
    page.keyboard.press("Enter")
    page.get_by_text("What happened", exact=True).wait_for()
    tab_to("input[type=range]")
    page.keyboard.press("End")
    page.get_by_text("Overfit: the tree").wait_for()
    tab_to(".ol-save")
    page.keyboard.press("Enter")
    page.get_by_role("dialog").get_by_role("table").wait_for()
    assert violations(page) == []
    page.keyboard.press("Escape")
    tab_to("input[type=radio]")
    page.keyboard.press("Space")
    page.get_by_text("Not quite.").wait_for()
    assert violations(page) == []


def test_the_home_picture_plays_by_itself_unless_motion_is_reduced(visit):
    visit("").get_by_role("button", name="Pause").wait_for()
    calm = visit("", reduced_motion="reduce")
    assert calm.get_by_role("button", name="Play").is_visible()
