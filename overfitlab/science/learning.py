"""Learning curves: which rows to train on at each size, and what the curve's end says."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from overfitlab.science.metrics import standard_error

SMALLEST_GAIN = 0.01  # A doubling that buys less than this is not worth calling a climb.
LARGEST_FLAT = 0.02  # A curve is flat only if a gain this large is ruled out.
WIDE_GAP = 0.04

Verdict = Literal["climbing", "met", "stalled", "unclear"]


def doublings(most: int, fewest: int = 10) -> np.ndarray:
    """Training sizes up to `most`, each twice the one before, and none below `fewest`."""
    halvings = max(most // fewest, 1).bit_length()
    return most // 2 ** np.arange(halvings)[::-1]


def stratified_order(target: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Shuffled row numbers, of which the first n keep the classes' shares, for every n.

    So `order[:n]` are nested subsets: a larger one only adds rows. Every class comes up once
    before any comes up twice. For a numeric target, pass its quantile bins.
    """
    shuffled = rng.permutation(len(target))
    labels = np.asarray(target)[shuffled]
    place = np.empty(len(labels))
    for label in np.unique(labels):
        own = labels == label
        place[own] = np.arange(own.sum()) / own.sum()  # Spread each class evenly along the queue.
    return shuffled[np.argsort(place, kind="stable")]


@dataclass(frozen=True)
class Reading:
    """A learning curve at its largest size."""

    earlier: int  # the position of the size nearest to half as many rows
    gain: float  # holdout score now, minus holdout score then
    margin: float  # two standard errors of the gain
    gap: float  # training score minus holdout score

    @property
    def verdict(self) -> Verdict:
        """Flat with a small gap is `met`, and with a wide one `stalled`.

        Neither says whether the score is good. That takes another model, or a known ceiling.
        """
        if self.gain > max(SMALLEST_GAIN, self.margin):
            return "climbing"
        if abs(self.gain) + self.margin > LARGEST_FLAT:
            return "unclear"
        return "stalled" if self.gap > WIDE_GAP else "met"


def read_curve(
    sizes: np.ndarray,
    training: np.ndarray,
    row_scores: np.ndarray,
    repeats: np.ndarray | None = None,
) -> Reading:
    """Diagnose a curve of two or more rising sizes. Higher scores are better.

    `training[size]` is the training score and `row_scores[size, row]` the score on each holdout
    row. Each row appears once: join different folds side by side, and average repeats of a row.
    `repeats[size, repeat]`, the holdout score of each draw or fold, widens the margin where they
    disagree: with few training rows, their luck outweighs the luck of the holdout rows.
    """
    if len(sizes) < 2:
        raise ValueError("a learning curve needs at least two sizes")
    sizes, row_scores = np.asarray(sizes), np.asarray(row_scores, dtype=float)
    earlier = int(np.abs(np.log(2 * sizes[:-1] / sizes[-1])).argmin())
    change = row_scores[-1] - row_scores[earlier]
    error = standard_error(change)
    if repeats is not None and repeats.shape[1] > 1:
        error = max(error, standard_error(repeats[-1] - repeats[earlier]))
    gap = np.asarray(training)[-1] - row_scores[-1].mean()
    return Reading(earlier, float(change.mean()), float(2 * error), float(gap))
