"""Support vector machines on longer and longer prefixes of one table, sharing their kernel."""

from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.base import clone
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from overfitlab.science.datasets import Rows


def prefix_predictions(
    model: SVC, train: Rows, sizes: Sequence[int], others: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each size, fit to that many first rows; yield the predictions for them and for `others`.

    `model` has an RBF kernel with a number for gamma, and the rows have three classes or more.
    """
    within = rbf_kernel(train.data, gamma=model.gamma)
    across = rbf_kernel(train.data, others, gamma=model.gamma)
    for size in sizes:
        own = within[:size, :size]
        fitted = clone(model).set_params(kernel="precomputed").fit(own, train.target[:size])
        yield _vote(fitted, own), _vote(fitted, across)


def _vote(model: SVC, kernel: np.ndarray) -> np.ndarray:
    """`SVC.predict` from `kernel[training row, row]`, in matrix products instead of row by row."""
    classes = len(model.classes_)
    own = np.split(np.arange(len(model.support_)), np.cumsum(model.n_support_)[:-1])
    # pull[a][k] is what class a's support vectors add to its contest with its k-th rival.
    pull = [model.dual_coef_[:, rows] @ kernel[model.support_[rows]] for rows in own]
    wins = np.zeros((classes, kernel.shape[1]), dtype=int)
    for a, b, intercept in zip(*np.triu_indices(classes, 1), model.intercept_, strict=True):
        first_wins = pull[a][b - 1] + pull[b][a] + intercept > 0
        wins[a] += first_wins
        wins[b] += ~first_wins
    return model.classes_[wins.argmax(axis=0)]
