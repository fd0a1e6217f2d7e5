"""A learner's own table, by command and in Chromium: python -m benchmarks.tables"""

import random
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.commands import timed
from benchmarks.harness import Server, chromium, settle

PLAIN_SCRIPT = """
import sys, pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier as Model
from sklearn.model_selection import cross_val_score
table = pd.read_csv(sys.argv[1], na_values="?")
target = table.pop("outcome")
cross_val_score(Model(), pd.get_dummies(table), target)
"""


def synthetic_table(rows: int, seed: int) -> bytes:
    """Eight columns of numbers and six of categories, with gaps, and a yes-or-no outcome."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame({f"measure_{n}": rng.normal(50, 10, rows).round(2) for n in range(8)})
    for n, kinds in enumerate((2, 5, 7, 9, 14, 40)):
        frame[f"kind_{n}"] = np.char.add("type ", rng.integers(0, kinds, rows).astype(str))
    signal = (frame.measure_0 - 50) * np.sign(frame.measure_1 - 45) + 8 * (frame.kind_1 == "type 1")
    frame["outcome"] = np.where(signal + rng.normal(0, 8, rows) > 5, "yes", "no")
    frame.loc[rng.random(rows) < 0.05, "measure_2"] = np.nan
    return frame.to_csv(index=False, na_rep="?").encode()


def in_browser(server: Server, file: Path) -> str:
    with chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(120_000)
        page.goto(f"{server.url}/your-data")
        settle(page)
        marks = [time.perf_counter()]
        page.locator(".ol-upload input").set_input_files(file)
        page.locator(".ol-grid").wait_for()
        marks.append(time.perf_counter())
        page.get_by_role("combobox", name="Which column do you want").press_sequentially("outcome")
        page.get_by_role("option", name="outcome").click()
        page.get_by_role("button", name="Run the course on it").click()
        marks.append(time.perf_counter())
        page.locator(".scrubber .js-line").first.wait_for(state="attached")
        first = time.perf_counter() - marks[2]
        page.get_by_text("Download the report").wait_for()
        verdict = time.perf_counter() - marks[2]
    return (
        f"preview {marks[1] - marks[0]:.1f} s; from Run, first chart "
        f"{first:.1f} s, verdict {verdict:.1f} s"
    )


def report() -> None:
    with tempfile.TemporaryDirectory() as folder, Server() as server:
        server.wait_until_idle()
        for rows in (300, 30_000, 300_000):
            file = Path(folder) / "table.csv"
            file.write_bytes(synthetic_table(rows, random.randrange(9999)))
            check = [sys.executable, "-m", "overfitlab", "check", str(file)]
            print(f"{rows:,} rows, {file.stat().st_size / 1e6:.1f} MB")
            print("  check:", timed(check))
            print("  check --target:", timed([*check, "--target", "outcome"]))
            print(
                "  read_csv and one cross-validated model:",
                timed([sys.executable, "-c", PLAIN_SCRIPT, str(file)]),
            )
            print("  page:", in_browser(server, file))


if __name__ == "__main__":
    report()
