"""How often the best of many splits passes a significance test when the labels mean nothing."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from overfitlab.science.pruning import fisher_p

TABLES, ROWS, COLUMNS = 100, 100, 30
USUAL_LEVEL = 0.05
TRIED = np.unique(np.geomspace(1, COLUMNS * (ROWS - 1), 36).round().astype(int))


@dataclass(frozen=True)
class Luck:
    best_p: np.ndarray  # the smallest p-value so far, as [number tried, table]

    @property
    def passed(self) -> np.ndarray:
        return (self.best_p < USUAL_LEVEL).sum(axis=1)

    @property
    def passed_corrected(self) -> np.ndarray:
        return (self.best_p * TRIED[:, None] < USUAL_LEVEL).sum(axis=1)


@cache
def p_value_grid() -> np.ndarray:
    """The p-value of every possible split, as [rows sent left, class 1 rows among them]."""
    left, hits = np.ogrid[:ROWS, : ROWS // 2 + 1]
    return fisher_p(np.array(ROWS), np.array(ROWS // 2), left, hits)


def search_noise(seed: int) -> Luck:
    rng = np.random.default_rng(seed)
    # Sorting the rows by a column of pure noise is the same as shuffling their labels.
    labels = rng.permuted(np.tile(np.arange(ROWS) % 2, (TABLES, COLUMNS, 1)), axis=2)
    p_values = p_value_grid()[np.arange(1, ROWS), labels.cumsum(axis=2)[..., :-1]]
    in_turn = rng.permuted(p_values.reshape(TABLES, -1), axis=1)
    return Luck(np.minimum.accumulate(in_turn, axis=1)[:, TRIED - 1].T)
