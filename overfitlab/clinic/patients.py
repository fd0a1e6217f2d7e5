"""The models that come to the clinic. Each can be refitted on any number of rows."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from overfitlab.science.datasets import Rows, flip_labels
from overfitlab.science.metrics import row_log_loss
from overfitlab.science.trees import GrownTree, tree_sizes

VALIDATION_ROWS, FRESH_ROWS = 2000, 10_000


@dataclass
class Patient:
    """A table, and a family of models from simple to complex. Higher scores are better."""

    pool: Rows  # twice the rows in use, so that "collect more" can be tried
    validation: Rows
    fresh: Rows
    complexities: np.ndarray
    now: int  # the position in `complexities` of the model in use
    ceiling: float  # the true rule's own score

    @property
    def rows(self) -> int:
        return len(self.pool.target) // 2

    def scores(self, rows: int, *scored: Rows) -> list[np.ndarray]:
        """Fit on this many rows; score every complexity on them and on each of `scored`."""
        raise NotImplementedError


class TreePatient(Patient):
    def scores(self, rows: int, *scored: Rows) -> list[np.ndarray]:
        train = self.pool.part(slice(rows))
        tree = GrownTree(train)
        return [
            (tree.predict(part.data, self.complexities) == part.target).mean(axis=1)
            for part in (train, *scored)
        ]


@dataclass
class DescentPatient(Patient):
    """Logistic regression trained by gradient descent. Complexity is the number of rounds."""

    rate: float

    def scores(self, rows: int, *scored: Rows) -> list[np.ndarray]:
        train = self.pool.part(slice(rows))
        path = np.zeros((self.complexities[-1] + 1, train.data.shape[1]))
        for done in range(self.complexities[-1]):
            error = expit(train.data @ path[done]) - train.target
            path[done + 1] = path[done] - self.rate * (error @ train.data) / rows
        weights = path[self.complexities]
        return [
            -row_log_loss(part.target, weights @ part.data.T).mean(axis=1)
            for part in (train, *scored)
        ]


def _parts(table: Rows) -> tuple[Rows, Rows, Rows]:
    end = len(table.target) - FRESH_ROWS
    cuts = slice(end - VALIDATION_ROWS), slice(end - VALIDATION_ROWS, end), slice(end, None)
    return table.part(cuts[0]), table.part(cuts[1]), table.part(cuts[2])


def tree_patient(
    rng: np.random.Generator, rows: float, bends: float, noise: float, leaves: float
) -> Patient:
    """Two columns divided by a wave with this many bends. The tree has about `leaves` leaves."""
    data = rng.random((2 * int(rows) + VALIDATION_ROWS + FRESH_ROWS, 2))
    above = data[:, 1] > 0.5 + 0.35 * np.sin(np.pi * (bends * data[:, 0] + 2 * rng.random()))
    pool, validation, fresh = _parts(Rows(data, flip_labels(above.astype(int), noise, rng)))
    sizes = tree_sizes(max(GrownTree(pool.part(slice(int(rows)))).leaves, 4), 30)
    now = int(np.abs(np.log(sizes / leaves)).argmin())
    return TreePatient(pool, validation, fresh, sizes, now, 1 - noise)


def descent_patient(
    rng: np.random.Generator, rows: float, columns: float, rate: float, rounds: float
) -> Patient:
    """Four columns that matter, and the rest junk."""
    data = rng.standard_normal((2 * int(rows) + VALIDATION_ROWS + FRESH_ROWS, int(columns)))
    logits = data[:, :4].sum(axis=1) * rng.uniform(0.6, 1.1)
    target = (rng.random(len(data)) < expit(logits)).astype(int)
    early = np.geomspace(1, rounds, 20), np.linspace(1, rounds, 20)
    steps = np.unique(np.r_[*early, rounds * np.array([2, 4])].astype(int))
    ceiling = -row_log_loss(target, logits).mean()
    return DescentPatient(*_parts(Rows(data, target)), steps, len(steps) - 3, ceiling, rate)
