"""Read the curves: a chart of one model, and what each remedy really does to it."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from overfitlab.clinic.patients import Patient, descent_patient, tree_patient
from overfitlab.clinic.schedule import dealt, first_clear

CLEAR_GAIN = 0.03  # A cure must gain this much,
CLEAR_LEAD = 0.015  # and beat every other remedy by this much.
NO_GAIN = 0.01  # A model is about right if no remedy gains this much.
WIDE_GAP = 0.05

# For each chart and the cure that we hope to find, the ranges that a patient is drawn from.
RANGES = {
    # A tree: rows, bends in the pattern, noise, leaves.
    ("fitting", "complex"): [(400, 1200), (4, 7), (0.05, 0.15), (3, 7)],
    ("fitting", "simpler"): [(400, 1200), (1, 3), (0.15, 0.25), (130, 260)],
    ("fitting", "nothing"): [(900, 1600), (1.5, 3), (0.08, 0.16), (10, 22)],
    ("learning", "complex"): [(600, 1600), (4, 7), (0.03, 0.12), (3, 6)],
    ("learning", "rows"): [(120, 280), (9, 14), (0.0, 0.02), (60, 90)],
    ("learning", "nothing"): [(1600, 2400), (1, 2), (0.08, 0.2), (9, 16)],
    # Gradient descent: rows, columns, learning rate, rounds.
    ("loss", "complex"): [(600, 1200), (6, 15), (0.01, 0.03), (40, 120)],
    ("loss", "simpler"): [(100, 150), (55, 75), (0.5, 0.9), (150, 300)],
    ("loss", "nothing"): [(900, 1500), (5, 10), (0.2, 0.5), (70, 150)],
}


@dataclass(frozen=True)
class CurveCase:
    chart: str  # fitting, learning or loss
    curves: pd.DataFrame  # x, training and validation. Higher is better, so losses are negated.
    now: int  # the row of `curves` that is the model in use
    ceiling: float
    baseline: float
    facts: dict[str, int]
    truths: dict[str, float]  # the score on fresh rows after each remedy
    problem: str
    cure: str


def verdict(truths: dict[str, float], training: float) -> tuple[str, str] | None:
    """The problem and its cure, as measured; None if the outcome could be argued over."""
    best, runner_up, *_ = sorted(truths, key=truths.__getitem__, reverse=True)
    gain = truths[best] - truths["nothing"]
    if gain < NO_GAIN:
        return ("about_right", "nothing") if training - truths["nothing"] < WIDE_GAP else None
    if gain < CLEAR_GAIN or truths[best] - truths[runner_up] < CLEAR_LEAD:
        return None
    if best == "complex":
        return "underfit", best
    return ("overfit", best) if training - truths["nothing"] > WIDE_GAP else None


def examine(patient: Patient) -> tuple[pd.DataFrame, dict[str, float]]:
    """Scores at each complexity, and the true score after each remedy."""
    training, validation, truth = patient.scores(patient.rows, patient.validation, patient.fresh)
    sizes, now = patient.complexities, patient.now

    def best_of(allowed: np.ndarray) -> float:
        """Choose on the validation rows, as a practitioner would. With no choice, stay."""
        return truth[allowed][validation[allowed].argmax()] if allowed.any() else truth[now]

    truths = {
        "simpler": best_of(sizes <= sizes[now] / 2),
        "complex": best_of(sizes >= sizes[now] * 2),
        "rows": patient.scores(2 * patient.rows, patient.fresh)[1][now],
        "nothing": truth[now],
    }
    sweep = pd.DataFrame({"x": sizes, "training": training, "validation": validation})
    return sweep, {remedy: float(score) for remedy, score in truths.items()}


def learning_curve(patient: Patient) -> pd.DataFrame:
    counts = np.geomspace(patient.rows / 10, patient.rows, 7).round().astype(int)
    scores = [[s[patient.now] for s in patient.scores(n, patient.validation)] for n in counts]
    return pd.DataFrame(scores, columns=["training", "validation"]).assign(x=counts)


def admit(chart: str, hoped: str, draw: int) -> Patient:
    rng = np.random.default_rng(draw)
    rows, *others = rng.uniform(*np.transpose(RANGES[chart, hoped]))
    return (descent_patient if chart == "loss" else tree_patient)(rng, round(rows, -1), *others)


def _attempt(chart: str, hoped: str, draw: int) -> CurveCase | None:
    patient = admit(chart, hoped, draw)
    curves, truths = examine(patient)
    found = verdict(truths, curves.training[patient.now])
    if found is None or found[1] != hoped:
        return None
    if chart != "fitting":
        curves = learning_curve(patient) if chart == "learning" else curves[: patient.now + 1]
    # The chart must point the same way as the truth, or the case would be a trick.
    if hoped == "rows" and curves.validation.iloc[-1] - curves.validation.iloc[-3] < CLEAR_GAIN:
        return None
    share = patient.validation.target.mean()
    return CurveCase(
        chart,
        curves,
        patient.now if chart == "fitting" else len(curves) - 1,
        patient.ceiling,
        -np.log(2) if chart == "loss" else max(share, 1 - share),
        {"rows": patient.rows, "size": int(patient.complexities[patient.now]), "draw": draw},
        truths,
        *found,
    )


def curve_case(seed: int) -> CurveCase:
    return first_clear(seed, partial(_attempt, *dealt(seed, list(RANGES))))
