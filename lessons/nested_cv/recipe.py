"""Choosing a model and scoring the choice, in plain scikit-learn. Guessing scores 0.5."""

import numpy as np
import pandas as pd
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score, cross_validate
from sklearn.neighbors import NearestCentroid

from overfitlab.science.linear import penalised_logistic
from overfitlab.science.tuning_data import c_grid, noise_contest, sparse_problem, three_parts


def winner(noise_rows: int, seed: int) -> pd.DataFrame:
    (data, target), fresh, candidates = noise_contest(noise_rows, seed)
    best, truth, table = -1.0, 0.0, []
    for tried, columns in enumerate(candidates, start=1):
        score = cross_val_score(NearestCentroid(), data[:, columns], target, cv=5).mean()
        if score > best + 1e-9:  # Rounding error must not break a tie.
            model = NearestCentroid().fit(data[:, columns], target)
            best, truth = score, model.score(fresh.data[:, columns], fresh.target)
        table.append({"tried": tried, "validation": best, "truth": truth})
    return pd.DataFrame(table).assign(baseline=0.5)


def holdout(rows: int, candidates: int, seed: int) -> pd.DataFrame:
    table, fresh = sparse_problem(rows, seed)
    sub_training, validation, test = three_parts(rows)
    scores = []
    for c in c_grid(candidates):
        model = penalised_logistic("L1", c).fit(*table.part(sub_training))
        scores.append((c, 1 / c, model.score(*table.part(validation)), model.score(*fresh)))
    grid = pd.DataFrame(scores, columns=["C", "lambda", "validation", "truth"])

    # The validation rows have done their job, so the winner may learn from them too.
    best = grid.C[grid.validation.idxmax()]
    model = penalised_logistic("L1", best).fit(*table.part(np.r_[sub_training, validation]))
    return grid.assign(test=model.score(*table.part(test)), baseline=0.5)


def tuner(candidates: int, inner: int) -> GridSearchCV:
    """A model whose `fit` cross-validates every C, then refits the best on all that it is given."""
    return GridSearchCV(penalised_logistic("L1", 1.0), {"C": c_grid(candidates)}, cv=KFold(inner))


def loops(rows: int, candidates: int, outer: int, inner: int, seed: int) -> pd.DataFrame:
    table, fresh = sparse_problem(rows, seed)
    # The search is the inner loop. Cross-validating the search adds the outer one.
    nested = cross_validate(
        tuner(candidates, inner), *table, cv=KFold(outer), return_estimator=True
    )
    searches = nested["estimator"]
    return pd.DataFrame(
        {
            "round": range(1, outer + 1),
            "lambda": [1 / search.best_params_["C"] for search in searches],
            "validation": [search.best_score_ for search in searches],
            "test": nested["test_score"],
            "truth": [search.score(*fresh) for search in searches],
            "baseline": 0.5,
        }
    )


def keep(rows: int, candidates: int, outer: int, inner: int, seed: int) -> pd.DataFrame:
    table, fresh = sparse_problem(rows, seed)
    # The score to report.
    nested = cross_val_score(tuner(candidates, inner), *table, cv=KFold(outer)).mean()
    # The model to keep is this search's `best_estimator_`.
    search = tuner(candidates, inner).fit(*table)
    grid = c_grid(candidates)
    return pd.DataFrame(
        {
            "C": grid,
            "lambda": 1 / grid,
            "kept": grid == search.best_params_["C"],
            "validation": search.cv_results_["mean_test_score"],
            "truth": [penalised_logistic("L1", c).fit(*table).score(*fresh) for c in grid],
            "nested": nested,
            "baseline": 0.5,
        }
    )
