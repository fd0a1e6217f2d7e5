"""The lesson's two families of candidates, each fitted many at a time."""

import numpy as np

from overfitlab.science.datasets import Rows
from overfitlab.science.linear import LinearPath, logistic_path
from overfitlab.science.nesting import Models


def labels_of(path: LinearPath) -> Models:
    return lambda data: path.scores(data) > 0


def centroids(train: Rows, candidates: np.ndarray) -> Models:
    """A nearest-centroid model for each set of columns.

    Being nearer to one of two centres is being on one side of the plane halfway between them.
    """
    low, high = (train.data[train.target == label].mean(axis=0) for label in (0, 1))
    weights = np.zeros((len(candidates), len(low)))
    np.put_along_axis(weights, candidates, (high - low)[candidates], axis=1)
    return labels_of(LinearPath(weights, -weights @ (low + high) / 2))


def l1_path(train: Rows, c_values: np.ndarray) -> LinearPath:
    """Fit each C, except those so small that L1 is sure to leave every weight at zero."""
    # A weight leaves zero only when the loss pulls on it harder than lambda. liblinear charges
    # for the intercept too, so that counts as one more column.
    misses = train.target - 0.5
    hardest_pull = np.abs(np.r_[misses @ train.data, misses.sum()]).max()
    moves = hardest_pull > 1 / c_values
    weights, intercepts = np.zeros((len(c_values), train.data.shape[1])), np.zeros(len(c_values))
    if moves.any():
        path = logistic_path(train, "L1", c_values[moves], scale=False)  # One scale already.
        weights[moves], intercepts[moves] = path.weights, path.intercepts
    return LinearPath(weights, intercepts)


def l1_models(train: Rows, c_values: np.ndarray) -> Models:
    return labels_of(l1_path(train, c_values))
