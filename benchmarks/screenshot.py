"""Photograph pages: python -m benchmarks.screenshot FOLDER 'fitting-graph?predict=off&at=40'"""

import argparse
import re
from pathlib import Path
from typing import Any

from benchmarks.harness import LAPTOP, PHONE, Server, chromium, settle

VIEWS: dict[str, dict[str, Any]] = {
    "laptop": {"viewport": LAPTOP},
    "dark": {"viewport": LAPTOP, "color_scheme": "dark"},
    "whole": {"viewport": LAPTOP | {"height": 3000}},
    "phone": {"viewport": PHONE | {"height": 1800}, "has_touch": True},
    "phone-dark": {"viewport": PHONE | {"height": 1800}, "has_touch": True, "color_scheme": "dark"},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("pages", nargs="+")
    parser.add_argument("--views", default="laptop", help=f"any of {','.join(VIEWS)}")
    arguments = parser.parse_args()
    with Server() as server, chromium() as browser:
        for view in arguments.views.split(","):
            page = browser.new_page(**VIEWS[view])
            page.on("pageerror", lambda error: print("JavaScript error:", error))
            for address in arguments.pages:
                page.goto(f"{server.url}/{address}", timeout=120_000)
                settle(page)
                page.wait_for_timeout(700)
                path = arguments.folder / f"{re.sub('[^a-z0-9]+', '-', address)}.{view}.png"
                page.screenshot(path=path)
                print(path)
            page.close()


if __name__ == "__main__":
    main()
