"""Grow one tree, and score it at every size on training, holdout and fresh rows."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from overfitlab.result import BaseResult
from overfitlab.science.datasets import FRESH_ROWS, Rows, tree_problem
from overfitlab.science.diagnosis import Peak, find_peak
from overfitlab.science.metrics import row_r2
from overfitlab.science.trees import GrownTree, tree_sizes
from overfitlab.settings import BaseSettings, setting

HEADLINE = {"clear_peak"}
SIMULATED = {"data": ("wave", "wide")}


class Settings(BaseSettings):
    data: Literal["wave", "wide", "diabetes", "cancer"] = setting(
        "wave",
        "Data",
        choices={
            "wave": "Wave",
            "wide": "20 columns",
            "diabetes": "Diabetes (real)",
            "cancer": "Breast cancer (real)",
        },
    )
    rows: int = setting(
        600,
        "Training rows",
        stops=(50, 100, 200, 400, 600, 1000, 2000, 4000),
        help="As many again are held out.",
        only_if=SIMULATED,
    )
    noise: float = setting(
        0.15, "Share of labels flipped", bounds=(0.0, 0.45), step=0.05, only_if=SIMULATED
    )


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    settings: Settings
    train: Rows
    tree: GrownTree
    peak: Peak


def score_text(score: float, regression: bool) -> str:
    return f"{score:z.2f}".replace("-", "−") if regression else f"{score:.1%}"


def run(settings: Settings) -> Result:
    train, holdout, fresh = tree_problem(**settings.model_dump())
    regression = settings.data == "diabetes"
    tree = GrownTree(train, regression)
    sizes = tree_sizes(tree.leaves)
    row_score = row_r2 if regression else np.equal

    def row_scores(rows: Rows) -> np.ndarray:
        return row_score(rows.target, tree.predict(rows.data, sizes))

    held_out = row_scores(holdout)
    columns = {"training": row_scores(train).mean(axis=1), "holdout": held_out.mean(axis=1)}
    if fresh is not None:
        columns["truth"] = row_scores(fresh).mean(axis=1)
    # The root alone is the model with no skill: it gives every row the same answer.
    baseline = row_score(holdout.target, tree.predictions[0]).mean()
    table = pd.DataFrame({"leaves": sizes, "nodes": 2 * sizes - 1, **columns, "baseline": baseline})

    peak = find_peak(held_out)
    notes: list[str] = [settings.data if fresh is None else "truth"]
    if settings.applies("noise") and settings.noise:
        notes.append("ceiling")
    if (table.holdout > table.training).any():
        notes.append("negative_gap")
    return Result(
        table=table,
        finding=peak.shape,
        answer=peak.shape,
        notes=tuple(notes),
        facts=facts(table, peak, regression)
        | {
            "train_rows": len(train.target),
            "flipped": settings.noise,
            "ceiling": 1 - settings.noise,
        },
        settings=settings,
        train=train,
        tree=tree,
        peak=peak,
    )


def facts(table: pd.DataFrame, peak: Peak, regression: bool) -> dict[str, Any]:
    places = {"first": 0, "best": peak.best, "full": len(table) - 1}
    if "truth" in table:
        places["truest"] = int(table.truth.argmax())
    found: dict[str, Any] = {"score": "R²" if regression else "accuracy", "fresh_rows": FRESH_ROWS}
    for place, row in places.items():
        found[f"{place}_leaves"] = int(table.leaves[row])
        for column in table.columns[2:]:
            found[f"{place}_{column}"] = score_text(table[column][row], regression)
    return found
