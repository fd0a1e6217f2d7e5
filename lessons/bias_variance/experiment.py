"""Fit every degree to many samples, and split the error into bias, variance and noise."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from lessons.bias_variance.recipe import SAMPLES, split_error, trials
from overfitlab.result import BaseResult
from overfitlab.science.datasets import Rows
from overfitlab.science.polynomials import X_GRID, PolynomialFits
from overfitlab.settings import BaseSettings, setting

HEADLINE = {"trade_off"}
PARTS = ["bias2", "variance", "noise"]
CLEARLY_WORSE = 1.1  # times the lowest error
ADJUSTABLE = {"full_size": (False,)}


class Settings(BaseSettings):
    curve: Literal["sine", "line", "step"] = setting(
        "sine",
        "True curve",
        choices={"sine": "Wave", "line": "Straight line", "step": "Step"},
        only_if=ADJUSTABLE,
    )
    spread: Literal["random", "even"] = setting(
        "random",
        "Where x falls",
        choices={"random": "At random", "even": "Evenly spread"},
        only_if=ADJUSTABLE,
    )
    rows: int = setting(30, "Rows per sample", stops=(20, 30, 50, 100, 300), only_if=ADJUSTABLE)
    noise: float = setting(
        0.3,
        "Noise",
        bounds=(0.05, 0.6),
        step=0.05,
        help="How far a label typically lies from the true curve (its standard deviation).",
        only_if=ADJUSTABLE,
    )
    full_size: bool = setting(
        False, "Full size", help="The reference setup: six degrees, each with samples of its own."
    )


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    truth: np.ndarray  # the true curve along the grid
    fits: np.ndarray  # [degree, sample, x]
    first_samples: list[Rows]  # one for each degree
    best: int  # the table's row with the lowest total


def error_text(error: float) -> str:
    return f"{error:.3f}" if error < 10 else f"{error:,.0f}"


def bias_is_unclear(table: pd.DataFrame) -> pd.Series:
    """Where the average fit wobbles so much that even the corrected bias may be luck."""
    luck = 4 * table.variance / SAMPLES
    return (table.bias2 < luck) & (luck > 0.005)


def run(settings: Settings) -> Result:
    scores, fits, first_samples = [], [], []
    for trial in trials(**settings.model_dump()):
        polynomials = PolynomialFits(trial.train, max(trial.degrees))
        predicted = polynomials.predict(X_GRID)
        for degree in trial.degrees:
            training = polynomials.training_error[degree].mean()
            parts = split_error(predicted[degree], trial)
            scores.append({"degree": degree, "training": training, **parts})
            fits.append(predicted[degree])
            first_samples.append(trial.train.part(np.array(0)))
    table = pd.DataFrame(scores)

    best = int(table.total.argmin())
    falls, rises = table.total.iloc[[0, -1]] > CLEARLY_WORSE * table.total[best]
    # The outer tenth of the x range at each end.
    variance = fits[-1].var(axis=0)
    edge_share = variance[np.abs(X_GRID - 0.5) > 0.4].sum() / variance.sum()
    notes = {
        "floor": True,
        "edges": edge_share > 0.5,
        "flat_varies": table.variance[0] > CLEARLY_WORSE * table.variance[best],
        "unclear_bias": bias_is_unclear(table).any(),
        "published": settings.full_size,
    }
    return Result(
        table=table,
        finding=("trade_off" if rises else "no_clear_rise") if falls else "no_clear_fall",
        answer=str(table[PARTS].iloc[best].idxmax()),
        notes=tuple(note for note, holds in notes.items() if holds),
        facts=facts(table, best)
        | {"edge_share": edge_share, "sample_rows": len(first_samples[0].target)},
        truth=trial.truth,
        fits=np.array(fits),
        first_samples=first_samples,
        best=best,
    )


def facts(table: pd.DataFrame, best: int) -> dict[str, Any]:
    variance_share = table.variance.iloc[-1] / table.total.iloc[-1]
    found: dict[str, Any] = {
        "samples": SAMPLES,
        "variance_share": "over 99%" if variance_share > 0.99 else f"{variance_share:.0%}",
        "noise_share": table.noise[best] / table.total[best],
    }
    for place, row in {"first": 0, "best": best, "last": len(table) - 1}.items():
        found[f"{place}_degree"] = int(table.degree[row])
        for column in table.columns[1:]:
            found[f"{place}_{column}"] = error_text(table[column][row])
    return found
