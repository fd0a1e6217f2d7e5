import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import sem
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import learning_curve
from sklearn.neighbors import KNeighborsClassifier

from lessons.learning_curves.experiment import Settings, measure
from overfitlab.science.learning import Reading, doublings, read_curve, stratified_order
from overfitlab.science.learning_data import curve_table, moons_ceiling
from overfitlab.science.quick_forest import QuickForest
from tests.support import result_of


@pytest.mark.parametrize(("rows", "depth"), [(10, None), (150, 3), (400, None)])
def test_the_quick_forest_is_scikit_learns(rows, depth):
    table = curve_table("wide", 800, rows)
    train = table.part(slice(rows))
    plain = RandomForestClassifier(7, max_depth=depth, random_state=0).fit(*train)
    quick = QuickForest(7, depth).fit(*train)
    assert (quick.predict_proba(table.data) == plain.predict_proba(table.data)).all()


@given(st.integers(1, 60), st.integers(1, 200), st.integers(0, 9999))
def test_every_prefix_keeps_the_mix_of_classes(ones, zeros, seed):
    target = np.repeat([1, 0], [ones, zeros])
    order = stratified_order(target, np.random.default_rng(seed))
    assert sorted(order) == list(range(len(target)))
    assert set(target[order[:2]]) == {0, 1}
    fair = np.arange(1, len(target) + 1) * target.mean()
    assert np.abs(target[order].cumsum() - fair).max() <= 1


def test_sizes_double_up_to_the_most():
    assert doublings(80).tolist() == [10, 20, 40, 80]
    assert doublings(159).tolist() == [19, 39, 79, 159]
    assert doublings(7).tolist() == [7]


def test_the_gain_is_measured_from_the_size_nearest_to_half():
    hits = np.random.default_rng(0).random((4, 500)) < [[0.5], [0.6], [0.7], [0.8]]
    reading = read_curve(np.array([20, 50, 80, 100]), np.ones(4), hits)
    assert reading.gain == pytest.approx(hits[3].mean() - hits[1].mean())
    assert reading.margin == pytest.approx(2 * sem(hits[3].astype(int) - hits[1]))
    assert reading.gap == pytest.approx(1 - hits[3].mean())
    repeats = np.array([[0.5, 0.5], [0.5, 0.7], [0.7, 0.7], [0.9, 0.7]])
    disputed = read_curve(np.array([20, 50, 80, 100]), np.ones(4), hits, repeats)
    assert disputed.margin == pytest.approx(2 * sem([0.4, 0.0]))


@pytest.mark.parametrize(
    ("gain", "margin", "gap", "verdict"),
    [
        (0.03, 0.01, 0.2, "climbing"),
        (0.03, 0.05, 0.2, "unclear"),
        (-0.05, 0.01, 0.0, "unclear"),
        (0.005, 0.002, 0.0, "met"),
        (0.0, 0.01, 0.1, "stalled"),
    ],
)
def test_verdicts(gain, margin, gap, verdict):
    assert Reading(0, gain, margin, gap).verdict == verdict


def test_a_good_model_comes_close_to_the_moons_ceiling():
    model = KNeighborsClassifier(101).fit(*curve_table("moons", 10_000, 1))
    assert model.score(*curve_table("moons", 20_000, 2)) == pytest.approx(moons_ceiling(), abs=6e-3)


def test_full_size_is_scikit_learns_learning_curve():
    table = measure("moons", "logistic", Settings(full_size=True), (0, 1)).table
    _, training, holdout = learning_curve(
        LogisticRegression(),
        *curve_table("moons", 20_000, 0),
        train_sizes=table.rows,
        cv=4,
        shuffle=True,
        random_state=0,
    )
    assert np.allclose(table.training, training.mean(axis=1))
    assert np.allclose(table.holdout, holdout.mean(axis=1))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("changes", [{}, {"rows": 80, "wide_model": "logistic"}])
def test_the_words_are_true_of_the_table(seed, changes):
    result = result_of("learning-curves", Settings(seed=seed, **changes))
    for problem, table in result.table.groupby("problem"):
        gain, gap = np.diff(table.holdout)[-1], (table.training - table.holdout).iloc[-1]
        climbing = f"{problem}_climbing" in result.notes
        assert climbing == (result.finding in ("both", f"{problem}_only"))
        assert float(result.facts[f"{problem}_gain"].split()[0].replace("−", "-")) == pytest.approx(
            100 * gain, abs=0.051
        )
        if climbing:
            assert gain > 0.01
        if f"{problem}_met" in result.notes:
            assert abs(gain) < 0.02 and gap <= 0.04


def test_a_model_that_bends_does_better_on_the_moons_and_keeps_its_gap():
    straight = result_of("learning-curves", Settings())
    bent = measure("moons", "forest", Settings(), (0, 1))
    assert {"moons_met", "needs_a_bend"} <= set(straight.notes)
    assert bent.table.truth.iloc[-1] > straight.table.truth.iloc[-1] + 0.03
    assert bent.readings[-1].gap > 0.04
