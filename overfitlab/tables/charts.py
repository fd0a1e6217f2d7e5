"""A study's sweeps, drawn as the lessons draw theirs. No chart holds any of the learner's text."""

from dataclasses import replace

import numpy as np

from overfitlab.drawing import Axis, Frames, Panel, Readout, Slider, Stage
from overfitlab.drawing.penalties import penalty_axis, penalty_text
from overfitlab.drawing.scores import score_curves
from overfitlab.drawing.styles import ACCENT, BASELINE, TRAIN, VALIDATION
from overfitlab.tables.study import Study, Sweep
from overfitlab.tables.verdict import score_text

SECTIONS = {
    "fitting": ["tree"],
    "penalty": ["l1", "l2"],
    "stopping": ["boosting"],
    "learning": ["learning"],
}
TITLES = {
    "tree": "The fitting graph",
    "l1": "With an L1 penalty",
    "l2": "With an L2 penalty",
    "boosting": "Boosted trees, round by round",
    "learning": "The best model's learning curve",
}
UNITS = {"fitting": "leaves", "stopping": "rounds", "learning": "training rows"}


def sweep_of(study: Study, key: str) -> Sweep:
    return study.learning_curve if key == "learning" else study.sweep(key)


def panel(study: Study, section: str, key: str) -> Panel:
    sweep, metric = sweep_of(study, key), study.problem.metric
    table = study.frame(sweep, "x")
    every = [sweep_of(study, other) for other in SECTIONS[section]]
    scores = np.concatenate(
        [[table.baseline[0]], *(np.r_[s.training, s.validation] for s in every)]
    )
    low, high = max(scores.min(), min(table.baseline[0], sweep.validation.max()) - 1), scores.max()
    pad = max(0.08 * (high - low), 0.02)
    y = Axis(
        (low - pad, high + pad),
        f"{metric[0].upper()}{metric[1:]} (higher is better)",
        format=".0%" if metric == "accuracy" else ".2f",
    )
    if section == "penalty":
        x = penalty_axis(sweep.values)
    else:
        x = Axis(
            (sweep.values[0], sweep.values[-1]),
            UNITS[section].capitalize(),
            log=section != "stopping",
        )
    if section == "learning":
        x = replace(x, ticks={float(size): f"{size:,}" for size in sweep.values})
    drawn = Panel(TITLES[key], x, y, alt=f"{TITLES[key]}: training and validation scores.")
    score_curves(drawn, sweep.values, table)
    if key != "learning":
        at = study.chosen(key)
        drawn.dots(sweep.values[at], sweep.validation[at], ACCENT, size=17, hollow=True)
        drawn.text(
            sweep.values[at], sweep.validation[at], "kept", ACCENT, bold=True, dy=18, inside=True
        )
    return drawn


def value_text(section: str, value: float) -> str:
    if section == "penalty":
        return penalty_text(value)
    return f"{'up to ' * (section == 'fitting')}{value:,} {UNITS[section]}"


def finding(study: Study, section: str, key: str) -> str:
    sweep = sweep_of(study, key)

    def at(place: int) -> str:
        score = score_text(study.problem, sweep.validation[place])
        return f"{score} with {value_text(section, sweep.values[place])}"

    if key == "learning":
        return f"Validation went from {at(-2)} to {at(-1)}."
    name = f"{key.upper()} keeps" if section == "penalty" else "We keep"
    return f"{name} the ringed model, which scores {at(study.chosen(key))}."


def stage(study: Study, section: str) -> Stage:
    keys = SECTIONS[section]
    values, readouts = sweep_of(study, keys[0]).values, []
    for key in keys:
        sweep, prefix = sweep_of(study, key), f"{key.upper()} " * (len(keys) > 1)
        for name, scores, style in (
            ("training", sweep.training, TRAIN),
            ("validation", sweep.validation, VALIDATION),
        ):
            texts = Frames(score_text(study.problem, score) for score in scores)
            readouts.append(Readout(prefix + name if prefix else name.capitalize(), texts, style))
    if len(keys) == 1:
        readouts.append(
            Readout("No skill", score_text(study.problem, study.baseline.mean()), BASELINE)
        )
    labels = [value_text(section, value) for value in values]
    start = len(values) - 1 if section == "learning" else study.chosen(keys[0])
    slider = Slider(UNITS.get(section, "penalty").capitalize(), values, labels, start)
    caption = " ".join(finding(study, section, key) for key in keys)
    return Stage([[panel(study, section, key) for key in keys]], slider, readouts, caption)
