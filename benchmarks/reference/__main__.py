"""Recompute the published tables. On seed 0, exits with 1 if any is outside its tolerance."""

import argparse
import json
import sys

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.reference import tables
from overfitlab.settings import LAST_SEED


def main() -> None:
    known = tables()
    parser = argparse.ArgumentParser(prog="python -m benchmarks.reference", description=__doc__)
    parser.add_argument("name", nargs="?", choices=sorted(known), help="default: all")
    parser.add_argument("--seed", type=int, default=0, help="replaces the data's seed alone")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    if not 0 <= arguments.seed <= LAST_SEED:
        parser.error(f"--seed must be from 0 to {LAST_SEED}")

    output, failed = {}, False
    for name in [arguments.name] if arguments.name else known:
        table = known[name]
        with threadpool_limits(1):
            rows = table.compute(arguments.seed)
        output[name] = {"columns": list(table.columns), "rows": rows}
        mismatches = table.mismatches(rows) if arguments.seed == 0 else []
        failed |= bool(mismatches)
        if not arguments.json:
            verdict = "DIFFERS from the published table" if mismatches else "within tolerance"
            print(f"{name}: {'nothing published for this seed' if arguments.seed else verdict}")
            print(pd.DataFrame(rows, columns=table.columns).to_string(index=False), end="\n\n")
        for mismatch in mismatches:
            print(f"{name}: {mismatch}", file=sys.stderr)
    if arguments.json:
        print(json.dumps(output.get(arguments.name, output), default=lambda number: number.item()))
    sys.exit(int(failed))


main()
