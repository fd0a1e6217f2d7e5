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
    return logistic_path(train, "L1", c_values, scale=False)  # The columns share one scale.


def l1_models(train: Rows, c_values: np.ndarray) -> Models:
    return labels_of(l1_path(train, c_values))
