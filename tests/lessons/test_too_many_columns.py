import numpy as np
import pytest
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LinearRegression

from lessons.too_many_columns.experiment import Settings, run
from overfitlab.science.extra_columns import search_problem
from overfitlab.science.selection import stepwise


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_the_search_agrees_with_scikit_learns(direction):
    parts, _ = search_problem(4, 50, 0.8, seed=3)
    train, validation = parts["training"], parts["validation"]
    split = [(np.arange(40), np.arange(40, 90))]
    selector = SequentialFeatureSelector(
        LinearRegression(), n_features_to_select=6, direction=direction, cv=split
    ).fit(np.r_[train.data, validation.data], np.r_[train.target, validation.target])
    order = stepwise(train, validation, direction == "forward").order
    assert sorted(order[:6]) == list(selector.get_support(indices=True))


@pytest.mark.parametrize("extra", ["junk", "squares", "ratios"])
@pytest.mark.parametrize(("rows", "signal"), [(15, 0.9), (40, 0.0), (45, 0.8)])
def test_the_fit_is_perfect_only_at_as_many_numbers_as_rows(extra, rows, signal):
    for seed in range(5):
        result = run(Settings(extra=extra, rows=rows, signal=signal, seed=seed))
        table = result.table
        assert table.added.iloc[-1] + 9 == rows
        assert (np.diff(table.training) > 0).all()
        assert table.training.iloc[-1] == pytest.approx(1, abs=1e-12)
        if result.finding != "holds":
            assert table.holdout.iloc[-1] < table.holdout[0] - 0.02
        if result.finding == "collapses":
            assert table.holdout.iloc[-1] < table.baseline[0] - 0.02


@pytest.mark.parametrize("part", ["forward", "backward"])
@pytest.mark.parametrize("changes", [{}, {"junk": 2}, {"signal": 0.0, "validation_rows": 15}])
def test_the_words_are_true_of_the_search(part, changes):
    flattery = []
    for seed in range(10):
        result = run(Settings(part=part, seed=seed, **changes))
        table, facts = result.table, result.facts
        winner, used = table.iloc[facts["best"]], result.fits.used[facts["best"]]
        assert winner.validation == table.validation.max()
        assert facts["kept_real"] == used[result.real].sum()
        assert facts["kept_junk"] == used[~result.real].sum()
        gain = winner.test - table.test.iloc[-1]
        assert result.finding != "helps" or gain > 0.02
        assert result.finding != "hurts" or gain < -0.02
        flattery.append(winner.validation - winner.truth)
        assert ("flatters" in result.notes) == (flattery[-1] > 0.02)
        # The caption's next score is the one that the next slider position shows.
        trials, scores = result.search.trials, table.validation
        moves, reached = (
            (trials[:-1], scores[1:]) if part == "forward" else (trials[1:], scores[:-1])
        )
        assert np.allclose(np.nanmax(moves, axis=1), reached)
    if "junk" not in changes:
        assert np.mean(flattery) > 0.02


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("part", ["forward", "backward"])
def test_the_answer_counts_junk_let_in_or_real_columns_lost(seed, part):
    result = run(Settings(seed=seed, part=part))
    held = result.fits.used[result.table.validation.argmax()]
    count = (held & ~result.real if part == "forward" else ~held & result.real).sum()
    assert result.answer == {0: "none", 1: "little", 2: "little"}.get(count, "more")
