"""Scores for many models at once. The last axis always runs over rows."""

import numpy as np
from scipy.stats import rankdata


def auc(target: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Area under the ROC curve: how often a positive row outranks a negative one."""
    positive = np.asarray(target) == 1
    hits, misses = positive.sum(), (~positive).sum()
    rank_sum = rankdata(scores, axis=-1)[..., positive].sum(axis=-1)
    return (rank_sum - hits * (hits + 1) / 2) / (hits * misses)


def row_log_loss(target: np.ndarray, logits: np.ndarray) -> np.ndarray:
    """Each row's log loss, from the log-odds of class 1. Its mean is the model's log loss."""
    return np.logaddexp(0, np.where(np.asarray(target) == 1, -logits, logits))


def row_r2(target: np.ndarray, predicted: np.ndarray, variance: float | None = None) -> np.ndarray:
    """Each row's share of R squared. Its mean is the model's R squared."""
    return 1 - (target - predicted) ** 2 / (np.var(target) if variance is None else variance)


def standard_error(row_scores: np.ndarray) -> np.ndarray:
    """How far the mean of these rows' scores would typically move on another sample."""
    return np.std(row_scores, axis=-1, ddof=1) / np.sqrt(row_scores.shape[-1])


def clearly_above(first: np.ndarray, second: np.ndarray, margin: float = 0.0) -> bool:
    """Whether the first model outscores the second by `margin` and by two standard errors.

    Both were scored on the same rows, so the rows are paired: that cancels most of the luck.
    """
    difference = np.asarray(first, dtype=float) - second
    return bool(difference.mean() > max(margin, 2 * standard_error(difference)))
