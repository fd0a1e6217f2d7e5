"""Four ways to limit a tree, with one fit for each slider position."""

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier
from sklearn.tree import DecisionTreeClassifier

from overfitlab.science.datasets import FRESH_ROWS, Rows, wave
from overfitlab.science.pruning import deepest_first, holders, split_p_values, validation_mistakes

# Every slider runs from the simplest tree to the full one.
LEVELS = np.array([*(m / 10**power for power in range(6, 0, -1) for m in (1, 2, 5)), 1])
PRICES = np.array([*np.geomspace(0.2, 0.0007, 36), 0.0001])


def leaf_sizes(rows: int) -> np.ndarray:
    return np.unique(np.geomspace(1, 0.6 * rows, 24).round().astype(int))[::-1]


def stages(splits: int) -> np.ndarray:
    return np.unique(np.linspace(0, splits, 101).round().astype(int))[::-1]


def problem(rows: int, noise: float, seed: int) -> dict[str, Rows]:
    table = wave(2 * rows + FRESH_ROWS, noise, seed)
    return {
        "training": table.part(slice(rows)),
        "validation": table.part(slice(rows, 2 * rows)),
        "truth": table.part(slice(2 * rows, None)),
    }


def grow(parts: dict[str, Rows], **limits: float) -> DecisionTreeClassifier:
    return DecisionTreeClassifier(random_state=0, **limits).fit(*parts["training"])


def scores(
    model: DecisionTreeClassifier, parts: dict[str, Rows], cut: np.ndarray | None = None
) -> dict[str, float]:
    """The tree's size and accuracies, after turning each `cut` node into a leaf."""
    tree = model.tree_
    holder = holders(model, cut) if cut is not None else np.arange(tree.node_count)
    answers = model.classes_[tree.value[holder, 0].argmax(axis=1)]
    found: dict[str, float] = {"leaves": len(set(holder[tree.children_left < 0]))}
    for name, part in parts.items():
        found[name] = np.mean(answers[model.apply(part.data)] == part.target)
    guesser = DummyClassifier().fit(*parts["training"])
    return found | {"baseline": guesser.score(*parts["validation"])}


def leaf_size(rows: int, noise: float, seed: int) -> pd.DataFrame:
    parts = problem(rows, noise, seed)
    return pd.DataFrame(
        {"min_leaf": size, **scores(grow(parts, min_samples_leaf=size), parts)}
        for size in leaf_sizes(rows)
    )


def significance(rows: int, noise: float, corrected: bool, seed: int) -> pd.DataFrame:
    parts = problem(rows, noise, seed)
    table = []
    for level in LEVELS:
        # Cutting at the first split that fails gives the same tree as stopping there.
        model = grow(parts)
        fails = split_p_values(model, parts["training"], corrected) > level
        table.append({"level": level, **scores(model, parts, fails)})
    return pd.DataFrame(table)


def reduced_error(rows: int, noise: float, seed: int) -> pd.DataFrame:
    parts = problem(rows, noise, seed)
    table = []
    for checked in stages(grow(parts).get_n_leaves() - 1):
        model = grow(parts)
        as_leaf, as_branch = validation_mistakes(model, parts["validation"])
        cut = np.zeros(model.tree_.node_count, dtype=bool)
        for node in deepest_first(model)[:checked]:
            cut[node] = as_leaf[node] <= as_branch[node]  # A tie goes to the simpler tree.
        table.append({"checked": checked, **scores(model, parts, cut)})
    return pd.DataFrame(table)


def cost_complexity(rows: int, noise: float, seed: int) -> pd.DataFrame:
    parts = problem(rows, noise, seed)
    return pd.DataFrame(
        {"price": price, **scores(grow(parts, ccp_alpha=price), parts)} for price in PRICES
    )
