"""Simulated and real tables. Exported scripts carry a copy of whichever generators they use."""

from typing import NamedTuple

import numpy as np
from sklearn.datasets import load_breast_cancer, load_diabetes, make_classification

# Rows in the fresh sample behind a truth line: an accuracy is then known to about 0.3 points.
FRESH_ROWS = 20_000


class Rows(NamedTuple):
    data: np.ndarray
    target: np.ndarray

    def part(self, rows: int | slice | np.ndarray) -> "Rows":
        return Rows(self.data[rows], self.target[rows])


def flip_labels(target: np.ndarray, share: float, rng: np.random.Generator) -> np.ndarray:
    """Flip each 0/1 label with this probability. (scikit-learn's `flip_y` flips half as many.)"""
    return np.where(rng.random(len(target)) < share, 1 - target, target)


def wave_boundary(x: np.ndarray) -> np.ndarray:
    return 0.5 + 0.3 * np.sin(3 * np.pi * x)


def wave(rows: int, noise: float, seed: int) -> Rows:
    """Two columns. A row above a sine wave is class 1, except that some labels are flipped."""
    rng = np.random.default_rng(seed)
    data = rng.random((rows, 2))
    above = data[:, 1] > wave_boundary(data[:, 0])
    return Rows(data, flip_labels(above.astype(int), noise, rng))


def tree_problem(data: str, rows: int, noise: float, seed: int) -> tuple[Rows, Rows, Rows | None]:
    """Training rows, holdout rows and, where the data is simulated, a large fresh sample."""
    rng = np.random.default_rng(seed)
    if data in ("diabetes", "cancer"):
        load = load_diabetes if data == "diabetes" else load_breast_cancer
        table = Rows(*load(return_X_y=True))
        train, holdout = np.array_split(rng.permutation(len(table.target)), 2)
        return table.part(train), table.part(holdout), None
    total = 2 * rows + FRESH_ROWS
    if data == "wave":
        table = wave(total, noise, seed)
    else:
        columns, labels = make_classification(
            total, n_features=20, n_informative=6, flip_y=0, random_state=seed
        )
        table = Rows(columns, flip_labels(labels, noise, rng))
    parts = slice(rows), slice(rows, 2 * rows), slice(2 * rows, None)
    return table.part(parts[0]), table.part(parts[1]), table.part(parts[2])
