"""Bias and variance the plain way: one polynomial for each degree and each sample."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.polynomial import Legendre

from overfitlab.science.datasets import Rows
from overfitlab.science.polynomials import TRUE_CURVES, X_GRID, curve_samples

SAMPLES = 300


class Trial(NamedTuple):
    degrees: list[int]
    train: Rows  # [sample, row]
    truth: np.ndarray  # the true curve along the grid
    fresh: np.ndarray  # new labels along the grid, for each sample
    noise: float


def trials(
    curve: str, spread: str, rows: int, noise: float, full_size: bool, seed: int
) -> Iterator[Trial]:
    """All degrees share their samples, except in the published setup, where each has its own."""
    groups = [list(range(10))]
    if full_size:
        curve, spread, rows, noise = "sine", "random", 30, 0.3
        groups = [[degree] for degree in (0, 1, 3, 5, 7, 9)]
    rng, truth = np.random.default_rng(seed), TRUE_CURVES[curve](X_GRID)
    for degrees in groups:
        train = curve_samples(rng, SAMPLES, rows, noise, curve, spread)
        fresh = truth + rng.normal(0, noise, (SAMPLES, len(X_GRID)))
        yield Trial(degrees, train, truth, fresh, noise)


def split_error(predicted: np.ndarray, trial: Trial) -> dict[str, float]:
    """The parts of the mean squared error of `predicted[sample, x]`."""
    raw_bias2 = np.mean((predicted.mean(axis=0) - trial.truth) ** 2)
    scatter = predicted.var(axis=0).mean()
    # The average of a limited number of fits still wobbles. That is variance posing as bias.
    wobble = min(scatter / (len(predicted) - 1), raw_bias2)
    return {
        "bias2": raw_bias2 - wobble,
        "variance": scatter + wobble,
        "noise": trial.noise**2,
        "total": raw_bias2 + scatter + trial.noise**2,
        "measured": np.mean((predicted - trial.fresh) ** 2),
        "raw_bias2": raw_bias2,
    }


def experiment(
    curve: str, spread: str, rows: int, noise: float, full_size: bool, seed: int
) -> pd.DataFrame:
    table = []
    for trial in trials(curve, spread, rows, noise, full_size, seed):
        for degree in trial.degrees:
            predicted, training = [], []
            for x, y in zip(*trial.train, strict=True):
                # Not LinearRegression on powers of x: by default it drops the directions that
                # the rows barely fix, which is a hidden cure for the variance we want to see.
                fit = Legendre.fit(x, y, degree, domain=[0, 1])
                predicted.append(fit(X_GRID))
                training.append(np.mean((fit(x) - y) ** 2))
            parts = split_error(np.array(predicted), trial)
            table.append({"degree": degree, "training": np.mean(training), **parts})
    return pd.DataFrame(table)
