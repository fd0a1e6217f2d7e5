"""Fit L1 and L2 from a strong penalty to a weak one, and count the columns that each uses."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lessons.l1_l2.recipe import c_values
from lessons.l1_l2.side_experiments import REFITS, TWIN_C, TWIN_ROWS, l2_on_folds
from overfitlab.result import BaseResult
from overfitlab.science.columns import wide_problem
from overfitlab.science.diagnosis import SMALLEST_CLEAR_CHANGE, Peak, find_peak
from overfitlab.science.linear import LinearPath, logistic_path
from overfitlab.science.metrics import auc, clearly_above
from overfitlab.science.ranking import row_auc
from overfitlab.settings import BaseSettings, setting

HEADLINE = {"l1_wins"}


class Settings(BaseSettings):
    scale: bool = setting(
        True, "Scale the columns", help="Give every column the same spread before fitting."
    )
    rows: int = setting(
        400, "Training rows", stops=(100, 200, 400, 700, 1000), only_if={"full_size": (False,)}
    )
    full_size: bool = setting(
        False,
        "Full size",
        help="The reference table of 1,400 rows, with stronger penalties and a five-fold check.",
    )


@dataclass(frozen=True)
class Sweep:
    """One penalty, at every C."""

    path: LinearPath
    table: pd.DataFrame
    row_scores: np.ndarray  # [model, validation row]
    peak: Peak

    def beats(self, other: "Sweep") -> bool:
        ours, theirs = self.row_scores[self.peak.best], other.row_scores[other.peak.best]
        return clearly_above(ours, theirs, SMALLEST_CLEAR_CHANGE)


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    c_values: np.ndarray
    real: np.ndarray
    sweeps: dict[str, Sweep]
    folds: pd.DataFrame | None


def run(settings: Settings) -> Result:
    train, validation, fresh, real = wide_problem(settings.rows, settings.full_size, settings.seed)
    grid = np.array(c_values(settings.full_size))

    def sweep(penalty: str, progress: tuple[float, float]) -> Sweep:
        path = logistic_path(train, penalty, grid, settings.scale, progress)
        row_scores = row_auc(validation.target, path.scores(validation.data))
        columns = {
            "penalty": penalty,
            "C": grid,
            "used": path.used.sum(axis=1),
            "real": path.used[:, real].sum(axis=1),
            "junk": path.used[:, ~real].sum(axis=1),
            "training": auc(train.target, path.scores(train.data)),
            "validation": row_scores.mean(axis=1),
        }
        if fresh is not None:
            columns["truth"] = auc(fresh.target, path.scores(fresh.data))
        table = pd.DataFrame(columns | {"baseline": 0.5}).round(10)
        return Sweep(path, table, row_scores, find_peak(row_scores))

    l1, l2 = sweep("L1", (0.0, 0.6)), sweep("L2", (0.6, 1.0))
    best = l1.table.iloc[l1.peak.best]
    answer = {
        (True, False): "only_real",
        (True, True): "real_and_junk",
        (False, True): "some_of_each",
        (False, False): "some_real",
    }[best["real"] == real.sum(), best["junk"] > 0]
    notes = ["kept", "both_ends" if l1.peak.falls else "weak_end_holds"]
    notes += ["published" if fresh is None else "truth"] + ["unscaled"] * (not settings.scale)
    spreads = train.data.std(axis=0)
    return Result(
        table=pd.concat([l1.table, l2.table], ignore_index=True).astype({"C": str}),
        finding="l1_wins" if l1.beats(l2) else "l2_wins" if l2.beats(l1) else "no_difference",
        answer=answer,
        notes=tuple(notes),
        facts={
            **facts("l1", l1),
            **facts("l2", l2),
            "train_rows": len(train.target),
            "validation_rows": len(validation.target),
            "fresh_rows": 0 if fresh is None else len(fresh.target),
            "real_spread": spreads[real].mean() / spreads[~real].mean(),
            "refits": REFITS,
            "twin_rows": TWIN_ROWS,
            "twin_c": TWIN_C,
        },
        c_values=grid,
        real=real,
        sweeps={"L1": l1, "L2": l2},
        folds=l2_on_folds(settings.seed) if settings.full_size else None,
    )


def facts(name: str, sweep: Sweep) -> dict[str, Any]:
    """The rows that the words quote, under names such as `l1_best_junk`."""
    rows = sweep.table.to_dict("records")
    places = {"strong": rows[0], "best": rows[sweep.peak.best], "weak": rows[-1]}
    return {
        f"{name}_{place}_{column.lower()}": value
        for place, row in places.items()
        for column, value in row.items()
    }
