"""Repeated cross-validation of two forests in plain scikit-learn, on the same folds."""

import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

from overfitlab.science.comparison import corrected_interval
from overfitlab.science.lottery_data import lottery_problem

DEPTHS = {"close": {"shallow": 6, "deep": 10}, "far": {"shallow": 1, "deep": 10}}
TREES, FULL_SIZE_TREES = 6, 200


def by_shuffle(scores: pd.DataFrame) -> pd.DataFrame:
    """Each shuffle's mean scores, and the interval for their difference from all folds so far."""
    scores = scores.assign(difference=scores.shallow - scores.deep)
    table = scores.groupby("shuffle", as_index=False).mean()
    folds = len(scores) // len(table)
    so_far = [scores.difference[scores.shuffle <= last].to_numpy() for last in table.shuffle]
    table[["mean_so_far", "margin"]] = [corrected_interval(d, 1 / (folds - 1)) for d in so_far]
    return table


def experiment(pair: str, rows: int, folds: int, full_size: bool, seed: int) -> pd.DataFrame:
    table, splitters, fresh = lottery_problem(rows, folds, full_size, seed)
    trees = FULL_SIZE_TREES if full_size else TREES
    rounds: list[dict[str, float]] = []
    for shuffle, splitter in enumerate(splitters, start=1):
        for train, validation in splitter.split(*table):
            scored_on = {"": table.part(validation)}
            if fresh:
                scored_on["_truth"] = fresh[len(rounds)]
            scores: dict[str, float] = {"shuffle": shuffle}
            for name, depth in DEPTHS[pair].items():
                forest = RandomForestClassifier(trees, max_depth=depth, random_state=0)
                forest.fit(*table.part(train))
                for suffix, (data, target) in scored_on.items():
                    scores[name + suffix] = roc_auc_score(target, forest.predict_proba(data)[:, 1])
            rounds.append(scores)
    return by_shuffle(pd.DataFrame(rounds))
