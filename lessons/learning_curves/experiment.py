"""Train on more and more rows of two problems, and diagnose each learning curve."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from lessons.learning_curves.recipe import FULL_SIZE_TREES, TREES
from overfitlab.result import BaseResult
from overfitlab.science.datasets import Rows
from overfitlab.science.learning import Reading, read_curve
from overfitlab.science.learning_data import (
    DRAWS,
    FRESH_EACH,
    curve_draws,
    curve_sizes,
    moons_ceiling,
)
from overfitlab.science.progress import tracked
from overfitlab.science.quick_forest import QuickForest
from overfitlab.settings import BaseSettings, setting

HEADLINE = {"wide_only"}
MODELS = {"forest": "Forest", "logistic": "Logistic regression"}
FINDINGS = {
    (True, False): "wide_only",
    (False, True): "moons_only",
    (True, True): "both",
    (False, False): "neither",
}
FAR_BELOW_CEILING = 0.04


class Settings(BaseSettings):
    wide_model: Literal["forest", "logistic"] = setting("forest", "On 30 columns", choices=MODELS)
    moons_model: Literal["forest", "logistic"] = setting("logistic", "On the moons", choices=MODELS)
    rows: int = setting(
        640,
        "Most training rows",
        stops=(80, 160, 320, 640, 1280, 2560),
        only_if={"full_size": (False,)},
    )
    full_size: bool = setting(
        False, "Full size", help="Up to 15,000 rows and 100 trees. It takes about half a minute."
    )


@dataclass(frozen=True)
class Curve:
    scores: pd.DataFrame  # one row for each draw and size
    table: pd.DataFrame  # their means
    readings: list[Reading]  # the diagnosis, had the rows run out at the second size, the third...
    train: Rows  # the first draw's rows
    models: list[Any]  # and its model at each size


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    settings: Settings
    curves: dict[str, Curve]
    ceiling: float  # on the moons


def points(difference: float, sign: str = "+") -> str:
    """A difference between two accuracies, in percentage points."""
    return f"{100 * difference:{sign}z.1f}".replace("-", "−")


def measure(problem: str, name: str, settings: Settings, progress: tuple[float, float]) -> Curve:
    sizes = curve_sizes(settings.rows, settings.full_size)
    draws = curve_draws(problem, settings.rows, settings.full_size, settings.seed)
    trees = FULL_SIZE_TREES if settings.full_size else TREES
    records, hits, models = [], [], []
    for (train, holdout, fresh), size in tracked([(d, n) for d in draws for n in sizes], *progress):
        subset = train.part(slice(size))
        model = QuickForest(trees) if name == "forest" else LogisticRegression(max_iter=1000)
        model.fit(*subset)
        right = {
            column: model.predict(rows.data) == rows.target
            for column, rows in {"training": subset, "holdout": holdout, "truth": fresh}.items()
            if rows is not None
        }
        hits.append(right["holdout"])
        right["baseline"] = holdout.target == np.bincount(train.target).argmax()
        records.append({"problem": problem, "rows": size} | {k: v.mean() for k, v in right.items()})
        if train is draws[0].train:
            models.append(model)

    scores = pd.DataFrame(records)
    table = scores.groupby(["problem", "rows"], as_index=False).mean()
    # No two draws share a holdout row, so their rows can be laid side by side.
    row_scores = np.hstack(list(np.reshape(hits, (len(draws), len(sizes), -1))))
    repeats = scores.holdout.to_numpy().reshape(len(draws), -1).T
    readings = [
        read_curve(sizes[:end], table.training.to_numpy()[:end], row_scores[:end], repeats[:end])
        for end in range(2, len(sizes) + 1)
    ]
    return Curve(scores, table, readings, draws[0].train, models)


def run(settings: Settings) -> Result:
    curves = {
        "wide": measure("wide", settings.wide_model, settings, (0, 0.9)),
        "moons": measure("moons", settings.moons_model, settings, (0.9, 1)),
    }
    wide, moons = (curve.readings[-1].verdict for curve in curves.values())
    finding = FINDINGS[wide == "climbing", moons == "climbing"]
    ceiling = moons_ceiling()
    notes = [f"wide_{wide}", f"moons_{moons}"]
    short = ceiling - curves["moons"].table.holdout.iloc[-1] > FAR_BELOW_CEILING
    notes.append("needs_a_bend" if short and settings.moons_model == "logistic" else "ceiling")
    notes.append("full_size" if settings.full_size else "truth")
    table = pd.concat([curve.table for curve in curves.values()], ignore_index=True)
    if (table.holdout > table.training).any():
        notes.append("negative_gap")
    return Result(
        table=table,
        finding=finding,
        answer=finding,
        notes=tuple(notes),
        facts=facts(curves, settings) | {"ceiling": f"{ceiling:.1%}"},
        settings=settings,
        curves=curves,
        ceiling=ceiling,
    )


def facts(curves: dict[str, Curve], settings: Settings) -> dict[str, Any]:
    names = {"forest": "a random forest", "logistic": "logistic regression"}
    found: dict[str, Any] = {
        "wide_name": names[settings.wide_model],
        "moons_name": names[settings.moons_model],
        "fresh_rows": DRAWS * FRESH_EACH,
    }
    for problem, curve in curves.items():
        reading, sizes = curve.readings[-1], curve.table.rows
        found["before"], found["most"] = int(sizes[reading.earlier]), int(sizes.iloc[-1])
        found[f"{problem}_gain"] = f"{points(reading.gain)} ± {points(reading.margin, '')}"
        found[f"{problem}_gap"] = points(reading.gap, "")
        for column in curve.table.columns[2:]:
            found[f"{problem}_{column}"] = f"{curve.table[column].iloc[-1]:.1%}"
    return found
