"""Least squares on many sets of columns. Needs more rows than columns, and no collinear ones."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_triangular

from overfitlab.science.datasets import Rows
from overfitlab.science.linear import LinearPath
from overfitlab.science.metrics import row_r2


def growing_fits(train: Rows, order: np.ndarray) -> LinearPath:
    """Model k is fitted to the columns `order[:k]`, from none to all."""
    centre, mean = train.data.mean(axis=0), train.target.mean()
    # The QR factors of the first k columns are the first k of the whole table's: factor once.
    q, r = np.linalg.qr((train.data - centre)[:, order])
    parts = (q.T @ (train.target - mean))[:, None]
    weights = np.zeros((len(order) + 1, len(centre)))
    weights[1:, order] = solve_triangular(r, np.triu(np.tile(parts, len(order)))).T
    return LinearPath(weights, np.full(len(weights), mean), centre)


@dataclass(frozen=True)
class Search:
    order: np.ndarray  # the model with k columns holds `order[:k]`
    trials: np.ndarray  # [k, column]: validation R squared with it added or removed, else NaN


def stepwise(train: Rows, validation: Rows, forward: bool) -> Search:
    """Add, or remove, whichever column leaves the best validation score, until none is left."""
    centre, mean = train.data.mean(axis=0), train.target.mean()
    data, unseen = train.data - centre, validation.data - centre
    gram, moments = data.T @ data, data.T @ (train.target - mean)
    columns = len(centre)
    used, moves = np.full(columns, not forward), []
    trials = np.full((columns + 1, columns), np.nan)
    for _ in range(columns):
        (candidates,) = np.nonzero(used != forward)
        sets = used ^ np.eye(columns, dtype=bool)[candidates]
        # Solve every candidate at once. A column that is left out gets the equation weight = 0.
        equations = np.where(sets[:, :, None] & sets[:, None, :], gram, np.eye(columns))
        weights = np.linalg.solve(equations, (moments * sets)[..., None])[..., 0]
        scores = row_r2(validation.target, weights @ unseen.T + mean).mean(axis=1)
        trials[used.sum(), candidates] = scores
        moves.append(candidates[scores.argmax()])
        used[moves[-1]] = forward
    return Search(np.array(moves if forward else moves[::-1]), trials)
