"""Frame rate and input-to-paint time in Chromium: python -m benchmarks.drag [SLUG]..."""

import random
import sys
import time
from collections.abc import Sequence
from urllib.parse import urlencode

import numpy as np
import pandas as pd
from playwright.sync_api import Browser, Page

from benchmarks.harness import BASELINE_PAGE, LAPTOP, Server, chromium, settle
from overfitlab import catalog

# A message posted from an animation frame is handled once that frame has been painted.
PROBE = """() => {
  window.latencies = [];
  window.painted = (since) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => latencies.push(performance.now() - since);
    channel.port2.postMessage(0);
  });
  addEventListener("keydown", (event) => (window.pressed = event.timeStamp), true);
}"""

# The worst drag there is: a new position on every frame, to and fro, for two seconds.
SWEEP = """async (input) => {
  const frame = () => new Promise(requestAnimationFrame);
  const start = await frame();
  let [frames, now, direction] = [0, start, 1];
  while (now - start < 2000) {
    if (input.value == input.max) direction = -1;
    if (input.value == 0) direction = 1;
    input.stepUp(direction);
    input.dispatchEvent(new Event("input", { bubbles: true }));
    [now, frames] = [await frame(), frames + 1];
  }
  return (1000 * frames) / (now - start);
}"""


def key_to_paint(page: Page, presses: int = 16) -> tuple[float, float]:
    """Median and 95th percentile, in ms, from an arrow key to the painted chart."""
    for press in range(presses):
        time.sleep(random.uniform(0.05, 0.07))  # Land anywhere within a display frame.
        page.keyboard.press("ArrowRight" if press % 4 < 2 else "ArrowLeft")
        page.wait_for_function(f"latencies.length > {press}", polling=50)
    median, p95 = np.percentile(page.evaluate("latencies"), [50, 95])
    return median, p95


def baseline(browser: Browser) -> tuple[float, float]:
    """Timed from the release of the mouse, as `st.slider` delays key presses on purpose."""
    with Server(BASELINE_PAGE) as server:
        page = browser.new_page(viewport=LAPTOP)  # type: ignore[arg-type]
        page.goto(server.url)
        page.locator(".js-plotly-plot .shapelayer path").wait_for(state="attached", timeout=120_000)
        server.wait_until_idle()
        page.evaluate(PROBE)
        page.evaluate(
            """() => {
              const marker = () => document.querySelector(".shapelayer path")?.getAttribute("d");
              let released, before;
              addEventListener("pointerdown", () => (before = marker()), true);
              addEventListener("pointerup", (event) => (released = event.timeStamp), true);
              new MutationObserver(() => {
                if (!released || !marker() || marker() === before) return;
                painted(released);
                released = null;
              }).observe(document.body, { subtree: true, childList: true, attributes: true });
            }"""
        )
        for click in range(16):
            thumb = page.get_by_test_id("stSliderThumbValue").locator("..").bounding_box()
            assert thumb
            x, y = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2
            page.mouse.move(x, y)
            page.mouse.down()
            page.mouse.move(x + 30, y, steps=2)
            page.mouse.up()
            page.wait_for_function(f"latencies.length > {click}", polling=50)
            time.sleep(0.5)
        median, p95 = np.percentile(page.evaluate("latencies"), [50, 95])
        page.close()
    return median, p95


def lesson(page: Page, address: str) -> dict[str, float]:
    page.goto(address)
    settle(page)
    time.sleep(1.5)
    slider = page.locator(".st-key-stage input[type=range]")
    slider.press("Home")
    page.evaluate(PROBE)
    slider.evaluate("input => input.addEventListener('input', () => painted(pressed))")
    median, p95 = key_to_paint(page)
    fps = slider.evaluate(SWEEP)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    throttled = slider.evaluate(SWEEP)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return {"p50_ms": median, "p95_ms": p95, "fps": fps, "fps_throttled_4x": throttled}


def report(slugs: Sequence[str]) -> None:
    rows = {}
    with chromium() as browser:
        slow, slow_p95 = baseline(browser)
        with Server() as server:
            server.wait_until_idle()
            page = browser.new_page(viewport=LAPTOP)  # type: ignore[arg-type]
            for slug in slugs:
                for opening in catalog.module(slug, "experiment").Settings.openings():
                    query = opening.changed(seed=random.randrange(10, 9999)).as_text()
                    address = f"{server.url}/{slug}?predict=off&{urlencode(query)}"
                    rows[f"{slug} {opening.step or ''}".strip()] = lesson(page, address)
    table = pd.DataFrame(rows).T
    print(table.assign(percent_of_baseline=100 * table.p50_ms / slow).round(1).to_string())
    print(f"st.slider and st.plotly_chart: p50 {slow:.0f} ms, p95 {slow_p95:.0f} ms")


if __name__ == "__main__":
    report(sys.argv[1:] or catalog.slugs())
