"""scikit-learn's iris example: how much higher a search's own score is than the nested one."""

from itertools import product

import numpy as np
from sklearn import config_context
from sklearn.datasets import load_iris
from sklearn.model_selection import KFold
from sklearn.svm import SVC

from benchmarks.reference import Row, Table
from overfitlab.science.datasets import Rows
from overfitlab.science.nesting import Models, grid_search, nested_cv

TRIALS = 30
GRID = np.array(list(product((1, 10, 100), (0.01, 0.1))))  # C and gamma


def rbf_models(train: Rows, candidates: np.ndarray) -> Models:
    models = [SVC(C=c, gamma=gamma).fit(*train) for c, gamma in candidates]
    return lambda data: np.array([model.predict(data) for model in models])


def compute(seed: int) -> list[Row]:
    """The table is fixed, so the seed is the first of the 30 seeds that shuffle the folds."""
    iris, differences = Rows(*load_iris(return_X_y=True)), []
    with config_context(assume_finite=True, skip_parameter_validation=True):
        for trial in range(seed, seed + TRIALS):
            folds = KFold(4, shuffle=True, random_state=trial)
            claimed = grid_search(rbf_models, iris, GRID, folds).means.max()
            rounds = nested_cv(rbf_models, iris, GRID, folds, folds)
            differences.append(claimed - np.mean([one.score for one in rounds]))
    return [[round(float(np.mean(differences)), 6)]]


TABLES = {
    "nested_iris": Table(
        columns=["mean_difference"],
        published=[[0.007581]],
        tolerance={"mean_difference": 0.000001},
        compute=compute,
    )
}
