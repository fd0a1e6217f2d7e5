"""Noisy samples of a known curve, and their least-squares polynomials of every degree."""

from collections.abc import Callable

import numpy as np
from numpy.polynomial.legendre import legvander

from overfitlab.science.datasets import Rows

# Where fits are drawn and scored.
X_GRID = np.linspace(0, 1, 100)

TRUE_CURVES: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "sine": lambda x: np.sin(2 * np.pi * x),
    "line": lambda x: 2 * x - 1,
    "step": lambda x: np.where(x < 0.5, -0.7, 0.7),
}


def curve_samples(
    rng: np.random.Generator,
    samples: int = 1,
    rows: int = 30,
    noise: float = 0.3,
    curve: str = "sine",
    spread: str = "random",
) -> Rows:
    """x from 0 to 1 and its noisy y, each as [sample, row]. `.part(i)` is one sample."""
    x, errors = np.empty((2, samples, rows))
    # One sample at a time, so that asking for more samples leaves the first ones as they were.
    for sample in range(samples):
        x[sample] = rng.random(rows) if spread == "random" else np.linspace(0, 1, rows)
        errors[sample] = rng.normal(0, noise, rows)
    return Rows(x, TRUE_CURVES[curve](x) + errors)


class PolynomialFits:
    """The least-squares fit of each degree up to `top`, to one sample or to a stack of them.

    QR turns the basis into columns at right angles to each other, lowest degree first. Each degree
    then adds one term and leaves the earlier ones alone, so every fit is a partial sum. Legendre
    polynomials span the same curves as 1, x, x^2 and so on, and lose far fewer digits.
    """

    def __init__(self, train: Rows, top: int) -> None:
        rows = train.target.shape[-1]
        if not 0 <= top < rows:
            raise ValueError(f"{rows} rows can fix a degree from 0 to {rows - 1}, not {top}")
        self.top = top
        q, self._r = np.linalg.qr(self._basis(train.data))
        self._weights = train.target[..., None, :] @ q
        fitted = np.cumsum(q * self._weights, axis=-1)
        squared = (fitted - train.target[..., None]) ** 2
        # Mean squared error on the training rows, as [degree] or [degree, sample].
        self.training_error: np.ndarray = np.moveaxis(squared.mean(axis=-2), -1, 0)

    def _basis(self, x: np.ndarray) -> np.ndarray:
        return legvander(2 * x - 1, self.top)

    def predict(self, x: np.ndarray) -> np.ndarray:
        """Every fit's value at each x, as [degree, x] or [degree, sample, x]."""
        terms = self._basis(x) @ (np.linalg.inv(self._r) * self._weights)
        return np.moveaxis(np.cumsum(terms, axis=-1), -1, 0)
