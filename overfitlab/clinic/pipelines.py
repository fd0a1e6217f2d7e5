"""Ten ways to leak. Each runs a pipeline with or without its fault, and then deploys the model."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from scipy.signal import lfilter
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, StratifiedKFold, TimeSeriesSplit
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from overfitlab.science.datasets import Rows
from overfitlab.science.leaks import oversample
from overfitlab.science.metrics import auc

NEW_ROWS = 3000
FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)

Rng = np.random.Generator
Scorer = Callable[[np.ndarray], np.ndarray]
Learner = Callable[[Rows], Scorer]


class Outcome(NamedTuple):
    claimed: float  # AUC, as the pipeline reports it
    deployed: float  # AUC on fresh rows, as they stand on the day of the prediction


def logistic(train: Rows) -> Scorer:
    return LogisticRegression().fit(*train).decision_function


def neighbours(train: Rows) -> Scorer:
    model = KNeighborsClassifier(5, weights="distance", algorithm="brute").fit(*train)
    return lambda data: model.predict_proba(data)[:, -1]


def outcome(
    learn: Learner, table: Rows, fresh: Rows, folds: Iterable[Any] | None = None
) -> Outcome:
    scores = [
        auc(table.target[held], learn(table.part(train))(table.data[held]))
        for train, held in folds or FOLDS.split(*table)
    ]
    return Outcome(float(np.mean(scores)), float(auc(fresh.target, learn(table)(fresh.data))))


def sample(
    rng: Rng, rows: int, signal: float, columns: int = 3, positive: float = 0.5
) -> tuple[Rows, Rows]:
    """A table and fresh rows. Class 1 runs higher by `signal` in the first three columns."""
    target = (rng.random(rows + NEW_ROWS) < positive).astype(int)
    data = rng.standard_normal((len(target), columns))
    data[:, :3] += signal * target[:, None]
    return Rows(data[:rows], target[:rows]), Rows(data[rows:], target[rows:])


def with_column(table: Rows, column: np.ndarray) -> Rows:
    return Rows(np.column_stack([table.data, column]), table.target)


def hindsight(rng: Rng, signal: float, leaky: bool) -> Outcome:
    table, fresh = sample(rng, 600, signal)
    columns: tuple[np.ndarray, ...]
    if leaky:  # Set by the outcome, so still empty on the day.
        columns = table.target * (rng.random(600) < 0.8), np.zeros(NEW_ROWS)
    else:
        columns = tuple(rng.random(len(t.target)) < 0.2 + 0.2 * t.target for t in (table, fresh))
    return outcome(logistic, with_column(table, columns[0]), with_column(fresh, columns[1]))


def numbering(rng: Rng, signal: float, leaky: bool) -> Outcome:
    table, fresh = sample(rng, 600, signal)
    order = np.argsort(np.argsort(rng.random(600) + 0.7 * leaky * table.target))
    later = 600 + np.arange(NEW_ROWS) / 5
    return outcome(logistic, with_column(table, order / 170), with_column(fresh, later / 170))


def groups(rng: Rng, signal: float, leaky: bool) -> Outcome:
    people, fresh = sample(rng, 200, signal, columns=8)
    person = np.repeat(np.arange(200), 4)
    table = people.part(person)
    for part in (table, fresh):
        part.data[:] += rng.normal(0, 0.3, part.data.shape)
    return outcome(neighbours, table, fresh, None if leaky else GroupKFold(5).split(*table, person))


def duplicates(rng: Rng, signal: float, leaky: bool) -> Outcome:
    table, fresh = sample(rng, 400, signal)
    copies = rng.integers(1, 4, 400) if leaky else 1
    return outcome(neighbours, table.part(np.repeat(np.arange(400), copies)), fresh)


def selection(rng: Rng, signal: float, leaky: bool) -> Outcome:
    table, fresh = sample(rng, 120, 1.4 * signal, columns=400)

    def learn(train: Rows) -> Scorer:
        kept = SelectKBest(k=15).fit(*(table if leaky else train)).get_support()
        model = logistic(Rows(train.data[:, kept], train.target))
        return lambda data: model(data[:, kept])

    return outcome(learn, table, fresh)


def encoding(rng: Rng, signal: float, leaky: bool) -> Outcome:
    table, fresh = (
        with_column(t, rng.integers(0, 250, len(t.target))) for t in sample(rng, 600, signal)
    )

    def encoded(rows: np.ndarray, source: Rows) -> np.ndarray:
        category, wanted = source.data[:, -1].astype(int), rows[:, -1].astype(int)
        totals, counts = np.bincount(category, source.target, 250), np.bincount(category, None, 250)
        return np.column_stack([rows[:, :-1], ((totals + 0.5) / (counts + 1))[wanted]])

    def learn(train: Rows) -> Scorer:
        # Done properly, the rates come from rows that the model is neither fitted nor marked on.
        source, fitted = (
            (table, train) if leaky else (train.part(np.s_[::2]), train.part(np.s_[1::2]))
        )
        model = logistic(Rows(encoded(fitted.data, source), fitted.target))
        return lambda data: model(encoded(data, source))

    return outcome(learn, table, fresh)


def oversampling(rng: Rng, signal: float, leaky: bool) -> Outcome:
    table, fresh = sample(rng, 800, 1.5 * signal, positive=0.12)
    if leaky:
        return outcome(neighbours, oversample(table, 4), fresh)
    return outcome(lambda train: neighbours(oversample(train, 4)), table, fresh)


def filling(rng: Rng, signal: float, leaky: bool) -> Outcome:
    table, fresh = sample(rng, 600, signal)
    for part in (table, fresh):
        part.data[rng.random(len(part.target)) < 0.7, 0] = np.nan
    if leaky:
        for label in (0, 1):
            own = table.data[table.target == label]
            table.data[table.target == label] = np.nan_to_num(own, nan=np.nanmean(own[:, 0]))

    def learn(train: Rows) -> Scorer:
        def filled(data: np.ndarray) -> np.ndarray:
            return np.nan_to_num(data, nan=np.nanmean(train.data[:, 0]))

        tree = DecisionTreeClassifier(min_samples_leaf=20, random_state=0)
        tree.fit(filled(train.data), train.target)
        return lambda data: tree.predict_proba(filled(data))[:, -1]

    return outcome(learn, table, fresh)


def time_order(rng: Rng, signal: float, leaky: bool) -> Outcome:
    # Eight slow sensors, and a ninth slow cause that nobody measures.
    slow = lfilter([0.28], [1, -0.96], rng.standard_normal((1500 + NEW_ROWS, 9)), axis=0)
    history = Rows(
        slow[:, :8], (1.2 * signal * slow[:, :3].sum(axis=1) + slow[:, 8] > 0).astype(int)
    )
    table, fresh = history.part(slice(1500)), history.part(slice(1500, None))
    folds = None if leaky else TimeSeriesSplit(3, test_size=300).split(table.data)
    return outcome(neighbours, table, fresh, folds)


def tuning(rng: Rng, signal: float, leaky: bool) -> Outcome:
    table, fresh = sample(rng, 400, 1.5 * signal, columns=20)
    train, validation, test = (table.part(part) for part in np.s_[:150, 150:190, 190:])
    direction = train.data[train.target == 1].mean(0) - train.data[train.target == 0].mean(0)
    candidates = direction * (rng.random((300, 20)) < 0.3)
    winner = candidates[auc(validation.target, candidates @ validation.data.T).argmax()]
    reported = validation if leaky else test
    return Outcome(*(float(auc(part.target, part.data @ winner)) for part in (reported, fresh)))


PIPELINES = {
    pipeline.__name__: pipeline
    for pipeline in (
        hindsight,
        numbering,
        groups,
        duplicates,
        selection,
        encoding,
        oversampling,
        filling,
        time_order,
        tuning,
    )
}
