"""Tables that invite a leak. Each comes with fresh rows, which no pipeline can have seen."""

import numpy as np

from overfitlab.science.datasets import Rows
from overfitlab.science.groups import patient_visits

# Enough to know a score to about 0.01, and few enough for a nearest-neighbour model.
NEW_ROWS = 5000


def coin_flips(rows: int, columns: int, seed: int) -> Rows:
    """Columns of pure noise, and labels that have nothing to do with them."""
    rng = np.random.default_rng(seed)
    return Rows(rng.normal(size=(rows, columns)), rng.integers(0, 2, rows))


def noise_problem(kept: int, seed: int) -> tuple[Rows, Rows]:
    """Every column is the same kind of noise, so fresh rows need only as many as are kept."""
    return coin_flips(400, 800, seed), coin_flips(NEW_ROWS, kept, seed + 10_000)


def clinic_problem(visits: int, visit_noise: float, seed: int) -> tuple[Rows, np.ndarray, Rows]:
    """The first few of 200 patients' 8 visits, whose visits they are, and new patients."""
    table, patient = patient_visits(200, 8, seed, visit_noise)
    early = np.arange(len(patient)) % 8 < visits
    fresh, _ = patient_visits(NEW_ROWS, 1, seed + 10_000, visit_noise)
    return table.part(early), patient[early], fresh


def postcode_problem(postcodes: int, seed: int) -> tuple[Rows, Rows]:
    """One column of categories, and labels that are coin flips."""
    rng = np.random.default_rng(seed)
    target = rng.integers(0, 2, 1000 + NEW_ROWS)
    table = Rows((rng.random((len(target), 1)) * postcodes).astype(int), target)
    return table.part(slice(1000)), table.part(slice(1000, None))


def fraud_problem(seed: int) -> tuple[Rows, Rows]:
    """Every tenth row is a fraud, and frauds run a little higher in 2 of the 10 columns."""
    rng = np.random.default_rng(seed)
    target = (np.arange(600 + NEW_ROWS) % 10 == 0).astype(int)
    table = Rows(rng.normal(size=(len(target), 10)), target)
    table.data[:, :2] += 0.7 * target[:, None]
    return table.part(slice(600)), table.part(slice(600, None))


def oversample(table: Rows, copies: int) -> Rows:
    """The table with each row of class 1 appearing this many times, side by side."""
    times = np.where(table.target == 1, copies, 1)
    return table.part(np.repeat(np.arange(len(times)), times))


def churn_problem(surveyed: float, seed: int) -> tuple[Rows, Rows]:
    """Half of the customers leave. The last column marks the leavers who did an exit survey.

    Fresh rows are as they stand on the day of the prediction, when nobody has done it yet.
    """
    rng = np.random.default_rng(seed)
    left = rng.integers(0, 2, 600 + NEW_ROWS)
    habits = rng.normal(size=(len(left), 4)) + 0.5 * left[:, None]
    survey = left * (rng.random(len(left)) < surveyed)
    survey[600:] = 0
    table = Rows(np.column_stack([habits, survey]), left)
    return table.part(slice(600)), table.part(slice(600, None))


def units_problem(seed: int) -> tuple[Rows, Rows]:
    """Five useful columns, in units so different that they call for scaling."""
    rng = np.random.default_rng(seed)
    target = rng.integers(0, 2, 200 + NEW_ROWS)
    data = rng.normal(3, 1, size=(len(target), 5)) + 0.5 * target[:, None]
    table = Rows(data * [0.01, 1, 10, 100, 10_000], target)
    return table.part(slice(200)), table.part(slice(200, None))
