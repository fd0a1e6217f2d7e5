"""The fitting graph in plain scikit-learn: one tree for each size."""

import pandas as pd
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from overfitlab.science.datasets import tree_problem
from overfitlab.science.trees import tree_sizes


def experiment(data: str, rows: int, noise: float, seed: int) -> pd.DataFrame:
    train, holdout, fresh = tree_problem(data, rows, noise, seed)
    # Diabetes asks for a number, so `score` is R squared there, and accuracy elsewhere.
    tree_of = DecisionTreeRegressor if data == "diabetes" else DecisionTreeClassifier
    guesser = DummyRegressor() if data == "diabetes" else DummyClassifier()
    baseline = guesser.fit(*train).score(*holdout)
    full_tree = tree_of(max_leaf_nodes=len(train.target), random_state=0).fit(*train)

    table = []
    for leaves in tree_sizes(full_tree.get_n_leaves()):
        tree = tree_of(max_leaf_nodes=leaves, random_state=0).fit(*train)
        scores = {"training": tree.score(*train), "holdout": tree.score(*holdout)}
        if fresh is not None:
            scores["truth"] = tree.score(*fresh)
        table.append({"leaves": leaves, "nodes": 2 * leaves - 1, **scores, "baseline": baseline})
    return pd.DataFrame(table)
