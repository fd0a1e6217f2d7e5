import numpy as np
import pytest
from scipy.special import expit
from sklearn.calibration import calibration_curve
from sklearn.metrics import log_loss

from lessons.overconfidence.experiment import Settings, calibration
from overfitlab.science.calibration import reliability, verdicts
from tests.support import result_of


def test_reliability_matches_scikit_learn_and_marks_empty_bins():
    rng = np.random.default_rng(0)
    logits = rng.uniform(-1, 4, 500)
    target = (rng.random(500) < expit(logits)).astype(int)
    happened, said = calibration_curve(target, expit(logits), n_bins=10)
    diagram = reliability(target, logits)
    filled = diagram.rows > 0
    assert diagram.said[filled] == pytest.approx(said)
    assert diagram.happened[filled] == pytest.approx(happened)
    assert np.isnan(diagram.said[:2]).all()


def test_a_certain_mistake_costs_what_scikit_learn_charges():
    target, logits = np.array([0, 1, 1]), np.array([90.0, 2.0, -1.0])
    judged = verdicts(target, logits)
    assert judged.loss.mean() == pytest.approx(log_loss(target, expit(logits)))
    assert judged.right.tolist() == [False, True, False]


@pytest.mark.parametrize(
    "changes", [{}, {"seed": 1}, {"seed": 2}, {"depth": 1}, {"noise": 0.0}, {"noise": 0.5}], ids=str
)
def test_the_words_are_true_of_the_numbers(changes):
    result = result_of("overconfidence", Settings(**changes))
    table = result.table
    best, last = table.loc[table.validation.idxmin()], table.iloc[-1]
    climb = last.validation - best.validation
    gain = last.validation_accuracy - best.validation_accuracy
    holds = {
        "hidden": climb > 0.02 and abs(gain) < 0.03,
        "both_worse": climb > 0.02 and gain < -0.02,
        "disagree": climb > 0.02 and gain > 0.02,
        "no_turn": climb < 0.04,
    }
    assert holds[result.finding]
    assert (result.answer == "climbs") == (result.finding != "no_turn")

    chances = expit(result.logits["validation"])
    for_real_label = np.where(result.parts["validation"].target, chances, 1 - chances)
    assert result.facts["last_sure_mistakes"] == (for_real_label[-1] <= 0.05).sum()
    excess = np.maximum(chances, 1 - chances).mean(axis=1) - table.validation_accuracy
    for position, by in enumerate(excess):
        holds = {"too_sure": by > 0.02, "too_shy": by < -0.02, "matched": abs(by) < 0.035}
        assert holds[calibration(result.validation, position)]
