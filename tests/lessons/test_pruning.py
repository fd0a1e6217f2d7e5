from itertools import product

import numpy as np
import pytest
from scipy.stats import fisher_exact

from lessons.pruning import luck
from lessons.pruning.experiment import METHODS, Settings, run
from lessons.pruning.recipe import grow, problem, scores
from overfitlab.science.pruning import split_nodes, split_p_values


def test_p_values_are_fishers_exact_test():
    parts = problem(100, 0.2, 1)
    model, train = grow(parts), parts["training"]
    plain, corrected = (split_p_values(model, train, switch) for switch in (False, True))
    reaches = model.decision_path(train.data).toarray().astype(bool)
    for node in split_nodes(model):
        sides = model.tree_.children_left[node], model.tree_.children_right[node]
        counts = [np.bincount(train.target[reaches[:, side]], minlength=2) for side in sides]
        tail = min(fisher_exact(counts, alternative=way).pvalue for way in ("less", "greater"))
        assert plain[node] == pytest.approx(min(2 * tail, 1))
        assert corrected[node] == pytest.approx(min(2 * tail * 2 * (np.sum(counts) - 1), 1))


def test_reduced_error_finds_the_smallest_of_the_best_prunings():
    parts = problem(100, 0.0, 2)
    model = grow(parts)
    splits, found = split_nodes(model), []
    assert 4 <= len(splits) <= 12
    for choice in product([False, True], repeat=len(splits)):
        cut = np.zeros(model.tree_.node_count, dtype=bool)
        cut[splits] = choice
        row = scores(model, {name: parts[name] for name in ("training", "validation")}, cut)
        found.append((row["validation"], -row["leaves"]))
    pruned = run(Settings(method="reduced_error", rows=100, noise=0.0, seed=2)).table.iloc[0]
    assert (pruned.validation, -pruned.leaves) == max(found)


def test_the_search_fools_the_plain_test_but_not_the_corrected_one():
    searches = [luck.search_noise(seed) for seed in range(10)]
    assert np.mean([search.passed[0] for search in searches]) <= 5
    assert min(search.passed[-1] for search in searches) >= 95
    assert np.mean([search.passed_corrected for search in searches], axis=0).max() <= 5


def test_pruning_on_noise_flatters_the_validation_rows():
    settings = Settings(method="reduced_error", noise=0.5)
    pruned = [run(settings.changed(seed=seed)).table.iloc[0] for seed in range(5)]
    assert np.mean([row.validation - row.truth for row in pruned]) > 0.03


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("rows", "noise"), [(100, 0.0), (400, 0.15), (200, 0.5)])
def test_the_words_are_true_of_the_table(method, rows, noise):
    for seed in range(3):
        result = run(Settings(method=method, rows=rows, noise=noise, seed=seed))
        table = result.table
        chosen, full = table.iloc[result.chosen], table.iloc[-1]
        assert (full.leaves, full.training) == (result.full.leaves, 1)
        assert chosen.validation == table.validation.max()
        gain = chosen.truth - full.truth
        assert result.finding == (
            "helps" if gain > 0.02 else "hurts" if gain < -0.02 else "no_difference"
        )
        if result.finding == "helps":
            assert chosen.leaves < full.leaves and chosen.training < 1
        if method != "leaf_size":
            assert table.leaves.is_monotonic_increasing
        if method == "reduced_error":
            assert table.validation.is_monotonic_decreasing
            assert (result.answer == "most") == (3 * chosen.leaves < full.leaves)
