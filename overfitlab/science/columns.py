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
