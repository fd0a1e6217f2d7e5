"""Reads a fitting graph: where its best point is, and whether its slopes are more than luck."""

from dataclasses import dataclass

import numpy as np

from overfitlab.science.metrics import clearly_above, standard_error

SMALLEST_CLEAR_CHANGE = 0.02


@dataclass(frozen=True)
class Peak:
    best: int
    rises: bool  # the best model clearly beats the simplest
    falls: bool  # the best model clearly beats the most complex
    first: int  # the sweet spot's ends
    last: int

    @property
    def shape(self) -> str:
        if self.rises:
            return "clear_peak" if self.falls else "plateau"
        return "only_falls" if self.falls else "no_difference"

    def zone(self, position: int) -> str:
        if position < self.first:
            return "underfit"
        return "overfit" if position > self.last else "about_right"


def find_peak(row_scores: np.ndarray) -> Peak:
    """`row_scores[model, row]` holds held-out scores, simplest model first; higher is better."""
    scores = row_scores.mean(axis=1)
    best = int(scores.argmax())
    rises = clearly_above(row_scores[best], row_scores[0], SMALLEST_CLEAR_CHANGE)
    falls = clearly_above(row_scores[best], row_scores[-1], SMALLEST_CLEAR_CHANGE)
    (near,) = np.nonzero(scores >= scores[best] - standard_error(row_scores[best]))
    # Without a clear slope there is no zone on that side; with one, it holds at least the end.
    end = len(scores) - 1
    first = max(int(near[0]), 1) if rises else 0
    last = min(int(near[-1]), end - 1) if falls else end
    return Peak(best, rises, falls, first, last)
