"""scikit-learn's random forest without the checks that it repeats for every tree."""

from functools import lru_cache
from typing import Self

import numpy as np
from sklearn import config_context
from sklearn.tree import DecisionTreeClassifier


@lru_cache(maxsize=16)
def bootstraps(trees: int, rows: int) -> list[tuple[int, np.ndarray]]:
    """Each tree's seed, and how often it draws each row. Neither depends on what the rows hold."""
    seeds = np.random.RandomState(0).randint(np.iinfo(np.int32).max, size=trees)
    draws = [np.random.RandomState(seed).randint(0, rows, rows) for seed in seeds]
    counts = [np.bincount(drawn, minlength=rows).astype(np.uint8) for drawn in draws]
    return list(zip(seeds, counts, strict=True))


class QuickForest:
    """The same trees as `RandomForestClassifier(trees, max_depth=max_depth, random_state=0)`.

    On a few hundred rows, cloning and checking a tree takes longer than growing it.
    The labels must be 0 and 1, and no value may be missing.
    """

    def __init__(self, trees: int, max_depth: int | None = None) -> None:
        self.trees, self.max_depth = trees, max_depth

    def fit(self, data: np.ndarray, target: np.ndarray) -> Self:
        data, target = np.asarray(data, dtype=np.float32), np.asarray(target)
        rng = np.random.RandomState(0)
        tree = DecisionTreeClassifier(
            max_depth=self.max_depth, max_features="sqrt", random_state=rng
        )
        self.grown = []
        with config_context(skip_parameter_validation=True, assume_finite=True):
            for seed, counts in bootstraps(self.trees, len(target)):
                rng.seed(seed)  # Far cheaper than making a generator for each tree.
                tree.fit(data, target, sample_weight=counts.astype(float), check_input=False)
                self.grown.append(tree.tree_)
        return self

    def predict_proba(self, data: np.ndarray) -> np.ndarray:
        data = np.asarray(data, dtype=np.float32)
        return np.sum([tree.predict(data) for tree in self.grown], axis=0) / self.trees

    def predict(self, data: np.ndarray) -> np.ndarray:
        return self.predict_proba(data).argmax(axis=1)
