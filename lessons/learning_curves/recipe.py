"""Two learning curves in plain scikit-learn: one fit for each size and each draw of rows."""

import pandas as pd
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression

from overfitlab.science.learning_data import curve_draws, curve_sizes

TREES, FULL_SIZE_TREES = 13, 100


def experiment(
    wide_model: str, moons_model: str, rows: int, full_size: bool, seed: int
) -> pd.DataFrame:
    models = {
        "forest": RandomForestClassifier(FULL_SIZE_TREES if full_size else TREES, random_state=0),
        "logistic": LogisticRegression(max_iter=1000),
    }
    table = []
    for problem, name in (("wide", wide_model), ("moons", moons_model)):
        for train, holdout, fresh in curve_draws(problem, rows, full_size, seed):
            baseline = DummyClassifier().fit(*train).score(*holdout)
            for size in curve_sizes(rows, full_size):
                subset = train.part(slice(size))
                model = models[name].fit(*subset)
                scores = {"training": model.score(*subset), "holdout": model.score(*holdout)}
                if fresh is not None:
                    scores["truth"] = model.score(*fresh)
                table.append({"problem": problem, "rows": size, **scores, "baseline": baseline})
    return pd.DataFrame(table).groupby(["problem", "rows"], sort=False, as_index=False).mean()
