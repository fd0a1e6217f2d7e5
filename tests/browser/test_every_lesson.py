from urllib.parse import urlencode

import pytest

from benchmarks.harness import PHONE
from tests.support import cases

PICTURE = "() => [...document.querySelectorAll('.scrubber canvas')].map(c => c.toDataURL()).join()"


@pytest.mark.parametrize(("slug", "settings"), cases())
def test_it_fits_the_screen_and_redraws_during_a_drag(visit, slug, settings):
    page = visit(f"{slug}?{urlencode(settings.as_text())}")
    stage = page.locator(".st-key-stage .scrubber")
    charts = stage.locator(".ol-row").first.bounding_box()
    assert charts["y"] + charts["height"] <= 768

    page.get_by_role("button", name="Just show me").click()
    page.get_by_text("What happened", exact=True).wait_for()
    track = stage.locator("input[type=range]").bounding_box()
    middle = track["y"] + track["height"] / 2
    page.mouse.move(track["x"] + 3, middle)
    page.mouse.down()
    seen = []
    for share in (0.02, 0.98):
        page.mouse.move(track["x"] + share * track["width"], middle, steps=20)
        texts = [stage.locator(part).inner_text() for part in ("output", ".ol-readouts")]
        seen.append([*texts, page.evaluate(PICTURE)])
    assert all(before != after for before, after in zip(*seen, strict=True))
    page.mouse.up()

    page.set_viewport_size(PHONE)
    page.wait_for_function(
        """() => { const main = document.querySelector('[data-testid="stMain"]');
                   return main.scrollWidth <= main.clientWidth }"""
    )
