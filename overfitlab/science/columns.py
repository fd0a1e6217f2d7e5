"""A wide table in which a few columns are real and the rest are junk."""

import numpy as np
from sklearn.datasets import make_classification

from overfitlab.science.datasets import Rows


def marked_wide_table(seed: int, rows: int = 1400) -> tuple[Rows, np.ndarray]:
    """200 columns, and which 15 of them are real. About 5% of the labels are wrong.

    The number of rows changes the pattern as well, so draw every row that you need in one call.
    """
    table = make_classification(
        rows, 200, n_informative=15, n_redundant=0, flip_y=0.1, random_state=seed, return_X_y=False
    )
    return Rows(table.X, table.y), np.array(table.feature_info) == "informative"


def wide_table(seed: int) -> Rows:
    """The 1,400 rows of 200 columns behind the published figures."""
    return marked_wide_table(seed)[0]


def wide_problem(
    rows: int, full_size: bool, seed: int
) -> tuple[Rows, Rows, Rows | None, np.ndarray]:
    """Training, validation and fresh rows, and which columns are real.

    At full size this is the published table, which has no rows to spare for a truth line.
    """
    if full_size:
        table, real = marked_wide_table(seed)
        return table.part(slice(400)), table.part(slice(400, None)), None, real
    # The first 1,000 rows are set aside for training, so `rows` changes nothing else.
    table, real = marked_wide_table(seed, 7000)
    validation, fresh = table.part(slice(1000, 2000)), table.part(slice(2000, None))
    return table.part(slice(rows)), validation, fresh, real


def twin_columns(rows: int, correlation: float, seed: int) -> Rows:
    """Two equally noisy readings of the one quantity that drives the label."""
    rng = np.random.default_rng(seed)
    quantity, noise = rng.normal(size=(rows, 1)), rng.normal(size=(rows, 2))
    data = np.sqrt(correlation) * quantity + np.sqrt(1 - correlation) * noise
    return Rows(data, (1.5 * quantity[:, 0] > rng.logistic(size=rows)).astype(int))
