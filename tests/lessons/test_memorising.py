import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from lessons.memorising.experiment import Settings, diagnose, on_unit_square, run


@pytest.mark.parametrize("rounded", [False, True])
@pytest.mark.parametrize(("rows", "noise"), [(100, 0.3), (400, 0.15), (200, 0.0)])
def test_the_words_are_true_of_the_table(rows, noise, rounded):
    for seed in range(4):
        result = run(Settings(seed=seed, rows=rows, noise=noise, rounded=rounded))
        first, last = result.table.iloc[0], result.table.iloc[-1]
        matches = (result.holdout.data[:, None] == result.train.data).all(axis=2).any(axis=1)
        assert result.facts["found"] == matches.sum()
        assert first.holdout == first.baseline
        change = last.holdout - last.baseline
        assert {
            "never_found": matches.mean() <= 0.02 and abs(change) <= matches.mean() + 1e-9,
            "unclear": matches.mean() > 0.02,
            "helps": change > 0.02,
            "hurts": change < -0.02,
        }[result.finding]
        if result.trees and result.trees.beats_table:
            assert result.trees.scores.holdout.iloc[-1] > last.holdout + 0.02


def test_the_trees_score_what_refitted_trees_score():
    result = run(Settings(seed=3))
    train, holdout = on_unit_square(result.train), on_unit_square(result.holdout)
    for tree in result.trees.scores.itertuples():
        refit = DecisionTreeClassifier(max_leaf_nodes=tree.leaves, random_state=0).fit(*train)
        assert (tree.training, tree.holdout) == (refit.score(*train), refit.score(*holdout))


def test_the_tree_wins_and_all_three_diagnoses_appear_on_most_seeds():
    trees = [run(Settings(seed=seed)).trees for seed in range(10)]
    textbook = [list(t.scores.diagnosis) == ["underfit", "about_right", "overfit"] for t in trees]
    assert trees[0].beats_table and textbook[0]
    assert sum(tree.beats_table for tree in trees) >= 9
    assert sum(textbook) >= 8


def test_a_diagnosis_needs_a_clear_difference():
    right = np.arange(200) < np.array([[120], [170], [168]])
    assert diagnose(right) == ["underfit", "about_right", "close"]
    assert diagnose(right[::-1]) == ["close", "about_right", "overfit"]
