"""Is one model really better than another? Intervals from scores on the same folds."""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit


class Interval(NamedTuple):
    mean: float
    margin: float

    @property
    def low(self) -> float:
        return self.mean - self.margin

    @property
    def high(self) -> float:
        return self.mean + self.margin

    @property
    def clear(self) -> bool:
        """Whether zero is ruled out."""
        return abs(self.mean) > self.margin


def corrected_interval(
    differences: np.ndarray, holdout_ratio: float, level: float = 0.95
) -> Interval:
    """Nadeau and Bengio's interval for a mean difference, from one difference per fold.

    `holdout_ratio` is a fold's holdout rows over its training rows: 1 / (k - 1) for k folds.
    It allows for the rows that the folds share, and repeating the folds does not shrink it.
    A ratio of 0 gives the ordinary t interval, which is too narrow for cross-validation.
    """
    differences = np.ravel(differences)
    count = len(differences)
    if count < 2:
        raise ValueError("an interval needs at least two folds")
    variance = (1 / count + holdout_ratio) * differences.var(ddof=1)
    t = stdtrit(count - 1, (1 + level) / 2)  # The quantile of Student's t.
    return Interval(float(differences.mean()), float(t * np.sqrt(variance)))
