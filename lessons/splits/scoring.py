"""The recipe's model and scores, without the checks that scikit-learn repeats in every round."""

import numpy as np
from sklearn.neighbors import KDTree

from lessons.splits.recipe import NEIGHBOURS
from overfitlab.science.datasets import Rows


def combine(targets: np.ndarray) -> np.ndarray:
    """Along the last axis: the mean of numbers, or the commonest class (the first, in a tie)."""
    if targets.dtype.kind == "f":
        return targets.mean(axis=-1)
    return (targets[..., None] == np.arange(targets.max() + 1)).sum(axis=-2).argmax(axis=-1)


def predict(train: Rows, data: np.ndarray) -> np.ndarray:
    # The estimator's own search tree and leaf size, so that equally near rows rank the same way.
    nearest = KDTree(train.data, leaf_size=30).query(data, NEIGHBOURS, return_distance=False)
    return combine(train.target[nearest])


def score(metric: str, target: np.ndarray, predicted: np.ndarray) -> float:
    if metric == "RMSE":
        return float(np.sqrt(np.mean((target - predicted) ** 2)))
    right = target == predicted
    if metric == "balanced accuracy":
        return float(np.mean([right[target == label].mean() for label in np.unique(target)]))
    return float(right.mean())
