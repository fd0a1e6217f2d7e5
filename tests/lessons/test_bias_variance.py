import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessons.bias_variance.experiment import Settings, bias_is_unclear, run
from lessons.bias_variance.recipe import Trial, split_error
from overfitlab.science.polynomials import X_GRID, PolynomialFits, curve_samples


@given(st.integers(0, 9999), st.integers(16, 60))
def test_training_error_never_rises_with_degree(seed, rows):
    fits = PolynomialFits(curve_samples(np.random.default_rng(seed), 20, rows), 15)
    assert (np.diff(fits.training_error, axis=0) <= 1e-14).all()


@pytest.mark.parametrize("degree", [0, 1, 4, 9])
def test_each_degree_is_the_fit_that_polyfit_gives(degree):
    samples = curve_samples(np.random.default_rng(3), 4)
    one = samples.part(2)
    weights = np.polyfit(*one, degree)
    expected = pytest.approx(np.polyval(weights, X_GRID), abs=1e-6)
    assert PolynomialFits(samples, 9).predict(X_GRID)[degree, 2] == expected
    assert PolynomialFits(one, 9).predict(X_GRID)[degree] == expected
    error = np.mean((np.polyval(weights, one.data) - one.target) ** 2)
    assert PolynomialFits(one, 9).training_error[degree] == pytest.approx(error)


def test_a_degree_that_the_rows_cannot_fix_is_refused():
    with pytest.raises(ValueError, match="0 to 4"):
        PolynomialFits(curve_samples(np.random.default_rng(0), rows=5), 5)


def test_the_correction_recovers_a_known_bias_from_few_samples():
    predicted = np.random.default_rng(0).normal(0.5, 2, (10, 50_000))
    parts = split_error(predicted, Trial([], None, np.zeros(50_000), predicted, 0))
    assert parts["raw_bias2"] == pytest.approx(0.25 + 4 / 10, abs=0.02)
    assert parts["bias2"] == pytest.approx(0.25, abs=0.02)
    assert parts["variance"] == pytest.approx(4, abs=0.03)


@pytest.mark.parametrize("curve", ["sine", "line", "step"])
@pytest.mark.parametrize("spread", ["random", "even"])
@pytest.mark.parametrize(("seed", "rows", "noise"), [(1, 20, 0.6), (2, 30, 0.3), (3, 300, 0.05)])
def test_the_words_are_true_of_the_table(curve, spread, seed, rows, noise):
    result = run(Settings(curve=curve, spread=spread, seed=seed, rows=rows, noise=noise))
    table = result.table
    first, best, last = (table.iloc[row] for row in (0, result.best, -1))
    assert np.allclose(table.bias2 + table.variance + table.noise, table.total)
    assert np.allclose(table.measured, table.total, rtol=0.04)
    assert best[result.answer] == max(best.bias2, best.variance, best.noise)
    if result.finding != "no_clear_fall":
        assert first.bias2 - best.bias2 > 0.5 * (first.total - best.total) > 0
        assert (result.finding == "trade_off") == (last.total > 1.1 * best.total)
    if result.finding == "trade_off":
        assert last.variance - best.variance > 0.5 * (last.total - best.total)
    if spread == "even":
        assert "flat_varies" not in result.notes


def test_wild_fits_are_not_reported_as_bias():
    for seed in range(10):
        table = run(Settings(seed=seed)).table
        assert (bias_is_unclear(table) | (table.bias2 < 0.005))[5:].all()
