from itertools import islice

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from lessons.dropout.charts import first_masks
from lessons.dropout.experiment import HALF, Settings
from overfitlab.science.datasets import Rows
from overfitlab.science.digits import all_digits, mislabelled_digits
from overfitlab.science.network import Network, dropout_masks, train_network
from tests.support import result_of


@pytest.mark.parametrize("rate", [0.0, 0.5])
def test_gradients_match_finite_differences(rate):
    rng = np.random.default_rng(0)
    rows = Rows(rng.normal(size=(12, 4)), np.arange(12) % 3)
    network = Network(*(rng.normal(size=shape) for shape in [(4, 5), 5, (5, 3), 3]))
    mask = next(dropout_masks(rate, 12, 5, 0))

    def loss():
        votes = (network.units(rows.data) * mask) @ network.outgoing + network.class_bias
        return log_loss(rows.target, softmax(votes, axis=1))

    for weights, slopes in zip(network, network.gradients(rows, mask), strict=True):
        for place in np.ndindex(weights.shape):
            weights[place] += 1e-5
            above = loss()
            weights[place] -= 2e-5
            below = loss()
            weights[place] += 1e-5
            assert slopes[place] == pytest.approx((above - below) / 2e-5, abs=1e-6)


def test_without_dropout_training_follows_scikit_learn():
    train = all_digits().part(slice(100))
    (start,) = train_network(train, 16, 0.0, 1, seed=0, step=0.0)
    *_, ours = train_network(train, 16, 0.0, 20, seed=0)
    theirs = MLPClassifier((16,), alpha=0, learning_rate_init=0.02, batch_size=100, shuffle=False)
    theirs.partial_fit(*train, classes=range(10))
    theirs.coefs_ = [start.incoming.copy(), start.outgoing.copy()]
    theirs.intercepts_ = [start.unit_bias.copy(), start.class_bias.copy()]
    del theirs._optimizer  # Forget the step that was only taken to set the model up.
    for _ in range(20):
        theirs.partial_fit(*train)
    np.testing.assert_allclose(ours.incoming, theirs.coefs_[0], atol=1e-6)
    np.testing.assert_allclose(ours.outgoing, theirs.coefs_[1], atol=1e-6)


@pytest.mark.parametrize("rate", [0.2, 0.5, 0.9])
def test_masks_drop_the_stated_share_and_keep_the_average(rate):
    first, second = islice(dropout_masks(rate, 2000, 64, 3), 2)
    assert (first == 0).mean() == pytest.approx(rate, abs=0.01)
    assert first.mean() == pytest.approx(1, abs=0.03)
    assert (first != second).any()


def test_only_the_marked_training_labels_are_wrong():
    clean, clean_test, _ = mislabelled_digits(300, 0.0, 4)
    train, test, wrong = mislabelled_digits(300, 0.3, 4)
    assert wrong.sum() == 90
    assert ((train.target != clean.target) == wrong).all()
    assert (test.target == clean_test.target).all()
    assert len(np.unique(np.vstack([train.data, test.data]), axis=0)) == 1797


def test_units_in_the_picture_only_switch_on_as_the_rate_falls():
    kept = first_masks(result_of("dropout", Settings()))
    assert (kept[1:] >= kept[:-1]).all()
    assert kept[-1].all()


@pytest.mark.parametrize("seed", range(3))
def test_clean_labels_leave_dropout_little_to_win(seed):
    noisy, clean = (result_of("dropout", Settings(seed=seed, noise=n)) for n in (0.3, 0.0))
    assert clean.finding == "no_difference"
    assert "clean_labels" in clean.notes
    assert noisy.finding == "helps"
    assert noisy.memorised[HALF] < noisy.memorised[-1]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("changes", [{}, {"noise": 0.0}, {"epochs": 15}, {"rows": 50}])
def test_the_words_are_true_of_the_table(seed, changes):
    result = result_of("dropout", Settings(seed=seed, **changes))
    table, facts = result.table, result.facts
    for verdict, gain in zip(result.verdicts, table.test - facts["plain_test"], strict=True):
        assert {"helps": gain > 0.02, "hurts": gain < -0.02}.get(verdict, abs(gain) < 0.04)
    assert facts["half_test"] == table.set_index("drop_rate").test[0.5]
    assert (result.test[:, -1] == table.test).all()
    if "stop_early" in result.notes:
        assert facts["peak_test"] > facts["plain_test"] + 0.02
    if "too_much" in result.notes:
        assert facts["most_test"] < facts["half_test"] - 0.02
