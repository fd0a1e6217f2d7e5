import numpy as np
import pytest
from scipy import ndimage

from lessons.augmentation.experiment import Settings
from lessons.augmentation.recipe import flexible_model
from overfitlab.science.augmenting import SHIFTS, alter, augment, placed_digits
from overfitlab.science.digits import all_digits
from overfitlab.science.support_vectors import prefix_predictions
from tests.support import result_of


@pytest.mark.parametrize("change", SHIFTS)
def test_a_shift_moves_the_way_that_its_name_says(change):
    data = all_digits().data[:20]
    down, right = ("down" in change) - ("up" in change), ("right" in change) - ("left" in change)
    expected = ndimage.shift(data.reshape(-1, 8, 8), (0, down, right), order=0)
    assert (alter(data, change) == expected.reshape(-1, 64)).all()


def test_a_flip_does_what_its_name_says():
    picture = all_digits().data[2].reshape(8, 8)
    flips = {"mirrored": np.fliplr(picture), "upside down": np.flipud(picture)}
    for change, expected in (flips | {"half a turn": np.rot90(picture, 2)}).items():
        assert (alter(picture, change) == expected.ravel()).all()


@pytest.mark.parametrize("seed", range(3))
def test_a_shared_kernel_predicts_what_a_refit_does(seed):
    originals, test = placed_digits(40, True, seed)
    train = augment(originals, ["left", "mirrored"])
    answers = prefix_predictions(flexible_model(), train, [40, 120], test.data)
    for size, (on_train, on_test) in zip([40, 120], answers, strict=True):
        refit = flexible_model().fit(*train.part(slice(size)))
        assert (on_train == refit.predict(train.data[:size])).all()
        assert (on_test == refit.predict(test.data)).all()


def test_no_copy_is_a_test_row():
    result = result_of("augmentation", Settings())
    assert not {row.tobytes() for row in result.train.data} & {
        row.tobytes() for row in result.test.data
    }


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("case", "expected"), [("shifts", "helps"), ("flips", "hurts"), ("linear", "hurts")]
)
def test_each_step_shows_its_own_effect(seed, case, expected):
    assert result_of("augmentation", Settings(seed=seed, case=case)).answer == expected


@pytest.mark.parametrize("seed", range(3))
def test_flips_cost_the_digits_that_change_meaning_more_than_zero(seed):
    by_digit = result_of("augmentation", Settings(seed=seed, case="flips")).by_digit
    loss = by_digit[0] - by_digit[-1]
    assert loss[[2, 5, 6, 9]].mean() > loss[0] + 0.02


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("case", ["shifts", "flips", "linear"])
@pytest.mark.parametrize("changes", [{}, {"rows": 20}, {"centred": True, "off_centre": True}])
def test_the_words_are_true_of_the_table(seed, case, changes):
    result = result_of("augmentation", Settings(seed=seed, case=case, **changes))
    table, facts = result.table, result.facts
    for verdict, gain in zip(result.verdicts, table.test - facts["plain_test"], strict=True):
        assert {"helps": gain > 0.02, "hurts": gain < -0.02}.get(verdict, abs(gain) < 0.04)
    shares = np.bincount(result.test.target) / facts["test_rows"]
    np.testing.assert_allclose(result.by_digit @ shares, table.test)
    assert facts["all_rows"] == len(result.train.target)
    assert ("negative_gap" in result.notes) == (facts["full_test"] > facts["full_training"])
    if "worst_digit" in result.notes:
        assert facts["full_worst"] < facts["plain_worst"] - 0.02
