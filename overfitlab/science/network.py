"""A small neural network in numpy: one hidden layer, trained with dropout and Adam."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from overfitlab.science.datasets import Rows


class Network(NamedTuple):
    incoming: np.ndarray  # [column, unit]
    unit_bias: np.ndarray
    outgoing: np.ndarray  # [unit, class]
    class_bias: np.ndarray

    def units(self, data: np.ndarray) -> np.ndarray:
        """Each unit's weighted sum of each row, or zero where that sum is negative."""
        return np.maximum(data @ self.incoming + self.unit_bias, 0)

    def predict(self, data: np.ndarray) -> np.ndarray:
        """The class with the most votes. Every unit takes part: dropout is for training only."""
        return (self.units(data) @ self.outgoing + self.class_bias).argmax(axis=1)

    def gradients(self, rows: Rows, mask: np.ndarray) -> list[np.ndarray]:
        """The slope of the mean log loss along each weight, with units multiplied by `mask`."""
        units = self.units(rows.data) * mask
        votes = self.outgoing.T @ units.T + self.class_bias[:, None]  # [class, row] sums faster
        errors = np.exp(votes - votes.max(axis=0))
        errors /= errors.sum(axis=0)
        errors[rows.target, np.arange(len(units))] -= 1
        errors /= len(units)
        blame = (errors.T @ self.outgoing.T) * mask * (units > 0)
        return [rows.data.T @ blame, blame.sum(axis=0), units.T @ errors.T, errors.sum(axis=1)]


def dropout_masks(rate: float, rows: int, units: int, seed: int) -> Iterator[np.ndarray]:
    """For each epoch, a [row, unit] table: 0 for a dropped unit, and 1 / (1 - rate) for the rest.

    The boost keeps each unit's average output the same, so predicting needs no correction.
    """
    rng = np.random.default_rng([seed, 1])
    while True:
        # Random 16-bit integers cost a fraction of random floats, and are fine enough.
        draws = rng.bit_generator.random_raw(rows * units // 4 + 1).view(np.uint16)
        kept = draws[: rows * units].reshape(rows, units) >= round(rate * 2**16)
        yield kept * np.float32(1 / (1 - rate))


def train_network(
    train: Rows, units: int, rate: float, epochs: int, seed: int, step: float = 0.02
) -> Iterator[Network]:
    """The network after each epoch. An epoch is one step of Adam on all the training rows."""
    rng = np.random.default_rng([seed, 0])
    (rows, columns), classes = train.data.shape, train.target.max() + 1
    start = [
        rng.normal(0, np.sqrt(2 / columns), (columns, units)),
        np.zeros(units),
        rng.normal(0, np.sqrt(1 / units), (units, classes)),
        np.zeros(classes),
    ]
    network = Network(*(weights.astype(train.data.dtype) for weights in start))
    means, squares = ([np.zeros_like(weights) for weights in network] for _ in range(2))
    masks = dropout_masks(rate, rows, units, seed)
    for epoch in range(1, epochs + 1):
        slopes = network.gradients(train, next(masks))
        size = step * (1 - 0.999**epoch) ** 0.5 / (1 - 0.9**epoch)
        moved = []
        for weights, slope, mean, square in zip(network, slopes, means, squares, strict=True):
            # Adam follows each weight's recent slope, measured against that slope's usual size.
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            moved.append(weights - size * mean / (np.sqrt(square) + 1e-8))
        network = Network(*moved)
        yield network
