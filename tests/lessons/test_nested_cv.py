import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.svm import SVC

from benchmarks.reference.nested_iris import GRID, rbf_models
from lessons.nested_cv.experiment import Settings
from lessons.nested_cv.models import l1_path
from overfitlab import simulation
from overfitlab.drawing.encoding import unpack
from overfitlab.science.datasets import Rows
from overfitlab.science.linear import penalised_logistic
from overfitlab.science.nesting import nested_cv, nested_fits
from overfitlab.science.tuning_data import sparse_problem
from tests.support import result_of


def results(part, seeds=10, **changes):
    return [result_of("nested-cv", Settings(part=part, seed=s, **changes)) for s in range(seeds)]


def test_loops_match_scikit_learn_and_count_their_fits():
    iris, folds = Rows(*load_iris(return_X_y=True)), KFold(4, shuffle=True, random_state=5)
    fitted = []

    def fit(train, candidates):
        fitted.extend(candidates)
        return rbf_models(train, candidates)

    rounds = nested_cv(fit, iris, GRID, folds, folds)
    search = GridSearchCV(SVC(), {"C": [1, 10, 100], "gamma": [0.01, 0.1]}, cv=folds)
    assert [one.score for one in rounds] == list(cross_val_score(search, *iris, cv=folds))
    assert len(fitted) == nested_fits(4, 4, len(GRID)) == 100


@pytest.mark.parametrize("shrink", [1.0, 0.01])  # Tiny columns leave the intercept to move first.
def test_the_fits_that_are_skipped_would_have_been_all_zero(shrink):
    rows, grid = sparse_problem(101, seed=3)[0], np.geomspace(0.01, 10, 40)
    rows = Rows(shrink * rows.data, rows.target)
    path = l1_path(rows, grid)
    fits = [penalised_logistic("L1", c).fit(*rows) for c in grid]
    assert not path.used[0].any()
    assert np.array_equal(path.weights, [fit.coef_[0] for fit in fits])
    assert np.array_equal(path.intercepts, [fit.intercept_[0] for fit in fits])


def test_the_winner_climbs_and_its_truth_does_not():
    for result in results("winner"):
        table = result.table
        assert table.validation.is_monotonic_increasing
        assert (table.truth - 0.5).abs().max() < 0.03
        lift = table.validation.iloc[-1] - table.truth.iloc[-1]
        assert (result.finding == "inflated") == (lift > 0.05)
    assert {result.finding for result in results("winner", 3, noise_rows=2000)} == {"slight"}


@pytest.mark.parametrize("changes", [{}, {"rows": 100, "candidates": 4}])
def test_holdout_words_follow_the_validation_scores(changes):
    for result in results("holdout", **changes):
        scores = result.table.validation
        assert (result.finding == "inside") == (0 < scores.idxmax() < len(scores) - 1)
        assert ("tie" in result.notes) == ((scores == scores.max()).sum() > 1)
        assert result.facts["claimed"] == f"{scores.max():.1%}"


def test_every_row_is_tested_once_and_the_slider_counts_the_fits():
    for result in results("loops", 3):
        assert sorted(np.concatenate([one.test for one in result.rounds])) == list(range(200))
        distinct = len(set(result.facts["winners"].split(", ")))
        assert result.answer == {1: "agree", 2: "two"}.get(distinct, "more")
    run = simulation.simulate("nested-cv", Settings(part="loops"))
    assert unpack(run.stage)["slider"]["values"][-1] == run.result.facts["fits"] == 5 * (5 * 10 + 1)


def test_the_top_outer_score_oversells_a_model_that_is_no_better():
    leads, oversold = [], []
    for result in results("keep"):
        (kept,) = result.table[result.table.kept].itertuples()
        assert kept.validation == result.table.validation.max()
        top = result.entrants.loc[result.entrants.test.idxmax()]
        leads.append(kept.truth - top.truth)
        oversold.append(top.test - top.truth)
        assert result.answer in ("same", "worse" if leads[-1] > 0 else "better")
        assert result.answer == "same" or abs(leads[-1]) > 0.02
    assert abs(np.mean(leads)) < 0.02
    assert np.mean(oversold) > 0.03
