"""Boost once for each lever, and compare them row by row after every number of rounds."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, logit
from sklearn.ensemble import GradientBoostingClassifier

from lessons.levers.problem import LEVERS, Problem, lever_problem
from overfitlab.result import BaseResult
from overfitlab.science.boosting import fit_boosting, staged_log_loss, staged_logits
from overfitlab.science.calibration import Verdicts, verdicts
from overfitlab.science.metrics import clearly_above
from overfitlab.science.stopping import stop_early
from overfitlab.settings import BaseSettings, setting

HEADLINE = {"data_wins"}
FIXES = [lever for lever in LEVERS if lever != "no_fix"]
SMALLEST_CLEAR_CHANGE = 0.01
MAP_CELLS = 30
ADJUSTABLE = {"full_size": (False,)}


class Settings(BaseSettings):
    rows: int = setting(200, "Training rows", stops=(100, 200, 300, 400), only_if=ADJUSTABLE)
    noise: float = setting(
        0.15, "Share of labels flipped", bounds=(0.0, 0.4), step=0.05, only_if=ADJUSTABLE
    )
    times: int = setting(
        10, "More data: times as many rows", stops=(2, 3, 5, 10), only_if=ADJUSTABLE
    )
    full_size: bool = setting(
        False,
        "Full size",
        help="The reference setup: 25 columns, 700 rows and 500 rounds. It takes about a minute.",
    )


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    settings: Settings
    problem: Problem
    validation: dict[str, Verdicts]  # by lever, as [rounds, row]
    maps: dict[str, np.ndarray]  # each lever's probability of class B, as [rounds, y, x]
    baseline: float

    def scores(self, lever: str) -> pd.DataFrame:
        return self.table[self.table.lever == LEVERS[lever]]


def run(settings: Settings) -> Result:
    problem = lever_problem(**settings.model_dump())
    rounds, held_out = np.array(problem.rounds), problem.unseen["validation"]
    models = fit_all(problem)
    losses = staged_log_loss(models["no_fix"], held_out)
    stops = np.array([stop_early(losses[:most], problem.patience) for most in rounds])
    grid = map_grid(problem, models["no_fix"], settings.full_size)

    tables, validation, maps = [], {}, {}
    for lever, name in LEVERS.items():
        ran, kept = stops.T if lever == "early_stop" else (rounds, rounds)
        columns: dict[str, Any] = {"lever": name, "rounds": rounds}
        for split, part in {"training": problem.train(lever), **problem.unseen}.items():
            judged = verdicts(part.target, logits_at(models[lever], part.data, kept))
            columns[f"{split}_accuracy"] = judged.right.mean(axis=1)
            columns[split] = judged.loss.mean(axis=1)
            if split == "validation":
                validation[lever] = judged
        columns["cost"] = problem.cost(lever, 1) * ran / (problem.cost("no_fix", 1) * rounds)
        tables.append(pd.DataFrame(columns))
        maps[lever] = expit(logits_at(models[lever], grid, kept)).reshape(-1, MAP_CELLS, MAP_CELLS)

    table = pd.concat(tables, ignore_index=True)
    order = ranking(validation, -1)
    finding = standing(validation, -1)
    if finding == "clear":
        finding = "data_wins" if order[0] == "more_data" else "other_wins"
    # No skill: give every row the training rows' share of class B.
    baseline = verdicts(held_out.target, logit(problem.train("no_fix").target.mean())).loss.mean()
    return Result(
        table=table,
        finding=finding,
        answer=order[0],
        notes=("helpers", "gap", "published" if settings.full_size else "truth"),
        facts=facts(problem, table, validation) | {"kept": int(stops[-1, 1])},
        settings=settings,
        problem=problem,
        validation=validation,
        maps=maps,
        baseline=float(baseline),
    )


def fit_all(problem: Problem) -> dict[str, GradientBoostingClassifier]:
    """Early stopping needs no fit of its own: it is the unfixed model, read at an earlier round."""
    levers = [lever for lever in LEVERS if lever != "early_stop"]
    work = np.cumsum([0, *(problem.cost(lever, 1) for lever in levers)])
    shares = work / work[-1]
    models = {
        lever: fit_boosting(problem.model(lever, problem.rounds[-1]), problem.train(lever), *span)
        for lever, *span in zip(levers, shares[:-1], shares[1:], strict=True)
    }
    return models | {"early_stop": models["no_fix"]}


def logits_at(model: GradientBoostingClassifier, data: np.ndarray, kept: np.ndarray) -> np.ndarray:
    distinct, places = np.unique(kept, return_inverse=True)
    return staged_logits(model, data, distinct)[places]


def map_grid(problem: Problem, model: GradientBoostingClassifier, full_size: bool) -> np.ndarray:
    """Points to predict at. A wide table is sliced along the two columns that matter most."""
    steps = (np.arange(MAP_CELLS) + 0.5) / MAP_CELLS
    square = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    if not full_size:
        return square
    data, columns = problem.pool.data, np.argsort(model.feature_importances_)[-2:]
    low, high = np.quantile(data[:, columns], [0.02, 0.98], axis=0)
    grid = np.tile(np.median(data, axis=0), (len(square), 1))
    grid[:, columns] = low + square * (high - low)
    return grid


def ranking(validation: dict[str, Verdicts], position: int) -> list[str]:
    """The five levers, lowest validation log loss first."""
    return sorted(FIXES, key=lambda lever: validation[lever].loss[position].mean())


def beats(validation: dict[str, Verdicts], lever: str, other: str, position: int) -> bool:
    ours, theirs = validation[lever].loss[position], validation[other].loss[position]
    return clearly_above(theirs, ours, SMALLEST_CLEAR_CHANGE)


def standing(validation: dict[str, Verdicts], position: int) -> str:
    """Whether the leading lever clearly beats doing nothing, and then the runner-up."""
    first, second, *_ = ranking(validation, position)
    if not beats(validation, first, "no_fix", position):
        return "no_difference"
    return "clear" if beats(validation, first, second, position) else "close"


def facts(problem: Problem, table: pd.DataFrame, validation: dict[str, Verdicts]) -> dict[str, Any]:
    last = table[table.rounds == problem.rounds[-1]].set_axis(list(LEVERS))
    last = last.assign(gap=last.training_accuracy - last.validation_accuracy)
    order = ranking(validation, -1)
    helpers = [LEVERS[lever] for lever in order if beats(validation, lever, "no_fix", -1)]
    found: dict[str, Any] = {
        "train_rows": problem.rows,
        "pool_rows": len(problem.pool.target),
        "last_round": problem.rounds[-1],
        "helpers": ", ".join(helpers).lower() or "none",
    }
    places = {"first": order[0], "second": order[1], "tightest": str(last.gap[FIXES].idxmin())}
    found["tightest_place"] = order.index(places["tightest"]) + 1
    if "truth" in last:
        places["truest"] = str(last.truth[FIXES].idxmin())
        found["fresh_rows"] = len(problem.unseen["truth"].target)
    for place, lever in (places | {"no_fix": "no_fix", "stop": "early_stop"}).items():
        found |= {f"{place}_{column}": value for column, value in last.loc[lever].items()}
    return found
