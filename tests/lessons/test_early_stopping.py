import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import log_loss

from benchmarks.reference.early_stop import compute
from lessons.early_stopping.experiment import Settings
from overfitlab.science.boosting import boosted_trees, fit_boosting, staged_log_loss, staged_logits
from overfitlab.science.datasets import wave
from overfitlab.science.stopping import stop_early
from tests.support import result_of


@pytest.mark.parametrize("kind", [{}, {"exact": True}, {"subsample": 0.5}], ids=str)
def test_a_stage_is_the_model_that_a_refit_gives(kind):
    train, other = wave(200, 0.2, 1), wave(100, 0.2, 2)
    model = fit_boosting(boosted_trees(12, 3, **kind), train)
    refit = boosted_trees(7, 3, **kind).fit(*train)
    assert staged_logits(model, other.data)[6] == pytest.approx(refit.decision_function(other.data))
    expected = log_loss(other.target, refit.predict_proba(other.data))
    assert staged_log_loss(model, other, [2, 7])[1] == pytest.approx(expected)


@pytest.mark.parametrize("patience", [1, 3, 10])
def test_the_rule_stops_where_scikit_learn_does(patience):
    train, other = wave(200, 0.2, 1), wave(100, 0.2, 2)
    losses = staged_log_loss(boosted_trees(80, 3).fit(*train), other)
    live = boosted_trees(80, 3).set_params(early_stopping=True, n_iter_no_change=patience, tol=0)
    live.fit(*train, X_val=other.data, y_val=other.target)
    assert stop_early(losses, patience).stopped_at == live.n_iter_ < 80


def test_the_rule_on_worked_examples():
    losses = np.array([0.60, 0.55, 0.56, 0.54, 0.55, 0.57, 0.50])
    assert stop_early(losses, 2) == (6, 4)
    assert stop_early(losses, 3) == (7, 7)
    assert stop_early(losses, 2, least_improvement=0.02) == (4, 2)
    assert stop_early(np.ones(5), 2) == (3, 1)


@given(st.lists(st.floats(0, 1), min_size=1), st.integers(1, 9), st.sampled_from([0, 0.1]))
def test_the_rule_never_looks_ahead_and_waiting_never_keeps_a_higher_loss(losses, patience, least):
    losses = np.array(losses)
    stop = stop_early(losses, patience, least)
    assert stop_early(losses[: stop.stopped_at], patience, least) == stop
    assert losses[stop_early(losses, patience + 1, least).kept - 1] <= losses[stop.kept - 1]


@pytest.mark.parametrize(
    "changes",
    [
        *({"seed": seed} for seed in range(4)),
        {"rate": 0.01},
        {"rate": 0.01, "least_improvement": 0.03},
        {"rate": 0.3, "validation_rows": 30},
    ],
    ids=str,
)
def test_the_words_are_true_of_the_table(changes):
    result = result_of("early-stopping", Settings(**changes))
    table, usual = result.table, result.table.iloc[result.usual]
    gain = result.curves["test"].iloc[-1] - usual.test
    true_gain = result.curves["truth"].iloc[-1] - usual.truth
    if result.finding == "no_difference":
        assert abs(true_gain) < 0.03
    else:
        sign = 1 if result.finding == "helps" else -1
        assert sign * gain > 0.01
        assert sign * true_gain > 0
    assert ("hasty" in result.notes) == (table.validation < table.validation[0] - 0.01).any()
    assert result.facts["enough_validation"] == table.validation.min()
    assert ((table.stopped_at - table.kept == table.patience) | (table.stopped_at == 300)).all()


def test_the_full_size_page_shows_the_published_stop():
    result = result_of("early-stopping", Settings(full_size=True))
    shown = result.table.loc[result.usual, ["stopped_at", "kept", "validation"]]
    assert shown.tolist() == pytest.approx(compute(0)[0], abs=1e-4)
