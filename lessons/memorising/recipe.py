"""A model that is only a lookup table, built afresh for each number of stored rows."""

import numpy as np
import pandas as pd
from sklearn.metrics import accuracy_score

from overfitlab.science.churn import STAYS, customers


def table_sizes(rows: int) -> np.ndarray:
    return np.linspace(0, rows, 41).round().astype(int)


def experiment(rows: int, noise: float, rounded: bool, seed: int) -> pd.DataFrame:
    train, holdout, fresh = customers(rows, noise, rounded, seed)
    baseline = accuracy_score(holdout.target, np.full(rows, STAYS))

    table = []
    for stored in table_sizes(rows):
        memory: dict[tuple[float, ...], int] = {}
        for row, answer in zip(train.data[:stored].tolist(), train.target[:stored], strict=True):
            memory.setdefault(tuple(row), answer)  # If two rows look alike, the first one counts.
        scores = {}
        for name, part in {"training": train, "holdout": holdout, "truth": fresh}.items():
            predicted = [memory.get(tuple(row), STAYS) for row in part.data.tolist()]
            scores[name] = accuracy_score(part.target, predicted)
        table.append({"stored": stored, **scores, "baseline": baseline})
    return pd.DataFrame(table)
