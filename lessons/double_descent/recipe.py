"""Double descent in plain scikit-learn: one linear fit for each number of random columns."""

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error

from lessons.double_descent.problem import column_counts, linear_problem


def experiment(rows: int, inputs: int, noise: float, penalty: float, seed: int) -> pd.DataFrame:
    problem = linear_problem(rows, inputs, noise, seed)
    train, holdout = problem.parts["training"], problem.parts["holdout"]
    baseline = np.mean((holdout.target - train.target.mean()) ** 2)

    table = []
    for count in column_counts(rows):
        # Shrinking the columns as they multiply keeps weights and penalties comparable.
        columns = {
            name: problem.random_columns(problem.parts[name].data, count) / np.sqrt(count)
            for name in ("training", "holdout", "truth")
        }
        # With no penalty, the SVD solver picks the best fit that has the smallest weights.
        model = Ridge(alpha=penalty, fit_intercept=False, solver="svd")
        model.fit(columns["training"], train.target)
        errors = {
            name: mean_squared_error(problem.parts[name].target, model.predict(data))
            for name, data in columns.items()
        }
        size = np.linalg.norm(model.coef_)
        table.append({"columns": count, **errors, "baseline": baseline, "weight_size": size})
    return pd.DataFrame(table)
