"""Penalised linear models, fitted along a path from a strong penalty to a weak one."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from overfitlab.science.datasets import Rows
from overfitlab.science.progress import tracked

# A weight this small is a zero with rounding error on it.
ZERO_WEIGHT = 1e-10


def penalised_logistic(penalty: str, c: float) -> LogisticRegression:
    """Logistic regression with an "L1" or "L2" penalty. A smaller C is a stronger penalty."""
    if penalty == "L1":
        return LogisticRegression(
            C=c, l1_ratio=1, solver="liblinear", max_iter=5000, random_state=0
        )
    # With a tight tolerance the answer does not depend on where the solver started.
    return LogisticRegression(C=c, l1_ratio=0, tol=1e-9, max_iter=5000)


@dataclass(frozen=True)
class LinearPath:
    """One linear model for each strength of penalty."""

    weights: np.ndarray  # [model, column], for the columns as the model saw them
    intercepts: np.ndarray
    centre: np.ndarray | float = 0.0  # the scaling that was learnt from the training rows
    spread: np.ndarray | float = 1.0

    @property
    def used(self) -> np.ndarray:
        """[model, column]: whether the column has any say in the prediction."""
        return np.abs(self.weights) > ZERO_WEIGHT

    def scores(self, data: np.ndarray) -> np.ndarray:
        """[model, row] weighted sums of unscaled rows; for a logistic model, the log-odds."""
        # Scaling the weights comes to the same as scaling the rows, and there are far fewer.
        weights = self.weights / self.spread
        offsets = self.intercepts - (weights * self.centre).sum(axis=1)
        return weights @ data.T + offsets[:, None]


def logistic_path(
    train: Rows,
    penalty: str,
    c_values: Collection[float],
    scale: bool = True,
    progress: tuple[float, float] = (0.0, 1.0),
) -> LinearPath:
    """Fit two classes at each C, smallest first. `progress` is this path's share of the job."""
    scaler = StandardScaler().fit(train.data)
    data = scaler.transform(train.data) if scale else train.data
    # Each L2 fit starts from the last one's weights. The L1 solver always starts from zero.
    model = penalised_logistic(penalty, 1.0).set_params(warm_start=True)
    weights, intercepts = [], []
    for c in tracked(c_values, *progress):
        model.C = c
        model.fit(data, train.target)
        weights.append(model.coef_[0].copy())
        intercepts.append(model.intercept_[0])
    scaling = (scaler.mean_, scaler.scale_) if scale else ()
    return LinearPath(np.array(weights), np.array(intercepts), *scaling)
