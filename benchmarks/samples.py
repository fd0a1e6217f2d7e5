"""CPU time of a new sample, beside its plain recipe: python -m benchmarks.samples [SLUG]..."""

import random
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial

import pandas as pd
from threadpoolctl import threadpool_limits

from overfitlab import catalog, export, simulation
from overfitlab.settings import LAST_SEED


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def measure(slugs: Sequence[str], repeats: int = 3) -> pd.DataFrame:
    """Medians over seeds drawn at random, so that none has been tuned to."""
    rows = []
    for slug in slugs:
        experiment = catalog.module(slug, "experiment")
        for opening in experiment.Settings.openings():
            payload = simulation.compute(slug, opening)  # Also pays for the imports.
            for seed in random.sample(range(10, LAST_SEED), repeats):
                settings = opening.changed(seed=seed)
                recipe, arguments = export.recipe(slug, settings)
                with threadpool_limits(1):
                    rows.append(
                        {
                            "lesson": f"{slug} {opening.step or ''}".strip(),
                            "recipe_s": cpu_seconds(partial(recipe, **arguments)),
                            "run_s": cpu_seconds(partial(experiment.run, settings)),
                            "with_charts_s": cpu_seconds(
                                partial(simulation.compute, slug, settings)
                            ),
                            "kB_sent": sum(map(len, [payload.stage, *payload.asides.values()]))
                            / 1e3,
                        }
                    )
    table = pd.DataFrame(rows).groupby("lesson", sort=False).median()
    return table.assign(speed_up=table.recipe_s / table.run_s)


def report(slugs: Sequence[str]) -> None:
    table = measure(slugs)
    print(table.round(3).to_string())
    print(
        f"speed-up: geometric mean {statistics.geometric_mean(table.speed_up):.1f}x, "
        f"least {table.speed_up.min():.2f}x; with charts: "
        f"median {table.with_charts_s.median():.2f} s, worst {table.with_charts_s.max():.2f} s"
    )


if __name__ == "__main__":
    report(sys.argv[1:] or catalog.slugs())
