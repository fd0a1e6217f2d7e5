import numpy as np
import pytest
from sklearn.linear_model import Ridge

from lessons.double_descent.experiment import Settings, ridge_weights
from tests.support import result_of

NOISY = {"noise": 0.7, "inputs": 10}


@pytest.mark.parametrize("count", [8, 20, 50])
def test_weights_match_the_pseudoinverse_and_ridge(count):
    rng = np.random.default_rng(0)
    columns, target = rng.normal(size=(20, count)), rng.normal(size=20)
    free, penalised = ridge_weights(columns, target, np.array([0, 0.5]))
    assert free == pytest.approx(np.linalg.pinv(columns) @ target)
    assert penalised == pytest.approx(Ridge(0.5, fit_intercept=False).fit(columns, target).coef_)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "changes", [{}, NOISY, {"penalty": 1.0}, {"inputs": 10, "rows": 200}], ids=str
)
def test_the_words_are_true_of_the_numbers(changes, seed):
    settings = Settings(seed=seed, **changes)
    result = result_of("double-descent", settings)
    table = result.table.set_index("columns")
    small, last = table.holdout[table.index < settings.rows].min(), table.holdout.iloc[-1]
    peak = table.holdout[result.facts["peak_columns"]]
    holds = {
        "new_low": small > 1.1 * last,
        "loses": last > 1.1 * small,
        "ties": 1 / 1.3 < last / small < 1.3,
    }
    assert holds[result.answer]
    if result.finding == "no_peak":
        assert peak < 1.3 * max(small, last)
    else:
        assert result.finding == result.answer
        assert peak > 1.1 * max(small, last)
    # The captions say that, with no penalty, every label is hit from the threshold on.
    perfect = (table.index >= settings.rows) & (settings.penalty == 0)
    assert ((table.training < 1e-12) == perfect).all()


def test_the_walk_of_a_perfect_fit_passes_through_its_rows():
    result = result_of("double-descent", Settings())
    assert result.walk_fits[-1, result.walk % 1 == 0] == pytest.approx(result.walk_labels)


def test_the_second_descent_can_lose():
    results = [result_of("double-descent", Settings(seed=seed, **NOISY)) for seed in range(3)]
    assert "loses" in [result.finding for result in results]
