"""Small tables to tune on. Rows come in random order, and each class is as likely as the other."""

import numpy as np

from overfitlab.science.datasets import Rows

TUNING_FRESH_ROWS = 5000
MOST_TRIES = 200
REAL_WEIGHTS = (1.6, -1.3, 1.0, -0.7)


def noise_contest(rows: int, seed: int) -> tuple[Rows, Rows, np.ndarray]:
    """Pure noise in 50 columns, fresh rows of the same, and the five columns of each candidate."""
    rng = np.random.default_rng(seed)
    candidates = np.array([rng.choice(50, 5, replace=False) for _ in range(MOST_TRIES)])
    table, fresh = (
        Rows(rng.normal(size=(count, 50)), rng.permutation(count) % 2)
        for count in (rows, TUNING_FRESH_ROWS)
    )
    return table, fresh, candidates


def sparse_problem(rows: int, seed: int) -> tuple[Rows, Rows]:
    """A table and fresh rows. Of 40 columns, only the first four affect the label."""
    rng = np.random.default_rng(seed)

    def draw(count: int) -> Rows:
        data = rng.normal(size=(count, 40))
        log_odds = data[:, : len(REAL_WEIGHTS)] @ REAL_WEIGHTS
        return Rows(data, (log_odds > rng.logistic(size=count)).astype(int))

    return draw(rows), draw(TUNING_FRESH_ROWS)


def c_grid(candidates: int) -> np.ndarray:
    """Values of C = 1 / lambda, from a strong penalty to a weak one."""
    return np.geomspace(0.01, 10, candidates)


def three_parts(rows: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Row numbers: a half for sub-training, a quarter for validation, a quarter for the test."""
    sub_training, validation, test = np.split(np.arange(rows), [rows // 2, 3 * rows // 4])
    return sub_training, validation, test
