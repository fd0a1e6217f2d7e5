"""One network for each drop rate. scikit-learn's own network has no dropout, so ours is numpy."""

import numpy as np
import pandas as pd

from overfitlab.science.digits import mislabelled_digits
from overfitlab.science.network import train_networks

RATES = (0.95, 0.9, 0.8, 0.65, 0.5, 0.35, 0.2, 0.0)
UNITS = 64


def experiment(rows: int, noise: float, epochs: int, seed: int) -> pd.DataFrame:
    train, test, _ = mislabelled_digits(rows, noise, seed)
    baseline = np.mean(test.target == np.bincount(train.target).argmax())
    table = []
    for rate in RATES:
        *_, network = train_networks(train, UNITS, [rate], epochs, seed)
        scores = {
            name: np.mean(network.predict(part.data) == part.target)
            for name, part in {"training": train, "test": test}.items()
        }
        table.append({"drop_rate": rate, **scores, "baseline": baseline})
    return pd.DataFrame(table)
