"""Small neural networks in numpy: one hidden layer, trained with dropout and Adam.

Several drop rates can be trained side by side, so every array has a first axis of rates.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from overfitlab.science.datasets import Rows


class Networks(NamedTuple):
    incoming: np.ndarray  # [rate, unit, column], and then each unit's starting value
    outgoing: np.ndarray  # [rate, class, unit]
    class_bias: np.ndarray  # [rate, class, 1]

    def units(self, inputs: np.ndarray) -> np.ndarray:
        """[rate, unit, row]: each unit's weighted sum, or zero where that sum is negative."""
        sums = self.incoming @ inputs
        # numpy compares with a row of zeros faster than with a single one.
        return np.maximum(sums, np.zeros(sums.shape[-1], sums.dtype), out=sums)

    def predict(self, data: np.ndarray) -> np.ndarray:
        """[rate, row]: the class with most votes. Every unit is on: dropout is for training."""
        return (self.outgoing @ self.units(as_inputs(data)) + self.class_bias).argmax(axis=1)

    def gradients(
        self, inputs: np.ndarray, target: np.ndarray, kept: np.ndarray, boost: np.ndarray
    ) -> list[np.ndarray]:
        """The mean log loss's slope along each weight, with only the `kept` units on."""
        units = self.units(inputs)
        units *= kept
        outgoing = self.outgoing * boost  # The same as boosting the units, and fewer numbers.
        votes = outgoing @ units + self.class_bias
        errors = np.exp(votes - votes.max(axis=1, keepdims=True))
        errors /= errors.sum(axis=1, keepdims=True)
        errors -= target == np.arange(errors.shape[1])[:, None]
        errors /= len(target)
        blame = outgoing.mT @ errors
        blame *= units > 0
        return [blame @ inputs.T, boost * (errors @ units.mT), errors.sum(axis=2, keepdims=True)]


def as_inputs(data: np.ndarray) -> np.ndarray:
    """[column, row], with a last column of ones to carry the units' starting values."""
    return np.vstack([data.T, np.ones(len(data), data.dtype)])


def kept_units(rates: Sequence[float], units: int, rows: int, seed: int) -> Iterator[np.ndarray]:
    """For each epoch, which units are on, by [rate, unit, row]. All rates share the same draws."""
    rng = np.random.default_rng([seed, 1])
    limits = np.round(np.multiply(rates, 2**16)).astype(np.uint16)[:, None, None]
    while True:
        # Random 16-bit integers cost a fraction of random floats, and are fine enough.
        draws = rng.bit_generator.random_raw(rows * units // 4 + 1).view(np.uint16)
        yield draws[: rows * units].reshape(units, rows) >= limits


def train_networks(
    train: Rows, units: int, rates: Sequence[float], epochs: int, seed: int, step: float = 0.02
) -> Iterator[Networks]:
    """The networks after each epoch. An epoch is one step of Adam on all the training rows."""
    rng = np.random.default_rng([seed, 0])
    (rows, columns), classes = train.data.shape, train.target.max() + 1
    inputs = as_inputs(train.data)
    start = [
        np.c_[rng.normal(0, np.sqrt(2 / columns), (columns, units)).T, np.zeros(units)],
        rng.normal(0, np.sqrt(1 / units), (units, classes)).T,
        np.zeros((classes, 1)),
    ]
    networks = Networks(*(np.array([weights] * len(rates), inputs.dtype) for weights in start))
    means, squares = ([np.zeros_like(weights) for weights in networks] for _ in range(2))
    # The boost keeps each unit's average output the same, so predicting needs no correction.
    boost = 1 / (1 - np.array(rates, inputs.dtype)[:, None, None])
    masks = kept_units(rates, units, rows, seed)
    for epoch in range(1, epochs + 1):
        slopes = networks.gradients(inputs, train.target, next(masks), boost)
        size = step * (1 - 0.999**epoch) ** 0.5 / (1 - 0.9**epoch)
        moved = []
        for weights, slope, mean, square in zip(networks, slopes, means, squares, strict=True):
            # Adam follows each weight's recent slope, measured against that slope's usual size.
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            moved.append(weights - size * mean / (np.sqrt(square) + 1e-8))
        networks = Networks(*moved)
        yield networks
