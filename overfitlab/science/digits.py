"""Handwritten digits of 8 by 8 pixels (E. Alpaydin, 1998), and ways to alter them."""

from functools import cache

import numpy as np
from sklearn.datasets import load_digits

from overfitlab.science.datasets import Rows
from overfitlab.science.diagnosis import SMALLEST_CLEAR_CHANGE
from overfitlab.science.learning import stratified_order
from overfitlab.science.metrics import clearly_above


@cache
def all_digits() -> Rows:
    """1,797 rows. Each column is one pixel's ink, from 0 to 1. Shared: never mutate."""
    data, target = load_digits(return_X_y=True)
    return Rows(data / 16, target)


def split_digits(digits: Rows, rows: int, rng: np.random.Generator) -> tuple[Rows, Rows]:
    """Training rows with about as many of each digit, and all the rest as test rows."""
    train, test = np.split(stratified_order(digits.target, rng), [rows])
    return digits.part(train), digits.part(test)


def mislabelled_digits(rows: int, noise: float, seed: int) -> tuple[Rows, Rows, np.ndarray]:
    """Training rows, test rows, and which training rows were given another digit's label."""
    rng = np.random.default_rng(seed)
    data, target = all_digits()
    train, test = split_digits(Rows(data.astype(np.float32), target), rows, rng)
    wrong = rng.permutation(rows) < round(noise * rows)
    labels = (train.target + wrong * rng.integers(1, 10, rows)) % 10
    return Rows(train.data, labels), test, wrong


def verdict(changed: np.ndarray, plain: np.ndarray) -> str:
    """What a change did, from which of the same test rows were right with it and without."""
    if clearly_above(changed, plain, SMALLEST_CLEAR_CHANGE):
        return "helps"
    return "hurts" if clearly_above(plain, changed, SMALLEST_CLEAR_CHANGE) else "no_difference"
