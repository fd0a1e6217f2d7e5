"""One network for each drop rate. scikit-learn's own network has no dropout, so ours is numpy."""

import numpy as np
import pandas as pd

from overfitlab.science.datasets import Rows
from overfitlab.science.digits import mislabelled_digits
from overfitlab.science.network import train_network

RATES = (0.95, 0.9, 0.8, 0.65, 0.5, 0.35, 0.2, 0.0)
UNITS = 64


def checkpoints(epochs: int) -> list[int]:
    """The epochs after which the network is scored. Most of the change comes early."""
    return np.unique(np.geomspace(1, epochs, 18).round().astype(int)).tolist()


def marks(train: Rows, test: Rows, epochs: int, seed: int) -> list[np.ndarray]:
    """For training rows and for test rows: is the answer right, by [rate, checkpoint, row]?"""
    scored, saved = checkpoints(epochs), []
    for rate in RATES:
        history = enumerate(train_network(train, UNITS, rate, epochs, seed), start=1)
        saved.append([network for epoch, network in history if epoch in scored])
    return [
        np.array([[network.predict(data) == target for network in path] for path in saved])
        for data, target in (train, test)
    ]


def summary(on_train: np.ndarray, on_test: np.ndarray, train: Rows, test: Rows) -> pd.DataFrame:
    scores = {"training": on_train[:, -1].mean(axis=1), "test": on_test[:, -1].mean(axis=1)}
    baseline = np.mean(test.target == np.bincount(train.target).argmax())
    return pd.DataFrame({"drop_rate": RATES, **scores, "baseline": baseline})


def experiment(rows: int, noise: float, epochs: int, seed: int) -> pd.DataFrame:
    train, test, _ = mislabelled_digits(rows, noise, seed)
    on_train, on_test = marks(train, test, epochs, seed)
    return summary(on_train, on_test, train, test)
