"""Two problems for learning curves: one that rewards more rows, and one that needs a bend."""

from typing import NamedTuple

import numpy as np
from sklearn.datasets import make_classification, make_moons
from sklearn.model_selection import StratifiedKFold

from overfitlab.science.datasets import Rows
from overfitlab.science.learning import doublings, stratified_order

MOON_NOISE = 0.3
# Each of the three draws has holdout rows and fresh rows of its own.
DRAWS, HOLDOUT_EACH, FRESH_EACH = 3, 2000, 6000


class Draw(NamedTuple):
    train: Rows  # a model with n training rows gets the first n
    holdout: Rows
    fresh: Rows | None


def curve_table(problem: str, rows: int, seed: int) -> Rows:
    if problem == "moons":
        return Rows(*make_moons(rows, noise=MOON_NOISE, random_state=seed))
    data, target = make_classification(
        rows, 30, n_informative=20, n_redundant=0, class_sep=0.8, flip_y=0.05, random_state=seed
    )
    return Rows(data, target)


def curve_sizes(rows: int, full_size: bool) -> np.ndarray:
    return np.array([200, 500, 1500, 5000, 15_000]) if full_size else doublings(rows)


def curve_draws(problem: str, rows: int, full_size: bool, seed: int) -> list[Draw]:
    """Several sets of training rows from one problem, each with rows to score it on."""
    if full_size:
        # The rows that scikit-learn's `learning_curve(cv=4, shuffle=True, random_state=0)` takes.
        table, shuffler = curve_table(problem, 20_000, seed), np.random.RandomState(0)
        return [
            Draw(table.part(shuffler.permutation(train)), table.part(holdout), None)
            for train, holdout in StratifiedKFold(4).split(*table)
        ]
    each = rows + HOLDOUT_EACH + FRESH_EACH
    table, rng = curve_table(problem, DRAWS * each, seed), np.random.default_rng(seed)
    draws = []
    for own in np.arange(DRAWS * each).reshape(DRAWS, each):
        train, holdout, fresh = map(table.part, np.split(own, [rows, rows + HOLDOUT_EACH]))
        draws.append(Draw(train.part(stratified_order(train.target, rng)), holdout, fresh))
    return draws


def moons_ceiling() -> float:
    """The best accuracy that any model can expect: always naming the likelier moon."""
    step = 0.05
    x, y = np.arange(-3, 4, step), np.arange(-2.5, 3, step)
    centres, moon = make_moons(400, shuffle=False)

    def blur(grid: np.ndarray, middles: np.ndarray) -> np.ndarray:
        distance = (grid[:, None] - middles) / MOON_NOISE
        return np.exp(-(distance**2) / 2) / (MOON_NOISE * np.sqrt(2 * np.pi))

    density = [blur(x, centres[moon == m, 0]) @ blur(y, centres[moon == m, 1]).T for m in (0, 1)]
    return float(np.max(density, axis=0).sum() * step**2 / len(moon))
