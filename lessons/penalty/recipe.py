"""Penalised linear models in plain scikit-learn: one fit for each lambda."""

import numpy as np
import pandas as pd
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Lasso, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from overfitlab.science.linear import penalised_logistic
from overfitlab.science.penalty_data import quadratic_diabetes, two_clouds, two_columns

# Each runs from a strong penalty to a weak one.
SHAPE_LAMBDAS = np.logspace(2, 0, 41)
PATH_LAMBDAS = {"ridge": np.logspace(4, -2, 37), "lasso": np.logspace(2, -2, 33)}
MARGIN_LAMBDAS = np.logspace(2, -2, 25)


def regression(kind: str, strength: float, rows: int) -> Ridge | Lasso:
    if kind == "ridge":
        return Ridge(alpha=strength)
    # Lasso averages its loss over the rows, where Ridge adds it up.
    return Lasso(alpha=strength / rows, precompute=True, tol=1e-11, max_iter=10_000_000)


def linear_svm(strength: float) -> SVC:
    return SVC(kernel="linear", C=1 / strength, tol=1e-6)


def shapes(second_weight: float, correlation: float, seed: int) -> pd.DataFrame:
    train = two_columns(second_weight, correlation, seed)
    table = []
    for strength in SHAPE_LAMBDAS:
        row = {"lambda": strength}
        for kind in ("ridge", "lasso"):
            model = regression(kind, strength, len(train.target)).fit(*train)
            row[f"{kind}_a"], row[f"{kind}_b"] = model.coef_
        table.append(row)
    return pd.DataFrame(table)


def paths(kind: str, rows: int, seed: int) -> pd.DataFrame:
    parts = quadratic_diabetes(rows, seed)
    train, validation = parts["training"], parts["validation"]
    baseline = DummyRegressor().fit(*train).score(*validation)
    table = []
    for strength in PATH_LAMBDAS[kind]:
        model = make_pipeline(StandardScaler(), regression(kind, strength, rows)).fit(*train)
        scores = {"training": model.score(*train), "validation": model.score(*validation)}
        table.append({"lambda": strength, **scores, "baseline": baseline})
    return pd.DataFrame(table)


def margin(distance: float, seed: int) -> pd.DataFrame:
    parts = two_clouds(distance, seed)
    table = []
    for loss in ("hinge", "logistic"):
        for strength in MARGIN_LAMBDAS:
            hinge = loss == "hinge"
            model = linear_svm(strength) if hinge else penalised_logistic("L2", 1 / strength)
            model.fit(*parts["training"])
            scores = {role: model.score(*rows) for role, rows in parts.items()}
            # The classes are equally common, so any one answer is right half of the time.
            table.append({"loss": loss, "lambda": strength, **scores, "baseline": 0.5})
    return pd.DataFrame(table)
