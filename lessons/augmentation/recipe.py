"""Augmentation in plain scikit-learn: one fit for each number of copies."""

import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from overfitlab.science.augmenting import FLIPS, SHIFTS, augment, placed_digits
from overfitlab.science.datasets import Rows


def flexible_model() -> SVC:
    return SVC(C=10, gamma=0.15)


def linear_model() -> LogisticRegression:
    # With a tight tolerance the answer does not depend on where the solver started.
    return LogisticRegression(solver="newton-cg", tol=1e-10)


def sweep(model: BaseEstimator, changes: list[str], train: Rows, test: Rows) -> pd.DataFrame:
    baseline = DummyClassifier().fit(*train).score(*test)
    table = []
    for copies in range(len(changes) + 1):
        # Copy after the split, and only training rows: no test digit may have a twin in training.
        enlarged = augment(train, changes[:copies])
        model.fit(*enlarged)
        scores = {"training": model.score(*enlarged), "test": model.score(*test)}
        table.append({"copies": copies, **scores, "baseline": baseline})
    return pd.DataFrame(table)


def shifts(rows: int, centred: bool, seed: int) -> pd.DataFrame:
    return sweep(flexible_model(), list(SHIFTS), *placed_digits(rows, not centred, seed))


def flips(rows: int, seed: int) -> pd.DataFrame:
    return sweep(flexible_model(), list(FLIPS), *placed_digits(rows, False, seed))


def linear(rows: int, off_centre: bool, seed: int) -> pd.DataFrame:
    return sweep(linear_model(), list(SHIFTS), *placed_digits(rows, off_centre, seed))
