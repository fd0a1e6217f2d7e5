"""Grid search and nested cross-validation by accuracy, for any family of classifiers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from sklearn.model_selection import BaseCrossValidator

from overfitlab.science.datasets import Rows

# Fitted models: from a table's columns to labels, as [candidate, row].
Models: TypeAlias = Callable[[np.ndarray], np.ndarray]
# Fits one model for each candidate. Taking them together lets a path share its work.
Fit: TypeAlias = Callable[[Rows, np.ndarray], Models]


def accuracy(models: Models, rows: Rows) -> np.ndarray:
    return (models(rows.data) == rows.target).mean(axis=1)


@dataclass(frozen=True)
class Search:
    splits: list[tuple[np.ndarray, np.ndarray]]  # row numbers within the table that was searched
    scores: np.ndarray  # [candidate, round]

    @property
    def means(self) -> np.ndarray:
        return self.scores.mean(axis=1)

    @property
    def winner(self) -> int:
        """The first of the best, as in `GridSearchCV`."""
        return int(self.means.argmax())


@dataclass(frozen=True)
class OuterRound:
    train: np.ndarray
    test: np.ndarray
    search: Search
    model: Models  # the winner alone, refitted on all of this round's training rows
    score: float


def grid_search(fit: Fit, table: Rows, candidates: np.ndarray, folds: BaseCrossValidator) -> Search:
    splits = list(folds.split(*table))
    scores = [accuracy(fit(table.part(a), candidates), table.part(b)) for a, b in splits]
    return Search(splits, np.column_stack(scores))


def nested_cv(
    fit: Fit,
    table: Rows,
    candidates: np.ndarray,
    outer: BaseCrossValidator,
    inner: BaseCrossValidator,
) -> list[OuterRound]:
    """Run the whole search inside each outer round, so that no test row has a say in it."""
    rounds = []
    for train, test in outer.split(*table):
        search = grid_search(fit, table.part(train), candidates, inner)
        model = fit(table.part(train), candidates[[search.winner]])
        rounds.append(OuterRound(train, test, search, model, accuracy(model, table.part(test))[0]))
    return rounds


def nested_fits(outer: int, inner: int, candidates: int) -> int:
    return outer * (inner * candidates + 1)
