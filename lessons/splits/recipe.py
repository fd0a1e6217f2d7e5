"""One model and one table, cross-validated with five splitters in plain scikit-learn."""

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.metrics import accuracy_score, make_scorer, recall_score, root_mean_squared_error
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from overfitlab.science.structured import SPLITTERS, deal, structured_table

NEIGHBOURS = 5


def balanced_accuracy(target: np.ndarray, predicted: np.ndarray) -> float:
    """Each class's accuracy, averaged over the classes that these rows hold."""
    return recall_score(target, predicted, labels=np.unique(target), average="macro")


def experiment(data: str, folds: int, seed: int) -> pd.DataFrame:
    problem = structured_table(data, seed)
    table, fresh = problem.table, problem.fresh
    if problem.regression:
        model, guesser = KNeighborsRegressor(NEIGHBOURS), DummyRegressor()
        scorer = make_scorer(root_mean_squared_error)
    else:
        model, guesser = KNeighborsClassifier(NEIGHBOURS), DummyClassifier()
        scorer = make_scorer(balanced_accuracy if data == "rare" else accuracy_score)

    rounds = []
    for splitter in SPLITTERS:
        cv = deal(problem, splitter, folds, seed)
        scores = cross_val_score(model, *table, cv=cv, scoring=scorer)
        rounds += [(splitter, number, score) for number, score in enumerate(scores, start=1)]
    result = pd.DataFrame(rounds, columns=["splitter", "round", "validation"])
    if fresh is not None:
        result["truth"] = scorer(model.fit(*table), *fresh)
    return result.assign(baseline=scorer(guesser.fit(*table), *(fresh or table)))
