"""Families of models, from simple to complex. Each gives outputs[setting, row] for any rows."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor

from overfitlab.science.boosting import boosted_trees
from overfitlab.science.datasets import Rows
from overfitlab.science.linear import lasso_path, logistic_path, ridge_path
from overfitlab.science.trees import GrownTree, tree_sizes

Predictor = Callable[[np.ndarray], np.ndarray]


class Family(NamedTuple):
    name: str
    setting: str
    values: np.ndarray
    fit: Callable[[Rows, np.ndarray, int], Predictor]  # from rows, values and the number of classes


def fit_trees(train: Rows, sizes: np.ndarray, classes: int) -> Predictor:
    tree = GrownTree(train, regression=not classes, max_leaves=int(sizes[-1]))
    outputs = tree.nodes.value[:, 0, -1] if classes == 2 else tree.predictions
    return lambda data: outputs[tree.stand_ins(sizes)][:, tree.model.apply(data)]


def fit_linear(penalty: str) -> Callable[[Rows, np.ndarray, int], Predictor]:
    def fit(train: Rows, c_values: np.ndarray, classes: int) -> Predictor:
        if not classes:
            return (lasso_path if penalty == "L1" else ridge_path)(
                train, 1 / c_values, False
            ).scores
        if classes == 2:
            return logistic_path(train, penalty, c_values, False).scores
        labels = np.unique(train.target)  # One model for each class, against the rest.
        paths = [
            logistic_path(Rows(train.data, train.target == k), penalty, c_values, False)
            for k in labels
        ]
        return lambda data: labels[np.argmax([path.scores(data) for path in paths], axis=0)]

    return fit


def fit_rounds(train: Rows, rounds: np.ndarray, classes: int) -> Predictor:
    model = boosted_trees(int(rounds[-1]), depth=4, rate=0.15).set_params(l2_regularization=1.0)
    if not classes:
        shared = {
            name: v
            for name, v in model.get_params().items()
            if name not in ("loss", "class_weight")
        }
        model = HistGradientBoostingRegressor(**shared)
    model.fit(*train)

    def predict(data: np.ndarray) -> np.ndarray:
        stages: Iterable[np.ndarray] = (
            model.staged_decision_function if classes == 2 else model.staged_predict
        )(data)
        return np.array(
            [stage.ravel().copy() for done, stage in enumerate(stages, 1) if done in rounds]
        )

    return predict


def families(rows: int, classes: int) -> dict[str, Family]:
    # The same C is a weaker penalty on more rows, and a very weak L1 penalty is slow to fit.
    penalties = np.geomspace(1e-4, 1, 9) * (10 if rows < 1000 else 1 if rows < 3000 else 0.3)
    rounds = 120 if classes <= 3 else max(360 // classes, 30)  # Each class has trees of its own.
    return {
        "tree": Family("decision tree", "leaves", tree_sizes(min(rows // 2, 1024), 24), fit_trees),
        "l1": Family("linear model with an L1 penalty", "C", penalties, fit_linear("L1")),
        "l2": Family("linear model with an L2 penalty", "C", penalties, fit_linear("L2")),
        "boosting": Family(
            "boosted trees", "rounds", np.unique(np.r_[1:5, 5 : rounds + 1 : 5]), fit_rounds
        ),
    }
