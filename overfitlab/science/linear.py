"""Penalised linear models, fitted along a path from a strong penalty to a weak one."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from scipy.optimize import nnls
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
    data, scaling = train.data, []
    if scale:
        scaler = StandardScaler()
        data, scaling = scaler.fit_transform(data), [scaler.mean_, scaler.scale_]
    # Each L2 fit starts from the last one's weights. The L1 solver always starts from zero.
    model = penalised_logistic(penalty, 1.0).set_params(warm_start=True)
    weights, intercepts = [], []
    for c in tracked(c_values, *progress):
        model.C = c
        model.fit(data, train.target)
        weights.append(model.coef_[0].copy())
        intercepts.append(model.intercept_[0])
    return LinearPath(np.array(weights), np.array(intercepts), *scaling)


def _centred(train: Rows, scale: bool) -> tuple[Rows, np.ndarray, np.ndarray]:
    """The rows with their means taken off, then each column's centre and spread."""
    data = np.asarray(train.data, dtype=float)
    scaler = StandardScaler(with_std=scale).fit(data)
    # A constant column's mean may be off by a rounding error, which must not look like a signal.
    centred = np.where(np.ptp(data, axis=0) > 0, scaler.transform(data), 0.0)
    spread = scaler.scale_ if scale else np.ones(data.shape[1])
    target = np.asarray(train.target, dtype=float)
    return Rows(centred, (target - target.mean()) * (np.ptp(target) > 0)), scaler.mean_, spread


def ridge_path(train: Rows, lambdas: Collection[float], scale: bool = True) -> LinearPath:
    """Minimise (squared misses + lambda * squared weights) / 2, as `Ridge(alpha=lambda)` does.

    Columns may be constant, collinear or more numerous than the rows.
    """
    (data, target), centre, spread = _centred(train, scale)
    # The penalty only shrinks each singular direction, so one SVD serves every lambda.
    left, sizes, right = np.linalg.svd(data, full_matrices=False)
    kept = sizes > sizes[0] * max(data.shape) * np.finfo(float).eps
    shrunk = sizes[kept] / (sizes[kept] ** 2 + np.array(list(lambdas))[:, None])
    weights = (shrunk * (target @ left[:, kept])) @ right[kept] * data.any(axis=0)
    return LinearPath(weights, np.full(len(weights), np.mean(train.target)), centre, spread)


def lasso_path(
    train: Rows,
    lambdas: Collection[float],
    scale: bool = True,
    progress: tuple[float, float] = (0.0, 1.0),
) -> LinearPath:
    """Minimise squared misses / 2 + lambda * weights' sizes, as `Lasso(alpha=lambda / rows)` does.

    Columns may be constant, collinear or more numerous than the rows. Lambda must be above 0.
    """
    (data, target), centre, spread = _centred(train, scale)
    # Coordinate descent crawls on collinear columns, and LARS can lose its way. But the lasso's
    # dual asks for the shortest vector within some bounds, which non-negative least squares finds
    # exactly (Lawson and Hanson's least distance programming), with one unknown for each sign.
    size = float(np.linalg.norm(target)) or 1.0
    compact = np.asarray(np.linalg.qr(data, mode="r"))  # The same inner products, in fewer rows.
    signed, pulls = np.c_[compact, -compact], target @ data
    goal = np.r_[np.zeros(len(signed)), 1.0]
    # Copies of a column tie. Later columns cost a hair more, so that the first wins every time.
    prices = np.tile(np.linspace(1, 1 + 1e-9, len(pulls)), 2)
    weights = []
    for strength in tracked(lambdas, *progress):
        bounds = (np.r_[pulls, -pulls] - strength * prices) / size
        parts, _ = nnls(np.vstack([signed, bounds]), goal, maxiter=50 * len(bounds))
        positive, negative = np.split(parts * size / (1 - bounds @ parts), 2)
        weights.append(positive - negative)
    intercepts = np.full(len(weights), np.mean(train.target))
    return LinearPath(np.array(weights), intercepts, centre, spread)
