"""Whether a classifier is as sure as it should be. The last axis always runs over rows."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from overfitlab.science.metrics import row_log_loss

# scikit-learn's `log_loss` never lets a probability get closer to 0 than machine precision.
LARGEST_LOSS = -np.log(np.finfo(float).eps)


class Verdicts(NamedTuple):
    """How each row's prediction turned out."""

    right: np.ndarray
    loss: np.ndarray
    confidence: np.ndarray  # the probability given to the class that was predicted


def verdicts(target: np.ndarray, logits: np.ndarray) -> Verdicts:
    loss = np.minimum(row_log_loss(target, logits), LARGEST_LOSS)
    return Verdicts((logits > 0) == target, loss, expit(np.abs(logits)))


class Reliability(NamedTuple):
    """One entry for each equal bin of probability. An empty bin's averages are NaN."""

    said: np.ndarray  # the average probability given to class 1
    happened: np.ndarray  # the share of rows that were class 1
    rows: np.ndarray


def reliability(target: np.ndarray, logits: np.ndarray, bins: int = 10) -> Reliability:
    chances = expit(logits)
    place = np.minimum((chances * bins).astype(int), bins - 1)
    rows = np.bincount(place, minlength=bins)
    divisor = np.where(rows > 0, rows, np.nan)
    said, happened = (np.bincount(place, values, bins) / divisor for values in (chances, target))
    return Reliability(said, happened, rows)
