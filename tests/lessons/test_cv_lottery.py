import numpy as np
import pytest
from scipy import stats
from sklearn.model_selection import KFold, TimeSeriesSplit

from lessons.cv_lottery.experiment import Settings
from overfitlab.drawing import Frames, Stage, folds
from overfitlab.drawing.encoding import unpack
from overfitlab.science.comparison import corrected_interval
from tests.support import result_of


def test_without_the_correction_it_is_the_t_interval():
    differences = np.random.default_rng(0).normal(0.01, 0.02, 15)
    interval = corrected_interval(differences, 0, level=0.9)
    expected = stats.ttest_1samp(differences, 0).confidence_interval(0.9)
    assert (interval.low, interval.high) == pytest.approx(expected)


def test_only_the_corrected_interval_covers_the_truth_when_folds_are_repeated():
    """Each row has a difference of its own, with a true mean of zero."""
    rng, false_alarms = np.random.default_rng(0), []
    for rows in rng.normal(size=(400, 100)):
        differences = np.array([rng.permutation(rows).reshape(5, -1).mean(1) for _ in range(8)])
        false_alarms.append([corrected_interval(differences, ratio).clear for ratio in (1 / 4, 0)])
    corrected, naive = np.mean(false_alarms, axis=0)
    assert corrected < 0.08 and naive > 0.4


def test_roles_follow_the_splitter():
    grid = folds.roles(KFold(4, shuffle=True, random_state=0).split(range(22)), 22)
    assert ((grid == folds.VALIDATING).sum(axis=0) == 1).all()
    assert ((grid == folds.TRAINING).sum(axis=0) == 3).all()
    forward = folds.roles(TimeSeriesSplit(2).split(range(3)), 3)
    assert forward.tolist() == [[1, 2, folds.UNUSED], [1, 1, 2]]
    assert folds.roles([([0], [], [1])], 2).tolist() == [[folds.TRAINING, folds.TESTING]]


def test_the_strips_paint_every_cell_once_in_its_own_style():
    grid = np.random.default_rng(0).integers(0, 4, (3, 30))
    panel = folds.strip_panel("Folds", ["Time", "1", "2", "3"], 30, alt="Strips.")
    folds.strips(panel, Frames([grid[:1], grid]), line=1)
    folds.shaded_strip(panel, np.arange(30), line=0)
    boxes, time = unpack(Stage([[panel]]).pack())["rows"][0][0]["marks"]
    painted = np.zeros_like(grid)
    last = (boxes[key]["frames"][-1] for key in ("x0", "x1", "y0", "palette"))
    for start, end, top, role in zip(*last, strict=True):
        painted[int(top) - 1, start:end] += role + 1
    assert (painted == grid + 1).all()
    assert (np.diff(time["grid"][0]) > 0).all()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("changes", [{}, {"pair": "far", "rows": 100, "folds": 3}])
def test_the_words_are_true_of_the_table(seed, changes):
    result = result_of("cv-lottery", Settings(seed=seed, **changes))
    table, facts = result.table, result.facts
    lead = table.shallow - table.deep
    wins = (lead > 1e-9).sum(), (lead < -1e-9).sum()
    assert (facts["shallow_wins"], facts["deep_wins"]) == wins
    assert (result.answer == "changes") == (max(wins) < len(table))
    margin = table.margin.iloc[-1]
    assert (result.finding == "clear") == (abs(lead.mean()) > margin)
    if result.finding != "clear":
        assert (result.finding == "lottery") == (result.answer == "changes")
    truth = (table.shallow_truth - table.deep_truth).mean()
    assert ("covered" in result.notes) == (abs(truth - lead.mean()) <= margin)


def test_the_pair_that_really_differs_is_told_apart():
    result = result_of("cv-lottery", Settings(pair="far", rows=800))
    assert (result.finding, result.answer) == ("clear", "deep")
    assert result.truth < -0.03
