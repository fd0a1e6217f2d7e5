"""A first visit to a warm server, beside the baseline page: python -m benchmarks.opening"""

import statistics
import time

from playwright.sync_api import Browser

from benchmarks.harness import BASELINE_PAGE, LAPTOP, Server, chromium


def first_visit(browser: Browser, address: str) -> tuple[float, float]:
    """Seconds until a score curve is drawn, and megabytes received, with nothing cached."""
    context = browser.new_context(viewport=LAPTOP)  # type: ignore[arg-type]
    page, received = context.new_page(), []
    devtools = context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.on(
        "Network.loadingFinished", lambda event: received.append(event["encodedDataLength"])
    )
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda f: received.append(len(f)))
    )
    start = time.perf_counter()
    page.goto(address, wait_until="commit")
    page.wait_for_function("document.querySelector('.js-line')", polling=20, timeout=120_000)
    seconds = time.perf_counter() - start
    page.wait_for_timeout(1500)
    context.close()
    return seconds, sum(received) / 1e6


def report() -> None:
    with chromium() as browser, Server(BASELINE_PAGE) as plain, Server() as ours:
        pages = {"baseline": plain.url} | {s: f"{ours.url}/{s}" for s in ("fitting-graph", "l1-l2")}
        first_visit(browser, plain.url)
        ours.wait_until_idle()
        rounds = [[first_visit(browser, address) for address in pages.values()] for _ in range(7)]
        for name, visits in zip(pages, zip(*rounds, strict=True), strict=True):
            seconds, megabytes = map(statistics.median, zip(*visits, strict=True))
            print(f"{name}: {seconds:.2f} s, {megabytes:.2f} MB")


if __name__ == "__main__":
    report()
