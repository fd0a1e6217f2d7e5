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
from overfitlab.science.network import Networks, as_inputs, kept_units, train_networks
from tests.support import result_of


@pytest.mark.parametrize("rate", [0.0, 0.5])
def test_gradients_match_finite_differences(rate):
    rng = np.random.default_rng(0)
    rows = Rows(rng.normal(size=(12, 4)), np.arange(12) % 3)
    network = Networks(*(rng.normal(size=shape) for shape in [(1, 5, 5), (1, 3, 5), (1, 3, 1)]))
    inputs, kept = as_inputs(rows.data), next(kept_units([rate], 5, 12, 0))

    def loss():
        units = network.units(inputs) * kept / (1 - rate)
        (votes,) = network.outgoing @ units + network.class_bias
        return log_loss(rows.target, softmax(votes.T, axis=1))

    gradients = network.gradients(inputs, rows.target, kept, np.array(1 / (1 - rate)))
    for weights, slopes in zip(network, gradients, strict=True):
        for place in np.ndindex(weights.shape):
            weights[place] += 1e-5
            above = loss()
            weights[place] -= 2e-5
            below = loss()
            weights[place] += 1e-5
            assert slopes[place] == pytest.approx((above - below) / 2e-5, abs=1e-6)


def test_without_dropout_training_follows_scikit_learn():
    train = all_digits().part(slice(100))
    (start,) = train_networks(train, 16, [0.0], 1, seed=0, step=0.0)
    *_, ours = train_networks(train, 16, [0.0], 20, seed=0)
    theirs = MLPClassifier((16,), alpha=0, learning_rate_init=0.02, batch_size=100, shuffle=False)
    theirs.partial_fit(*train, classes=range(10))
    theirs.coefs_ = [start.incoming[0, :, :-1].T.copy(), start.outgoing[0].T.copy()]
    theirs.intercepts_ = [start.incoming[0, :, -1].copy(), start.class_bias.flatten()]
    del theirs._optimizer  # Forget the step that was only taken to set the model up.
    for _ in range(20):
        theirs.partial_fit(*train)
    np.testing.assert_allclose(ours.incoming[0, :, :-1].T, theirs.coefs_[0], atol=1e-6)
    np.testing.assert_allclose(ours.outgoing[0].T, theirs.coefs_[1], atol=1e-6)


@pytest.mark.parametrize("rate", [0.2, 0.5, 0.9])
def test_masks_drop_the_stated_share(rate):
    first, second = islice(kept_units([rate], 64, 2000, 3), 2)
    assert (~first).mean() == pytest.approx(rate, abs=0.01)
    assert (first != second).any()


def test_training_at_rate_one_half_doubles_the_kept_units():
    train = all_digits().part(slice(50))
    (start,) = train_networks(train, 8, [0.5], 1, seed=0, step=0.0)
    (moved,) = train_networks(train, 8, [0.5], 1, seed=0)
    kept = next(kept_units([0.5], 8, 50, 0))
    slopes = start.gradients(as_inputs(train.data), train.target, kept, np.array(2.0))
    for before, after, slope in zip(start, moved, slopes, strict=True):
        assert (np.sign(before - after) == np.sign(slope)).all()


def test_a_network_learns_the_same_alone_as_beside_others():
    train, _, _ = mislabelled_digits(100, 0.3, 1)
    *_, together = train_networks(train, 64, [0.9, 0.5, 0.0], 30, seed=1)
    *_, alone = train_networks(train, 64, [0.5], 30, seed=1)
    for ours, theirs in zip(together, alone, strict=True):
        assert (ours[1] == theirs[0]).all()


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
