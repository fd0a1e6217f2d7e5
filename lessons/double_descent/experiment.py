"""Fit every number of random columns, under every penalty, from one decomposition each."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

from lessons.double_descent.problem import MOST_COLUMNS, Problem, column_counts, linear_problem
from overfitlab.result import BaseResult
from overfitlab.science.datasets import Rows
from overfitlab.science.metrics import clearly_above
from overfitlab.settings import BaseSettings, setting

HEADLINE = {"new_low"}
PENALTIES = (10.0, 3.0, 1.0, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001, 0.0003, 0.0001, 0.0)
SMALLEST_CLEAR_SHARE = 0.1  # Errors span powers of ten, so a clear change is a share, not a step.
STOPS_ON_WALK = 6


class Settings(BaseSettings):
    rows: int = setting(100, "Training rows", stops=(30, 50, 100, 150, 200))
    inputs: int = setting(20, "Input columns", stops=(10, 15, 20, 30, 40))
    noise: float = setting(
        0.2,
        "Noise",
        bounds=(0.1, 1.0),
        step=0.1,
        help="The standard deviation of the noise in each label. The pattern's is 1.",
    )
    penalty: float = setting(0.0, "Ridge penalty λ", stops=(0.0, 0.001, 0.01, 0.1, 1.0))


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    settings: Settings
    by_penalty: dict[str, np.ndarray]  # training and holdout error, as [penalty, size]
    walk: np.ndarray  # from 0 at the first training row on the walk, to 1 at the second, and on
    walk_pattern: np.ndarray
    walk_fits: np.ndarray  # as [size, point]
    walk_labels: np.ndarray


def ridge_weights(columns: np.ndarray, target: np.ndarray, penalties: np.ndarray) -> np.ndarray:
    """As [penalty, column]. A penalty of zero gives the best fit with the smallest weights."""
    left, strengths, right = np.linalg.svd(columns, full_matrices=False)
    gains = strengths / (strengths**2 + penalties[:, None])
    return (gains * (target @ left)) @ right


def run(settings: Settings) -> Result:
    problem = linear_problem(settings.rows, settings.inputs, settings.noise, settings.seed)
    train, holdout = problem.parts["training"], problem.parts["holdout"]
    counts, penalties = column_counts(settings.rows), np.array([settings.penalty, *PENALTIES])

    # A small model's columns are the first of the largest's. Pad its weights with zeros, and one
    # product then predicts with every model.
    columns = problem.random_columns(train.data, MOST_COLUMNS)
    weights = np.zeros((len(penalties), len(counts), MOST_COLUMNS))
    for size, count in enumerate(counts):
        scaled = columns[:, :count] / np.sqrt(count)
        weights[:, size, :count] = ridge_weights(scaled, train.target, penalties)
    unscaled = weights / np.sqrt(counts)[:, None]

    def predict(models: np.ndarray, data: np.ndarray) -> np.ndarray:
        return np.tensordot(models, problem.random_columns(data, MOST_COLUMNS), axes=(-1, -1))

    def squared_errors(models: np.ndarray, rows: Rows) -> np.ndarray:
        return (predict(models, rows.data) - rows.target) ** 2

    trained, held_out = squared_errors(unscaled, train), squared_errors(unscaled, holdout)
    table = pd.DataFrame(
        {
            "columns": counts,
            "training": trained[0].mean(axis=-1),
            "holdout": held_out[0].mean(axis=-1),
            "truth": squared_errors(unscaled[0], problem.parts["truth"]).mean(axis=-1),
            "baseline": np.mean((holdout.target - train.target.mean()) ** 2),
            "weight_size": np.linalg.norm(weights[0], axis=-1),
        }
    )
    places = landmarks(table, settings.rows)
    finding, answer = read(held_out[0], places)
    walk, points = walk_through(train.data[:STOPS_ON_WALK])
    return Result(
        table=table,
        finding=finding,
        answer=answer,
        notes=("weights", "picked"),
        facts=facts(problem, table, places),
        settings=settings,
        by_penalty={"training": trained[1:].mean(axis=-1), "holdout": held_out[1:].mean(axis=-1)},
        walk=walk,
        walk_pattern=points @ problem.slopes,
        walk_fits=predict(unscaled[0], points),
        walk_labels=train.target[:STOPS_ON_WALK],
    )


def walk_through(stops: np.ndarray, steps: int = 14) -> tuple[np.ndarray, np.ndarray]:
    """A path from each row to the next. Arcs keep its points as far from zero as real rows."""
    walk = np.arange((len(stops) - 1) * steps + 1) / steps
    leg = np.minimum(walk.astype(int), len(stops) - 2)
    angle = (walk - leg)[:, None] * np.pi / 2
    return walk, np.cos(angle) * stops[leg] + np.sin(angle) * stops[leg + 1]


def landmarks(table: pd.DataFrame, rows: int) -> dict[str, int]:
    """The table's rows for the best small model, the worst near the threshold, and the largest."""
    counts = table["columns"]
    return {
        "small": int(table.holdout[counts < rows].idxmin()),
        "peak": int(table.holdout[counts.between(0.9 * rows, 1.1 * rows)].idxmax()),
        "last": len(table) - 1,
    }


def worse(first: np.ndarray, second: np.ndarray) -> bool:
    return clearly_above(first, second, SMALLEST_CLEAR_SHARE * second.mean())


def read(errors: np.ndarray, places: dict[str, int]) -> tuple[str, str]:
    """The finding and the prediction's answer, from each holdout row's squared error."""
    small, peak, last = (errors[places[name]] for name in ("small", "peak", "last"))
    answer = "new_low" if worse(small, last) else "loses" if worse(last, small) else "ties"
    return answer if worse(peak, small) and worse(peak, last) else "no_peak", answer


def error_text(error: float) -> str:
    return f"{error:,.0f}" if error >= 100 else f"{error:.1f}" if error >= 10 else f"{error:.3f}"


def facts(problem: Problem, table: pd.DataFrame, places: dict[str, int]) -> dict[str, Any]:
    holdout = problem.parts["holdout"]
    plain = LinearRegression().fit(*problem.parts["training"])
    found: dict[str, Any] = {
        "plain_holdout": error_text(np.mean((plain.predict(holdout.data) - holdout.target) ** 2)),
        "threshold": len(problem.parts["training"].target),
        "fresh_rows": len(problem.parts["truth"].target),
    }
    for place, row in places.items():
        found[f"{place}_columns"] = int(table["columns"][row])
        found[f"{place}_weight_size"] = float(table.weight_size[row])
        for column in ("training", "holdout", "truth"):
            found[f"{place}_{column}"] = error_text(table[column][row])
    return found
