"""Fit along a range of penalties: two weights, 65 weights, and two losses for two classes."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from lessons.penalty.recipe import MARGIN_LAMBDAS, PATH_LAMBDAS, SHAPE_LAMBDAS, linear_svm
from overfitlab.drawing.penalties import short_number
from overfitlab.result import BaseResult
from overfitlab.science.datasets import Rows
from overfitlab.science.diagnosis import SMALLEST_CLEAR_CHANGE, Peak, find_peak
from overfitlab.science.linear import LinearPath, lasso_path, logistic_path, ridge_path
from overfitlab.science.metrics import clearly_above, row_r2
from overfitlab.science.penalty_data import quadratic_diabetes, two_clouds, two_columns
from overfitlab.settings import BaseSettings, setting

HEADLINE = {"corner", "clear_peak", "level"}
SHAPES, PATHS, MARGIN = ({"part": (part,)} for part in ("shapes", "paths", "margin"))
ON_THE_EDGE = 1.002  # A score of 1, give or take the SVM solver's rounding.


class Settings(BaseSettings):
    STEPS = "part"

    part: Literal["shapes", "paths", "margin"] = setting(
        "shapes",
        "Step",
        choices={
            "shapes": "1. Two weights",
            "paths": "2. Real patients",
            "margin": "3. The margin",
        },
    )
    second_weight: float = setting(
        0.4, "True weight of B", bounds=(0.0, 1.2), step=0.1, help="A's is 1.2.", only_if=SHAPES
    )
    correlation: float = setting(
        0.4, "Correlation of A and B", bounds=(-0.8, 0.8), step=0.2, only_if=SHAPES
    )
    kind: Literal["ridge", "lasso"] = setting(
        "ridge", "Penalty", choices={"ridge": "Ridge (L2)", "lasso": "Lasso (L1)"}, only_if=PATHS
    )
    rows: int = setting(100, "Training rows", stops=(80, 100, 150, 200, 300), only_if=PATHS)
    distance: float = setting(
        2.5, "Distance between the classes", bounds=(1.0, 5.0), step=0.5, only_if=MARGIN
    )


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    settings: Settings
    train: Rows
    fits: dict[str, LinearPath]
    peak: Peak | None = None


def signed(number: float) -> str:
    return f"{number:z.2f}".replace("-", "−")


def run(settings: Settings) -> Result:
    return {"shapes": shapes, "paths": paths, "margin": margin}[settings.part](settings)


def shapes(settings: Settings) -> Result:
    train = two_columns(settings.second_weight, settings.correlation, settings.seed)
    fits = {
        "ridge": ridge_path(train, SHAPE_LAMBDAS, scale=False),
        "lasso": lasso_path(train, SHAPE_LAMBDAS, scale=False),
    }
    table = pd.DataFrame({"lambda": SHAPE_LAMBDAS})
    for kind, fit in fits.items():
        table[[f"{kind}_a", f"{kind}_b"]] = fit.weights
    used = fits["lasso"].used
    (corners,) = np.nonzero(used.sum(axis=1) == 1)
    at = int(corners[-1]) if len(corners) else 0
    zeroed = int(used[at].argmin())
    zeros = (not used.all(), not fits["ridge"].used.all())
    return Result(
        table=table,
        finding="corner" if len(corners) else "no_corner",
        answer=("neither", "l1", "l2", "both")[zeros[0] + 2 * zeros[1]],
        notes=("truth",),
        facts={
            "corner_c": 1 / SHAPE_LAMBDAS[at],
            "corner_lambda": short_number(SHAPE_LAMBDAS[at]),
            "zeroed": "AB"[zeroed],
            "other": signed(fits["lasso"].weights[at, 1 - zeroed]),
            "ridge_zeroed": short_number(fits["ridge"].weights[at, zeroed]).replace("-", "−"),
        },
        settings=settings,
        train=train,
        fits=fits,
    )


def paths(settings: Settings) -> Result:
    parts = quadratic_diabetes(settings.rows, settings.seed)
    train, validation = parts["training"], parts["validation"]
    lambdas = PATH_LAMBDAS[settings.kind]
    fit = ridge_path(train, lambdas) if settings.kind == "ridge" else lasso_path(train, lambdas)
    by_row = {role: row_r2(rows.target, fit.scores(rows.data)) for role, rows in parts.items()}
    table = pd.DataFrame(
        {"lambda": lambdas} | {r: by_row[r].mean(axis=1) for r in ("training", "validation")}
    ).assign(baseline=row_r2(validation.target, train.target.mean()).mean())
    peak = find_peak(by_row["validation"])
    facts: dict[str, Any] = {"test_rows": len(parts["test"].target)}
    for place, row in {"strong": 0, "best": peak.best, "weak": -1}.items():
        facts |= {f"{place}_{role}": signed(s[row].mean()) for role, s in by_row.items()}
        facts |= {f"{place}_lambda": short_number(lambdas[row]), f"{place}_c": 1 / lambdas[row]}
        facts[f"{place}_used"] = int(fit.used[row].sum())
    return Result(
        table=table,
        finding=peak.shape,
        answer=peak.shape,
        notes=("test", "diabetes"),
        facts=facts,
        settings=settings,
        train=train,
        fits={settings.kind: fit},
        peak=peak,
    )


def own_class_scores(fit: LinearPath, rows: Rows) -> np.ndarray:
    """[model, row]: positive on the right side of the boundary, and larger further from it."""
    return fit.scores(rows.data) * (2 * rows.target - 1)


def support_vectors(svm: LinearPath, train: Rows) -> np.ndarray:
    """[model, row]: whether the row fails to clear the margin."""
    return own_class_scores(svm, train) < ON_THE_EDGE


def margin_widths(svm: LinearPath) -> np.ndarray:
    return 2 / np.linalg.norm(svm.weights, axis=1)


def margin(settings: Settings) -> Result:
    parts = two_clouds(settings.distance, settings.seed)
    train = parts["training"]
    svms = [linear_svm(strength).fit(*train) for strength in MARGIN_LAMBDAS]
    svm = LinearPath(np.vstack([m.coef_ for m in svms]), np.hstack([m.intercept_ for m in svms]))
    fits = {"hinge": svm, "logistic": logistic_path(train, "L2", 1 / MARGIN_LAMBDAS, scale=False)}
    tables, chosen = [], {}
    facts: dict[str, Any] = {}
    for loss, fit in fits.items():
        right = {role: own_class_scores(fit, rows) > 0 for role, rows in parts.items()}
        scores = {role: hits.mean(axis=1) for role, hits in right.items()}
        tables.append(pd.DataFrame({"loss": loss, "lambda": MARGIN_LAMBDAS, **scores}))
        best = int(scores["validation"].argmax())
        chosen[loss] = right["validation"][best]
        facts |= {f"{loss}_{role}": float(values[best]) for role, values in scores.items()}
        facts[f"{loss}_lambda"] = short_number(MARGIN_LAMBDAS[best])

    finding = "level"
    for winner, loser in (("hinge", "logistic"), ("logistic", "hinge")):
        if clearly_above(chosen[winner], chosen[loser], SMALLEST_CLEAR_CHANGE):
            finding = winner
    supports = support_vectors(svm, train).sum(axis=1)
    for place, row in {"strong": 0, "weak": -1}.items():
        facts[f"{place}_width"] = float(margin_widths(svm)[row])
        facts[f"{place}_supports"] = int(supports[row])
    return Result(
        table=pd.concat(tables, ignore_index=True).assign(baseline=0.5),
        finding=finding,
        answer=finding,
        notes=("widths", "truth"),
        facts=facts,
        settings=settings,
        train=train,
        fits=fits,
    )
