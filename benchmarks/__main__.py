"""Every speed figure beside its baseline. Takes about 40 minutes, on a machine left alone."""

import argparse
from collections.abc import Callable

from benchmarks import commands, drag, live_class, load, opening, samples, soak, tables
from overfitlab import catalog

PARTS: dict[str, Callable[[], None]] = {
    "drag": lambda: drag.report(catalog.slugs()),
    "samples": lambda: samples.report(catalog.slugs()),
    "load": load.report,
    "opening": opening.report,
    "live_class": live_class.report,
    "tables": tables.report,
    "commands": commands.report,
    "soak": soak.report,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument(
    "parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all"
)
chosen = parser.parse_args().parts or list(PARTS)
if unknown := set(chosen) - set(PARTS):
    parser.error(f"no part is called {unknown.pop()}")
for part in chosen:
    print(f"\n## {part}", flush=True)
    PARTS[part]()
