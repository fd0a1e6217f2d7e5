"""A number that depends on eight real columns, and further columns that add nothing to them."""

from itertools import combinations_with_replacement, permutations

import numpy as np

from overfitlab.science.datasets import Rows

# From a column that matters a lot to one that hardly does.
REAL_WEIGHTS = (1.0, -0.9, 0.8, -0.7, 0.6, -0.5, 0.35, -0.2)
REAL_COLUMNS = len(REAL_WEIGHTS)
SEARCH_TRAINING_ROWS = 40
TEST_ROWS = 500
TRUTH_ROWS = 5000


def padded_table(rows: int, extra: str, added: int, signal: float, seed: int) -> Rows:
    """The real columns, then `added` others. `signal` is the R squared of the true pattern."""
    rng = np.random.default_rng(seed)
    real = rng.uniform(1, 3, size=(rows, REAL_COLUMNS))  # Never near 0, so ratios are safe.
    pattern = (real - 2) @ REAL_WEIGHTS * np.sqrt(3) / np.linalg.norm(REAL_WEIGHTS)
    target = np.sqrt(signal) * pattern + np.sqrt(1 - signal) * rng.normal(size=rows)
    if extra == "squares":  # The eight squares first, then the products of two columns.
        pairs = combinations_with_replacement(range(REAL_COLUMNS), 2)
        others = [real[:, a] * real[:, b] for a, b in sorted(pairs, key=lambda p: p[1] - p[0])]
    elif extra == "ratios":
        others = [real[:, a] / real[:, b] for a, b in permutations(range(REAL_COLUMNS), 2)]
    else:
        others = list(rng.uniform(1, 3, size=(added, rows)))
    return Rows(np.column_stack([real, *others[:added]]), target)


def padded_problem(rows: int, extra: str, signal: float, seed: int) -> tuple[Rows, Rows, Rows]:
    """Training, holdout and fresh rows, with one column fewer than there are training rows."""
    unseen = TEST_ROWS + TRUTH_ROWS
    table = padded_table(unseen + 50, extra, rows - 1 - REAL_COLUMNS, signal, seed)
    holdout, fresh = table.part(slice(TEST_ROWS)), table.part(slice(TEST_ROWS, unseen))
    return table.part(slice(unseen, unseen + rows)), holdout, fresh


def search_problem(
    junk: int, validation_rows: int, signal: float, seed: int
) -> tuple[dict[str, Rows], np.ndarray]:
    """Rows by their role, with the columns shuffled, and which columns are real."""
    data, target = padded_table(7000, "junk", junk, signal, seed)
    order = np.random.default_rng(seed + 1).permutation(data.shape[1])
    table = Rows(data[:, order], target)
    # Each role has its own block, so more validation rows change nothing else.
    parts = {
        "training": table.part(slice(SEARCH_TRAINING_ROWS)),
        "validation": table.part(slice(500, 500 + validation_rows)),
        "test": table.part(slice(1500, 1500 + TEST_ROWS)),
        "truth": table.part(slice(-TRUTH_ROWS, None)),
    }
    return parts, order < REAL_COLUMNS
