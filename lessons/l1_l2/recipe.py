"""L1 against L2 in plain scikit-learn: one fit for each penalty and each C."""

import pandas as pd
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from overfitlab.science.columns import wide_problem
from overfitlab.science.linear import ZERO_WEIGHT, penalised_logistic


def c_values(full_size: bool) -> list[float]:
    """From a strong penalty to almost none, in small steps where L1 changes fastest."""
    strong = [0.00001, 0.0001] * full_size + [0.001, 0.002, 0.004, 0.007, 0.01, 0.015, 0.02, 0.025]
    return [*strong, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.13, 0.2, 0.3, 0.5, 1, 2, 10]


def experiment(rows: int, scale: bool, full_size: bool, seed: int) -> pd.DataFrame:
    train, validation, fresh, real = wide_problem(rows, full_size, seed)
    parts = {"training": train, "validation": validation, "truth": fresh}
    table = []
    for penalty in ("L1", "L2"):
        for c in c_values(full_size):
            # Inside the pipeline, the scaler learns from the training rows alone.
            scaler = StandardScaler() if scale else "passthrough"
            model = make_pipeline(scaler, penalised_logistic(penalty, c)).fit(*train)
            used = abs(model[-1].coef_[0]) > ZERO_WEIGHT
            counts = {"used": used.sum(), "real": used[real].sum(), "junk": used[~real].sum()}
            scores = {
                name: roc_auc_score(part.target, model.decision_function(part.data))
                for name, part in parts.items()
                if part is not None
            }
            table.append({"penalty": penalty, "C": c, **counts, **scores, "baseline": 0.5})
    # C as text keeps its small values readable; rounding settles scores that end in an exact 5.
    return pd.DataFrame(table).round(10).astype({"C": str})
