"""Boost once for every round, then ask where each patience would have stopped."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lessons.early_stopping.problem import PATIENCES, model_of, most_rounds, splits
from overfitlab.result import BaseResult
from overfitlab.science.boosting import fit_boosting, staged_log_loss, staged_logits
from overfitlab.science.metrics import clearly_above, row_log_loss
from overfitlab.science.stopping import stop_early
from overfitlab.settings import BaseSettings, setting

HEADLINE = {"helps"}
SMALLEST_CLEAR_CHANGE = 0.01
ADJUSTABLE = {"full_size": (False,)}


class Settings(BaseSettings):
    least_improvement: float = setting(
        0.0,
        "Least improvement",
        stops=(0.0, 0.001, 0.003, 0.01, 0.03),
        help="A round must beat the kept round's loss by more than this to count.",
    )
    rate: float = setting(
        0.1,
        "Learning rate",
        stops=(0.01, 0.03, 0.1, 0.2, 0.3),
        help="How much of each new tree's correction is applied.",
        only_if=ADJUSTABLE,
    )
    validation_rows: int = setting(
        200, "Validation rows", stops=(30, 50, 100, 200, 500, 1000), only_if=ADJUSTABLE
    )
    full_size: bool = setting(
        False, "Full size", help="The reference setup: 200 columns and 1,000 validation rows."
    )


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    settings: Settings
    curves: dict[str, pd.Series]  # each split's log loss, by round
    baseline: float
    usual: int  # the table's row for the patience that the words and the replay follow


def run(settings: Settings) -> Result:
    rows = splits(settings.validation_rows, settings.full_size, settings.seed)
    last = most_rounds(settings.full_size)
    model = fit_boosting(model_of(last, settings.rate, settings.full_size), rows["training"])

    losses = staged_log_loss(model, rows["validation"])
    stops = [stop_early(losses, patience, settings.least_improvement) for patience in PATIENCES]
    table = pd.DataFrame(stops)
    table.insert(0, "patience", PATIENCES)
    usual = PATIENCES.index(5 if settings.full_size else 10)

    # The other curves are smooth, so they need only the kept rounds and enough more to draw.
    rounds = np.union1d(table.kept, np.geomspace(1, last, 40).round().astype(int))
    judge = "validation" if settings.full_size else "test"
    judged = row_log_loss(rows[judge].target, staged_logits(model, rows[judge].data, rounds))
    curves = {}
    for name, part in rows.items():
        if name == "validation":
            curves[name] = pd.Series(losses, range(1, last + 1))
        else:
            loss = judged.mean(axis=1) if name == judge else staged_log_loss(model, part, rounds)
            curves[name] = pd.Series(loss, rounds)
        table[name] = curves[name][table.kept].to_numpy()

    # No skill: give every row the training rows' share of class 1.
    share = rows["training"].target.mean()
    baseline = row_log_loss(rows["validation"].target, np.log(share / (1 - share))).mean()
    finding = compare(judged[np.searchsorted(rounds, table.kept[usual])], judged[-1])
    hasty = table.validation[0] - table.validation.min() > SMALLEST_CLEAR_CHANGE
    return Result(
        table=table,
        finding=finding,
        answer=finding,
        notes=("hasty" if hasty else "not_hasty", "published" if settings.full_size else "report"),
        facts=facts(table, curves, usual)
        | {
            "judge": judge,
            "stopped_loss": table[judge][usual],
            "unstopped_loss": curves[judge][last],
            **{f"{name}_count": len(part.target) for name, part in rows.items()},
        },
        settings=settings,
        curves=curves,
        baseline=float(baseline),
        usual=usual,
    )


def compare(stopped: np.ndarray, unstopped: np.ndarray) -> str:
    """What stopping did, from each row's loss with and without it."""
    if clearly_above(unstopped, stopped, SMALLEST_CLEAR_CHANGE):
        return "helps"
    return "hurts" if clearly_above(stopped, unstopped, SMALLEST_CLEAR_CHANGE) else "no_difference"


def facts(table: pd.DataFrame, curves: dict[str, pd.Series], usual: int) -> dict[str, Any]:
    found: dict[str, Any] = {"rounds": len(curves["validation"])}
    records = table.to_dict("records")
    for place, row in {"hasty": 0, "usual": usual, "enough": table.validation.argmin()}.items():
        found |= {f"{place}_{column}": value for column, value in records[row].items()}
    return found | {f"last_{name}": curve.iloc[-1] for name, curve in curves.items()}
