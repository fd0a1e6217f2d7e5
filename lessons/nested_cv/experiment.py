"""Four steps: a lucky winner, nested holdout, nested cross-validation and the model to keep."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.model_selection import KFold, StratifiedKFold

from lessons.nested_cv.models import centroids, l1_models, l1_path, labels_of
from overfitlab.drawing.penalties import short_number
from overfitlab.result import BaseResult
from overfitlab.science.metrics import clearly_above
from overfitlab.science.nesting import OuterRound, accuracy, grid_search, nested_cv, nested_fits
from overfitlab.science.tuning_data import (
    TUNING_FRESH_ROWS,
    c_grid,
    noise_contest,
    sparse_problem,
    three_parts,
)
from overfitlab.settings import BaseSettings, setting

HEADLINE = {"inflated", "inside", "differ", "no_better"}  # one for each step
SMALLEST_CLEAR_LIFT = 0.05
SMALLEST_CLEAR_LEAD = 0.02
TUNED = {"part": ("holdout", "loops", "keep")}
NESTED = {"part": ("loops", "keep")}


class Settings(BaseSettings):
    STEPS = "part"

    part: Literal["winner", "holdout", "loops", "keep"] = setting(
        "winner",
        "Step",
        choices={
            "winner": "1. The best of 200",
            "holdout": "2. Nested holdout",
            "loops": "3. Folds inside folds",
            "keep": "4. The model to keep",
        },
    )
    noise_rows: int = setting(
        100, "Rows", stops=(50, 100, 200, 500, 2000), only_if={"part": ("winner",)}
    )
    rows: int = setting(200, "Rows", stops=(100, 200, 400), only_if=TUNED)
    candidates: int = setting(10, "Values of λ", stops=(4, 7, 10, 13), only_if=TUNED)
    outer: int = setting(5, "Outer folds", bounds=(3, 6), step=1, only_if=NESTED)
    inner: int = setting(5, "Inner folds", bounds=(2, 5), step=1, only_if=NESTED)


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    settings: Settings
    # Each step fills in what its own charts need.
    entrants: pd.DataFrame = field(default_factory=pd.DataFrame)  # every candidate or outer model
    rounds: list[OuterRound] = field(default_factory=list)
    weights: np.ndarray = field(default_factory=lambda: np.empty(0))
    best: int = 0
    best_truth: float = 0.5


def percentages(**scores: float) -> dict[str, Any]:
    return {name: f"{score:.1%}" for name, score in scores.items()}


def winner(settings: Settings) -> Result:
    rows, fresh, candidates = noise_contest(settings.noise_rows, settings.seed)
    scores = grid_search(centroids, rows, candidates, StratifiedKFold(5)).means
    truths = accuracy(centroids(rows, candidates), fresh)
    tried = np.arange(1, len(scores) + 1)
    leaders = [int(scores[:count].round(9).argmax()) for count in tried]
    table = pd.DataFrame({"tried": tried, "validation": scores[leaders], "truth": truths[leaders]})
    claimed, truth = scores[leaders[-1]], truths[leaders[-1]]
    return Result(
        table=table.assign(baseline=0.5),
        finding="inflated" if claimed - truth > SMALLEST_CLEAR_LIFT else "slight",
        answer=("chance", "better", "high")[bisect_right((0.55, 0.7), round(claimed, 9))],
        facts=percentages(claimed=claimed, truth=truth, average=scores.mean()),
        settings=settings,
        entrants=pd.DataFrame({"validation": scores, "truth": truths, "leader": leaders}),
    )


def holdout(settings: Settings) -> Result:
    (rows, fresh), grid = sparse_problem(settings.rows, settings.seed), c_grid(settings.candidates)
    sub_training, validation, test = three_parts(settings.rows)
    models = l1_models(rows.part(sub_training), grid)
    scores, truths = accuracy(models, rows.part(validation)), accuracy(models, fresh)
    best = int(scores.argmax())
    refitted = l1_models(rows.part(np.r_[sub_training, validation]), grid[[best]])
    (tested,), (truth,) = accuracy(refitted, rows.part(test)), accuracy(refitted, fresh)
    table = pd.DataFrame({"C": grid, "lambda": 1 / grid, "validation": scores, "truth": truths})
    answer = {0: "strongest", len(grid) - 1: "weakest"}.get(best, "between")
    facts = percentages(claimed=scores[best], before=truths[best], tested=tested, truth=truth)
    facts |= {"best": short_number(1 / grid[best]), "last": len(grid) + 4}
    facts |= {"sub_rows": len(sub_training), "validation_rows": len(validation)}
    facts |= {
        "test_rows": len(test),
        "luck": f"{100 * np.sqrt(truth * (1 - truth) / len(test)):.0f}",
    }
    return Result(
        table=table.assign(test=tested, baseline=0.5),
        finding="inside" if answer == "between" else "edge",
        answer=answer,
        notes=("tested", "tie") if (scores == scores[best]).sum() > 1 else ("tested",),
        facts=facts,
        settings=settings,
        best=best,
        best_truth=truth,
    )


def loops(settings: Settings) -> Result:
    (rows, fresh), grid = sparse_problem(settings.rows, settings.seed), c_grid(settings.candidates)
    rounds = nested_cv(l1_models, rows, grid, KFold(settings.outer), KFold(settings.inner))
    table = pd.DataFrame(
        {
            "round": range(1, len(rounds) + 1),
            "lambda": [1 / grid[one.search.winner] for one in rounds],
            "validation": [one.search.means.max() for one in rounds],
            "test": [one.score for one in rounds],
            "truth": [accuracy(one.model, fresh)[0] for one in rounds],
            "baseline": 0.5,
        }
    )
    answer = "agree" if table["lambda"].nunique() == 1 else "differ"
    fits = nested_fits(settings.outer, settings.inner, len(grid))
    means = table.mean()
    facts = percentages(claimed=means.validation, nested=means.test, truth=means.truth)
    facts |= {"winners": ", ".join(map(short_number, table["lambda"])), "fits": fits}
    facts["optimism"] = f"{100 * (means.validation - means.truth):+z.1f}".replace("-", "−")
    return Result(
        table=table,
        finding=answer,
        answer=answer if answer == "agree" else ("two", "more")[table["lambda"].nunique() > 2],
        notes=("estimate", "cost"),
        facts=facts,
        settings=settings,
        entrants=table,
        rounds=rounds,
    )


def keep(settings: Settings) -> Result:
    (rows, fresh), grid = sparse_problem(settings.rows, settings.seed), c_grid(settings.candidates)
    nested = loops(settings)
    search, path = grid_search(l1_models, rows, grid, KFold(settings.inner)), l1_path(rows, grid)
    right = labels_of(path)(fresh.data) == fresh.target
    best, truths = search.winner, right.mean(axis=1)
    table = pd.DataFrame({"C": grid, "lambda": 1 / grid, "kept": grid == grid[best]})
    table = table.assign(validation=search.means, truth=truths, nested=nested.table.test.mean())

    top = int(nested.table.test.argmax())
    rival = nested.rounds[top].model(fresh.data)[0] == fresh.target
    answer = "same"
    if clearly_above(rival, right[best], SMALLEST_CLEAR_LEAD):
        answer = "better"
    elif clearly_above(right[best], rival, SMALLEST_CLEAR_LEAD):
        answer = "worse"
    facts = nested.facts | percentages(claimed=search.means[best], truth=truths[best])
    facts |= percentages(top_test=nested.table.test[top], top_truth=rival.mean())
    facts |= {"best": short_number(1 / grid[best]), "best_c": grid[best], "top": top + 1}
    facts["more_fits"] = search.scores.size + 1
    return replace(
        nested,
        table=table.assign(baseline=0.5),
        finding="lucky" if answer == "better" else "no_better",
        answer=answer,
        notes=("report",),
        facts=facts,
        weights=path.weights,
        best=best,
        best_truth=truths[best],
    )


def run(settings: Settings) -> Result:
    step = {"winner": winner, "holdout": holdout, "loops": loops, "keep": keep}[settings.part]
    # On tables this small, checking the input costs a good part of each fit.
    with config_context(assume_finite=True, skip_parameter_validation=True):
        result = step(settings)
    return replace(result, facts=result.facts | {"fresh_rows": TUNING_FRESH_ROWS})
