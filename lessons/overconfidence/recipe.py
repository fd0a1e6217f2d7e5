"""Accuracy and log loss in plain scikit-learn: one boosted model for each number of trees."""

import pandas as pd
from sklearn.dummy import DummyClassifier
from sklearn.metrics import accuracy_score, log_loss

from lessons.overconfidence.problem import SIZES, model_of, splits


def experiment(rows: int, noise: float, depth: int, full_size: bool, seed: int) -> pd.DataFrame:
    parts = splits(rows, noise, full_size, seed)
    train, validation = parts["training"], parts["validation"]
    guesser = DummyClassifier().fit(*train)

    table = []
    for trees in SIZES:
        model = model_of(trees, depth, full_size).fit(*train)
        scores = {}
        for name, part in parts.items():
            chances = model.predict_proba(part.data)
            # Accuracy sees only the likelier class. Log loss sees the probabilities themselves.
            scores[f"{name}_accuracy"] = accuracy_score(part.target, chances.argmax(axis=1))
            scores[name] = log_loss(part.target, chances)
        scores["baseline_accuracy"] = guesser.score(*validation)
        scores["baseline"] = log_loss(validation.target, guesser.predict_proba(validation.data))
        table.append({"trees": trees, **scores})
    return pd.DataFrame(table)
