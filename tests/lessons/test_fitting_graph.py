import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

from lessons.fitting_graph.experiment import Settings, run
from overfitlab.drawing import Frames
from overfitlab.drawing.trees import edges
from overfitlab.science.datasets import wave
from overfitlab.science.trees import GrownTree


@given(st.integers(0, 9999), st.integers(2, 40))
def test_a_truncated_tree_is_the_tree_that_a_refit_gives(seed, leaves):
    train, other = wave(200, 0.3, seed), wave(300, 0.3, seed + 1)
    refit = DecisionTreeClassifier(max_leaf_nodes=leaves, random_state=0).fit(*train)
    truncated = GrownTree(train).predict(other.data, np.array([leaves]))[0]
    assert (truncated == refit.predict(other.data)).all()


def test_the_painted_regions_are_what_the_tree_predicts():
    tree, points = GrownTree(wave(300, 0.2, 1)), wave(500, 0, 2).data
    painted = np.full(len(points), -1)
    for (low, high), label in zip(tree.regions()[:39], tree.predictions, strict=False):
        painted[((points > low) & (points <= high)).all(axis=1)] = label
    assert (painted == tree.predict(points, np.array([20]))[0]).all()


def test_a_region_has_the_same_edges_whether_or_not_it_follows_the_slider():
    regions = np.array([[[0.1, 0.2], [0.3, 0.4]], [[0.5, 0.6], [0.7, 0.8]]])
    expected = [[0.1, 0.5], [0.2, 0.6], [0.3, 0.7], [0.4, 0.8]]
    assert np.array_equal(edges(regions), expected)
    assert np.array_equal([np.ravel(edge.values) for edge in edges(Frames(regions))], expected)


@given(st.integers(0, 9999), st.sampled_from([50, 200, 600]), st.sampled_from([0, 0.15, 0.45]))
def test_the_words_are_true_of_the_table(seed, rows, noise):
    result = run(Settings(seed=seed, rows=rows, noise=noise))
    holdout, peak = result.table.holdout.to_numpy(), result.peak
    assert (np.diff(result.table.training) >= 0).all()
    assert result.table.truth.max() < 1 - noise + 0.015
    assert ("ceiling" in result.notes) == (noise > 0)
    if result.finding in ("clear_peak", "plateau"):
        assert holdout.max() > holdout[0] + 0.02
    if result.finding in ("clear_peak", "only_falls"):
        assert holdout.max() > holdout[-1] + 0.02
    outside = [i for i in range(len(holdout)) if peak.zone(i) != "about_right"]
    assert (holdout[outside] < holdout.max()).all()


@pytest.mark.parametrize(
    "changes", [{"noise": 0.0}, {"data": "cancer"}], ids=["no noise", "breast cancer"]
)
def test_no_fall_is_claimed_where_there_is_none(changes):
    findings = [run(Settings(seed=seed, **changes)).finding for seed in range(10)]
    assert sum(finding in ("plateau", "no_difference") for finding in findings) >= 7
