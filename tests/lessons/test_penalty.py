import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from lessons.penalty.experiment import ON_THE_EDGE, Settings, margin_widths, own_class_scores, run
from lessons.penalty.margin_charts import line_at
from lessons.penalty.recipe import MARGIN_LAMBDAS, linear_svm
from lessons.penalty.shape_charts import Bowl
from overfitlab.science.datasets import Rows
from overfitlab.science.linear import lasso_path, ridge_path

LAMBDAS = np.logspace(3, -3, 13)


def awkward_tables():
    rng = np.random.default_rng(0)
    data = rng.normal(size=(30, 5))
    target = data[:, 0] - data[:, 1] + rng.normal(size=30)
    return {
        "constant column": Rows(np.c_[np.full(30, 0.1), data], target),
        "all constant": Rows(np.full((30, 3), 0.1), target),
        "constant target": Rows(data, np.full(30, 0.1)),
        "copies and sums": Rows(np.c_[data, -data, data[:, 0] + data[:, 1]], target),
        "one-hot": Rows(np.eye(4, dtype=int)[np.arange(30) % 4], target),
        "wide": Rows(np.c_[data, rng.normal(size=(30, 150))], target),
        "mixed units": Rows(data * [1e6, 1e-6, 1, 1e3, 1] + 50, 1e4 * target),
        "two rows": Rows(data[:2], target[:2]),
        "one column": Rows(data[:, :1], target),
    }


@pytest.mark.parametrize("name", awkward_tables())
def test_both_paths_are_optimal_on_awkward_tables(name):
    train = awkward_tables()[name]
    scaled = StandardScaler().fit_transform(train.data)
    ridge, lasso = ridge_path(train, LAMBDAS), lasso_path(train, LAMBDAS)
    for strength, predicted in zip(LAMBDAS, ridge.scores(train.data), strict=True):
        assert np.allclose(predicted, Ridge(strength).fit(scaled, train.target).predict(scaled))
    # At the lasso's optimum no column pulls harder than lambda, and those in use pull just that.
    pulls = (train.target - lasso.scores(train.data)) @ scaled
    limits = np.broadcast_to(LAMBDAS[:, None], pulls.shape)
    slack = 1e-7 * np.abs(train.target).max()
    assert (np.abs(pulls) <= limits + slack).all()
    assert (np.abs(pulls - limits * np.sign(lasso.weights))[lasso.used] <= slack).all()
    constant = np.ptp(train.data, axis=0) == 0
    assert not (ridge.used | lasso.used)[:, constant].any()


@pytest.mark.parametrize("changes", [{}, {"second_weight": 1.2}, {"correlation": -0.8}])
def test_the_drawn_ring_touches_the_shape_without_entering_it(changes):
    for seed in range(5):
        result = run(Settings(seed=seed, **changes))
        bowl, lasso = Bowl(result.train), result.fits["lasso"]
        for kind, norm in (("ridge", 2), ("lasso", 1)):
            fit = result.fits[kind]
            misses = result.train.target - fit.scores(result.train.data)
            assert np.allclose(bowl.loss(fit.weights), (misses**2).mean(axis=1))
            for weights in fit.weights:
                ring = np.linalg.norm(bowl.ring(bowl.distance(weights)), ord=norm, axis=0)
                assert -1e-9 < ring.min() - np.linalg.norm(weights, ord=norm) < 0.15
        assert (result.finding == "corner") == ((lasso.weights == 0).sum(axis=1) == 1).any()
        assert result.answer == ("l1" if (lasso.weights == 0).any() else "neither")


@pytest.mark.parametrize("kind", ["ridge", "lasso"])
@pytest.mark.parametrize("rows", [80, 100, 300])
def test_the_words_are_true_of_the_patients(kind, rows):
    for seed in range(4):
        result = run(Settings(part="paths", kind=kind, rows=rows, seed=seed))
        scores = result.table.validation.to_numpy()
        assert (np.diff(result.table.training) >= 0).all()
        if kind == "lasso":  # Column 20 is the square of sex, and so a copy of column 1.
            assert not result.fits[kind].used[:, 20].any()
        if result.finding in ("clear_peak", "plateau"):
            assert scores.max() > scores[0] + 0.02
        if result.finding in ("clear_peak", "only_falls"):
            assert scores.max() > scores[-1] + 0.02


@pytest.mark.parametrize("distance", [1.0, 2.5, 5.0])
def test_the_margin_is_drawn_where_the_svm_has_it(distance):
    for seed in range(3):
        result = run(Settings(part="margin", distance=distance, seed=seed))
        svm, train, facts = result.fits["hinge"], result.train, result.facts
        widths = margin_widths(svm)
        assert (widths[1:] < widths[:-1] * 1.001).all()
        ringed = own_class_scores(svm, train) < ON_THE_EDGE
        for position in (0, 12, 24):
            model = linear_svm(MARGIN_LAMBDAS[position]).fit(*train)
            assert ringed[position, model.support_].all()
            assert np.allclose(model.decision_function(line_at(svm, 1)[:, position].T), 1)
        lead = facts["hinge_validation"] - facts["logistic_validation"]
        assert result.finding != "hinge" or lead > 0.02
        assert result.finding != "logistic" or lead < -0.02
