"""Simulated customers of a phone company, some of whom leave."""

import numpy as np

from overfitlab.science.datasets import FRESH_ROWS, Rows, flip_labels

STAYS = 0  # The commoner answer. A customer who leaves is labelled 1.
DAYS = (0, 2000)
BILLS = (20, 100)


def customers(rows: int, noise: float, rounded: bool, seed: int) -> tuple[Rows, Rows, Rows]:
    """Training, holdout and fresh rows. The columns are days as a customer and monthly bill."""
    rng = np.random.default_rng(seed)
    total = 2 * rows + FRESH_ROWS
    days, bill = rng.uniform(*DAYS, total).round(), rng.uniform(*BILLS, total).round(2)
    # The pattern: the longer people have stayed, the higher the bill that they put up with.
    leaves = bill > 35 + 70 * days / DAYS[1]
    if rounded:
        days, bill = (days / 200).round() * 200, bill.round(-1)
    table = Rows(np.column_stack([days, bill]), flip_labels(leaves.astype(int), noise, rng))
    parts = slice(rows), slice(rows, 2 * rows), slice(2 * rows, None)
    return table.part(parts[0]), table.part(parts[1]), table.part(parts[2])
