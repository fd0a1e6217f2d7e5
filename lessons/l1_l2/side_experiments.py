"""Two smaller experiments: near-duplicate columns, and L2 scored on five folds."""

from functools import cache

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score

from overfitlab.science.columns import twin_columns, wide_table
from overfitlab.science.linear import penalised_logistic

CORRELATIONS = (0.5, 0.9, 0.99, 0.999, 0.9999)
REFITS, TWIN_ROWS, TWIN_C = 20, 400, 0.1


@cache
def twin_weights(penalty: str) -> np.ndarray:
    """[correlation, refit, column]. No setting changes this, so it is fitted once."""
    # Near-duplicates make a long flat valley in the loss, where a solver would stop too soon.
    model = penalised_logistic(penalty, TWIN_C).set_params(tol=1e-7)
    return np.array(
        [
            [model.fit(*twin_columns(TWIN_ROWS, r, refit)).coef_[0] for refit in range(REFITS)]
            for r in CORRELATIONS
        ]
    )


def l2_on_folds(seed: int) -> pd.DataFrame:
    """Unscaled L2 on the published table, with each fifth of the rows held out in turn."""
    table, scores = wide_table(seed), []
    for c in (0.01, 0.1, 1, 10, 100):
        model = LogisticRegression(C=c, l1_ratio=0, max_iter=2000)
        folds = cross_val_score(model, *table, cv=StratifiedKFold(5), scoring="roc_auc")
        scores.append({"C": c, "auc_mean": folds.mean(), "auc_sd": folds.std()})
    return pd.DataFrame(scores)
