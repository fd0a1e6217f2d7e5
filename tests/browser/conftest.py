import pytest
from playwright.sync_api import expect

from benchmarks import harness
from tests.support import require

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    require(harness.CHROMIUM, "Chromium")
    with harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with harness.Server() as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens an address in a fresh browser profile. Any script error or outside request fails."""
    faults, contexts = [], []

    def guard(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    def open_address(address, on=server, **options):
        context = browser.new_context(**{"viewport": harness.LAPTOP} | options)
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.route(
            lambda url: not url.startswith(("http://127.0.0.1:", "blob:", "data:")), guard
        )
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(address if address.startswith("http") else f"{on.url}/{address}")
        harness.settle(page)
        return page

    yield open_address
    for context in contexts:
        context.close()
    assert not faults
