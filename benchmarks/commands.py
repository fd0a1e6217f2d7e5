"""The command line, the exports and the clinic: python -m benchmarks.commands"""

import random
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

import psutil
from threadpoolctl import threadpool_limits

from benchmarks.load import summary
from overfitlab.clinic.curves import curve_case
from overfitlab.clinic.leaks import leak_case


def timed(command: Sequence[str]) -> str:
    start, most = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            most = max(most, process.memory_info().rss)
        time.sleep(0.005)
    assert process.returncode == 0, command
    return f"{time.perf_counter() - start:.2f} s, {most / 1e6:.0f} MB"


def report() -> None:
    seed = f"--set=seed={random.randrange(10, 9999)}"
    print("python importing scikit-learn:", timed([sys.executable, "-c", "import sklearn.tree"]))
    for slug in ("fitting-graph", "cv-lottery"):
        export = [sys.executable, "-m", "overfitlab", "export", slug, seed]
        print(f"run {slug}:", timed([*export[:3], "run", slug, seed]))
        print(
            "  its exported script:",
            timed([sys.executable, "-c", subprocess.check_output(export, text=True)]),
        )
        print("  export:", timed(export), "; as a notebook:", timed([*export, "--notebook"]))
    print("--help:", timed([sys.executable, "-m", "overfitlab", "--help"]))
    for make in (curve_case, leak_case):
        seconds = []
        with threadpool_limits(1):
            for case in random.sample(range(200, 9999), 200):
                start = time.perf_counter()
                make(case)
                seconds.append(time.perf_counter() - start)
        print(f"clinic, {make.__name__}: {summary(seconds)}, worst {max(seconds):.2f} s")


if __name__ == "__main__":
    report()
