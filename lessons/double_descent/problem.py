"""A straight-line pattern with noise, and the random columns through which the model sees it."""

from typing import NamedTuple

import numpy as np

from overfitlab.science.datasets import Rows

MOST_COLUMNS = 1000


class Problem(NamedTuple):
    parts: dict[str, Rows]
    slopes: np.ndarray  # the true pattern is `data @ slopes`
    mixes: np.ndarray  # as [input, random column]

    def random_columns(self, data: np.ndarray, count: int) -> np.ndarray:
        """Random mixes of the inputs, cut off at zero: "random ReLU features"."""
        return np.maximum(data @ self.mixes[:, :count], 0)


def linear_problem(rows: int, inputs: int, noise: float, seed: int) -> Problem:
    rng = np.random.default_rng(seed)
    slopes = rng.normal(size=inputs)
    slopes /= np.linalg.norm(slopes)
    mixes = rng.normal(size=(inputs, MOST_COLUMNS)) / np.sqrt(inputs)
    parts = {}
    # Training rows come last, so that their number changes nothing else.
    for name, count in {"holdout": 500, "truth": 4000, "training": rows}.items():
        draws = rng.normal(size=(count, inputs + 1))
        parts[name] = Rows(draws[:, 1:], draws[:, 1:] @ slopes + noise * draws[:, 0])
    return Problem(parts, slopes, mixes)


def column_counts(rows: int) -> np.ndarray:
    """Even steps on a log scale, and finer ones around as many columns as rows."""
    near = rows * np.array([0.8, 0.9, 0.95, 0.98, 1, 1.02, 1.05, 1.1, 1.25])
    return np.unique(np.r_[np.geomspace(2, MOST_COLUMNS, 30), near].round().astype(int))
