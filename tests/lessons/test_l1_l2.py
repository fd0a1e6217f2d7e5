import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from lessons.l1_l2.charts import caption
from lessons.l1_l2.experiment import Settings
from lessons.l1_l2.side_experiments import twin_weights
from overfitlab import content
from overfitlab.drawing.penalties import penalty_axis, penalty_text
from overfitlab.science.columns import marked_wide_table, twin_columns, wide_table
from overfitlab.science.linear import logistic_path
from overfitlab.science.metrics import standard_error
from overfitlab.science.ranking import row_auc
from tests.support import result_of


def test_the_wide_table_is_the_published_one():
    data, target = wide_table(0)
    assert data.shape == (1400, 200)
    assert (data[0, 0], data.sum()) == pytest.approx((0.211602156507189, -1571.5903136886093))
    assert target.sum() == 684


def test_the_columns_marked_as_junk_are_standard_noise():
    table, real = marked_wide_table(3)
    assert real.sum() == 15
    assert ((np.abs(table.data.std(axis=0) - 1) > 0.2) == real).all()


@pytest.mark.parametrize("penalty", ["L1", "L2"])
def test_the_path_meets_the_conditions_in_the_maths(penalty):
    train, grid = wide_table(1).part(slice(400)), np.array([0.01, 0.05, 0.2])
    path = logistic_path(train, penalty, grid)
    scaled = (train.data - train.data.mean(axis=0)) / train.data.std(axis=0)
    pull = grid[:, None] * (train.target - expit(path.scores(train.data))) @ scaled
    if penalty == "L2":
        assert pull == pytest.approx(path.weights, abs=1e-5)
    else:
        assert pull[path.used] == pytest.approx(np.sign(path.weights[path.used]), abs=0.02)
        assert np.abs(pull[~path.used]).max() < 1.02


def test_row_auc_has_the_mean_and_the_standard_error_of_auc():
    rng, target = np.random.default_rng(0), np.arange(300) < 90
    scores = (rng.normal(size=(1000, 300)) + target).round(1)
    shares = row_auc(target, scores)
    assert shares[0].mean() == pytest.approx(roc_auc_score(target, scores[0]))
    assert standard_error(shares).mean() == pytest.approx(shares.mean(axis=1).std(), rel=0.07)


def test_the_axis_shows_lambda_as_one_over_c():
    ticks = penalty_axis([0.001, 10]).ticks
    assert (ticks[0.001], ticks[10]) == ("C 0.001<br>λ 1,000", "10<br>0.1")
    assert penalty_text(0.00001) == "C = 0.00001, λ = 100,000"


def test_l1_deletes_a_twin_only_when_they_are_almost_copies():
    assert np.corrcoef(twin_columns(20_000, 0.9, 0).data.T)[0, 1] == pytest.approx(0.9, abs=0.01)
    deleted = twin_weights("L1") == 0
    shares = deleted.any(axis=2).mean(axis=1)
    assert shares[1] < 0.2 < 0.8 < shares[-1]
    assert deleted[-1].any(axis=0).all(), "each column is sometimes the one that goes"
    assert (twin_weights("L2") > 0).all()


@pytest.mark.parametrize(
    "changes",
    [{}, {"seed": 1}, {"seed": 2}, {"rows": 100}, {"scale": False, "seed": 1}, {"full_size": True}],
    ids=str,
)
def test_the_words_are_true_of_the_table(changes):
    result = result_of("l1-l2", Settings(**changes))
    l1, l2 = (result.table[result.table.penalty == name] for name in ("L1", "L2"))
    best, lead = l1.loc[l1.validation.idxmax()], l1.validation.max() - l2.validation.max()
    assert {"l1_wins": lead > 0.02, "l2_wins": lead < -0.02, "no_difference": abs(lead) < 0.05}[
        result.finding
    ]
    assert (result.answer in ("only_real", "real_and_junk")) == (best["real"] == 15)
    assert (result.answer in ("some_of_each", "real_and_junk")) == (best.junk > 0)
    assert (l2.used == 200).all()
    if "both_ends" in result.notes:
        assert l1.validation.iloc[-1] < best.validation - 0.02
    for position, row in enumerate(l1.itertuples()):
        text = caption(result, content.words("l1-l2"), position)
        assert text.startswith("Nothing left") == (row.used == 0)
        if row.used == 0:
            assert row.training == row.validation == 0.5
        if text.startswith("Too"):
            assert row.validation < best.validation
            assert text.startswith("Too strong") == (float(row.C) < float(best.C))
