"""The science of the three activities. A round's seed is random and stays on the server."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from overfitlab.science.datasets import Rows, wave
from overfitlab.science.polynomials import curve_samples

POINTS, TOP_DEGREE = 15, 8
TABLE_ROWS, HELD_OUT = 200, 50
TRAINING_ROWS, PUBLIC_ROWS, TEST_ROWS, COLUMNS = 150, 40, 2000, 24


def seat_rng(seed: int, seat: int) -> np.random.Generator:
    return np.random.default_rng([seed, seat])


def seat_sample(seed: int, seat: int) -> Rows:
    """Everyone fits a curve: this seat's own noisy points."""
    return curve_samples(seat_rng(seed, seat), rows=POINTS).part(0)


def _accuracies(
    model: DecisionTreeClassifier | KNeighborsClassifier, shown: Rows, sealed: Rows
) -> tuple[float, float]:
    """One call for both: the checks in two calls of `score` would cost more than the fit."""
    predicted = model.predict_proba(np.r_[shown.data, sealed.data]).argmax(axis=1)
    right = predicted == np.r_[shown.target, sealed.target]
    first, second = np.split(right, [len(shown.target)])
    return float(first.mean()), float(second.mean())


@lru_cache(maxsize=4)
def lottery_table(seed: int) -> tuple[Rows, Rows]:
    rows = wave(TABLE_ROWS + 5000, 0.15, seed)
    return rows.part(slice(TABLE_ROWS)), rows.part(slice(TABLE_ROWS, None))


def draw_split(seed: int, seat: int) -> tuple[float, float]:
    """The split lottery: this seat's holdout accuracy, and the same tree's on fresh rows."""
    table, fresh = lottery_table(seed)
    held, train = np.split(seat_rng(seed, seat).permutation(TABLE_ROWS), [HELD_OUT])
    tree = DecisionTreeClassifier(max_leaf_nodes=10, random_state=0).fit(*table.part(train))
    return _accuracies(tree, table.part(held), fresh)


class Entry(NamedTuple):
    """A model for the leaderboard: nearest neighbours on a random handful of columns."""

    columns: int
    neighbours: int
    draw: int

    def __str__(self) -> str:
        return f"{self.columns} columns, {self.neighbours} neighbours, draw {self.draw}"


SPANS = {"columns": range(2, 13), "neighbours": range(1, 26, 2), "draw": range(1, 1000)}


@lru_cache(maxsize=4)
def contest(seed: int) -> tuple[Rows, Rows, Rows]:
    """Training, public and test rows. Every column is a little useful, so models differ little."""
    rng = np.random.default_rng(seed)
    target = np.arange(TRAINING_ROWS + PUBLIC_ROWS + TEST_ROWS) % 2
    table = Rows(rng.standard_normal((len(target), COLUMNS)) + 0.3 * target[:, None], target)
    train, public, test = np.split(np.arange(len(target)), [TRAINING_ROWS, -TEST_ROWS])
    return table.part(train), table.part(public), table.part(test)


def enter(seed: int, entry: Entry) -> tuple[float, float]:
    """The leaderboard trap: this model's accuracy on the public rows, and on the sealed ones."""
    train, public, test = contest(seed)
    used = np.random.default_rng(entry.draw).permutation(COLUMNS)[: entry.columns]
    model = KNeighborsClassifier(entry.neighbours, algorithm="brute").fit(
        train.data[:, used], train.target
    )
    return _accuracies(model, *(Rows(rows.data[:, used], rows.target) for rows in (public, test)))
