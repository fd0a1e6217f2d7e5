"""Early stopping in plain scikit-learn: find where each patience stops, and fit that model."""

import numpy as np
import pandas as pd
from sklearn.metrics import log_loss

from lessons.early_stopping.problem import PATIENCES, model_of, most_rounds, splits
from overfitlab.science.stopping import stop_early


def experiment(
    least_improvement: float, rate: float, validation_rows: int, full_size: bool, seed: int
) -> pd.DataFrame:
    rows = splits(validation_rows, full_size, seed)
    train, validation = rows["training"], rows["validation"]
    # We run every round, to see what stopping would have missed. In real work you would not.
    full_model = model_of(most_rounds(full_size), rate, full_size).fit(*train)
    stages = full_model.staged_predict_proba(validation.data)
    losses = np.array([log_loss(validation.target, chances) for chances in stages])

    table = []
    for patience in PATIENCES:
        stopped_at, kept = stop_early(losses, patience, least_improvement)
        model = model_of(kept, rate, full_size).fit(*train)
        scores = {
            name: log_loss(part.target, model.predict_proba(part.data))
            for name, part in rows.items()
        }
        table.append({"patience": patience, "stopped_at": stopped_at, "kept": kept, **scores})
    return pd.DataFrame(table)
