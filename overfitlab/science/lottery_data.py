"""A small table to cross-validate again and again, with nothing changed but the shuffle."""

import numpy as np
from sklearn.datasets import make_classification
from sklearn.model_selection import KFold, StratifiedKFold

from overfitlab.science.datasets import FRESH_ROWS, Rows

SHUFFLES = 8


def lottery_problem(
    rows: int, folds: int, full_size: bool, seed: int
) -> tuple[Rows, list[KFold], list[Rows]]:
    """The table, a splitter for each shuffle, and a batch of fresh rows for every fold of each."""
    total = 600 if full_size else rows + FRESH_ROWS
    table = Rows(*make_classification(total, 20, n_informative=8, flip_y=0.15, random_state=seed))
    if full_size:
        return table, [KFold(5, shuffle=True, random_state=s) for s in range(SHUFFLES)], []
    # A small fold could hold one class alone, and have no AUC, unless it is stratified.
    splitters = [StratifiedKFold(folds, shuffle=True, random_state=s) for s in range(SHUFFLES)]
    batches = np.array_split(np.arange(rows, total), SHUFFLES * folds)
    return table.part(slice(rows)), splitters, [table.part(batch) for batch in batches]
