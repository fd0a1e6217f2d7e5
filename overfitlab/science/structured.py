"""Tables whose rows have an order, groups or dates, and five ways to deal them into folds."""

from typing import NamedTuple

import numpy as np
from plotly.data import gapminder, stocks
from sklearn.datasets import load_iris
from sklearn.model_selection import GroupKFold, KFold, StratifiedKFold, TimeSeriesSplit

from overfitlab.science.datasets import Rows
from overfitlab.science.groups import patient_visits

SPLITTERS = ("plain", "shuffled", "stratified", "group", "forward")
TRUTH_ROWS = 4000
HORIZON = 100  # days in each simulated future


class Structured(NamedTuple):
    table: Rows
    fresh: Rows | None = None  # the rows that the model is meant for, if we can simulate them
    group: np.ndarray | None = None
    time: np.ndarray | None = None

    @property
    def regression(self) -> bool:
        return self.table.target.dtype.kind == "f"

    @property
    def classes(self) -> np.ndarray:
        """A numeric target has no classes, so its lower and upper halves stand in for them."""
        target = self.table.target
        return (target > np.median(target)).astype(int) if self.regression else target


def rare_class(rng: np.random.Generator) -> Structured:
    """200 rows in random order, of which 8 are rare."""

    def draw(rows: int) -> Rows:
        target = rng.permutation(np.arange(rows) < rows // 25).astype(int)
        return Rows(rng.normal(size=(rows, 2)) + 1.8 * target[:, None], target)

    return Structured(draw(200), draw(TRUTH_ROWS))


def sorted_classes(rng: np.random.Generator) -> Structured:
    """Four overlapping classes, listed one after another."""
    centres = 1.3 * np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]])

    def draw(rows: int) -> Rows:
        target = np.repeat(np.arange(4), rows // 4)
        return Rows(centres[target] + rng.normal(size=(rows, 2)), target)

    return Structured(draw(240), draw(TRUTH_ROWS))


def repeat_visits(rng: np.random.Generator) -> Structured:
    """60 patients with six visits each, on random days. Each fresh row is a new patient."""
    table, patient = patient_visits(60, 6, int(rng.integers(2**31)))
    fresh, _ = patient_visits(TRUTH_ROWS, 1, int(rng.integers(2**31)))
    day = np.sort(rng.integers(365, size=(60, 6))).ravel()
    return Structured(table, fresh, patient, day)


def drifting_days(rng: np.random.Generator) -> Structured:
    """600 days of five slow columns and a hidden drift. Fresh rows are many possible futures."""

    def wander(state: np.ndarray, days: int) -> np.ndarray:
        path = []
        for shock in rng.normal(size=(days, *state.shape)):
            state = 0.98 * state + np.sqrt(1 - 0.98**2) * shock  # The spread stays at 1.
            path.append(state)
        return np.reshape(path, (-1, 6))

    def observe(path: np.ndarray) -> Rows:
        columns, drift = path[:, :5], path[:, 5]
        return Rows(columns, 1.5 * columns[:, 0] + drift + rng.normal(0, 0.3, len(path)))

    past = wander(rng.normal(size=6), 600)
    futures = wander(np.tile(past[-1], (TRUTH_ROWS // HORIZON, 1)), HORIZON)
    return Structured(observe(past), observe(futures), time=np.arange(600))


def structured_table(data: str, seed: int) -> Structured:
    if data == "iris":
        return Structured(Rows(*load_iris(return_X_y=True)))
    if data == "gapminder":
        world = gapminder()
        # In these units the three columns have similar spreads, with no scaler to fit.
        columns = np.c_[world.lifeExp / 10, np.log(world["pop"]), np.log(world.gdpPercap)]
        table = Rows(columns, world.continent.factorize(sort=True)[0])
        return Structured(table, None, world.country.factorize()[0], world.year.to_numpy())
    if data == "stocks":
        prices = 100 * stocks(indexed=True)  # as a percentage of the first week's price
        table = Rows(prices.drop(columns="MSFT").to_numpy(), prices.MSFT.to_numpy())
        return Structured(table, time=np.arange(len(prices)))
    simulated = {
        "rare": rare_class,
        "sorted": sorted_classes,
        "patients": repeat_visits,
        "time": drifting_days,
    }
    return simulated[data](np.random.default_rng(seed))


def deal(
    problem: Structured, splitter: str, folds: int, seed: int
) -> list[tuple[np.ndarray, np.ndarray]]:
    """The training and validation row numbers of each round."""
    rows = np.arange(len(problem.table.target))
    if splitter == "plain":
        return list(KFold(folds).split(rows))
    if splitter == "shuffled":
        return list(KFold(folds, shuffle=True, random_state=seed).split(rows))
    if splitter == "stratified":
        stratified = StratifiedKFold(folds, shuffle=True, random_state=seed)
        return list(stratified.split(rows, problem.classes))
    if splitter == "group":
        group = rows if problem.group is None else problem.group
        return list(GroupKFold(folds, shuffle=True, random_state=seed).split(rows, groups=group))
    # TimeSeriesSplit only counts positions, so split the sorted dates and then find their rows.
    time = rows if problem.time is None else problem.time
    dates = np.unique(time)
    return [
        (rows[np.isin(time, dates[past])], rows[np.isin(time, dates[coming])])
        for past, coming in TimeSeriesSplit(folds).split(dates)
    ]
