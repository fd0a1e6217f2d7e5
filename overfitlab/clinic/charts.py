"""A case's chart, and the chart of what came of it."""

from collections.abc import Mapping

import numpy as np

from overfitlab.clinic.curves import CurveCase
from overfitlab.clinic.leaks import LeakCase
from overfitlab.drawing import Axis, Panel, Stage
from overfitlab.drawing.styles import ACCENT, BASELINE, INK, MUTED, TRAIN, TRUTH, VALIDATION, Style

X_TITLES = {
    "fitting": "Leaves (log scale)",
    "learning": "Training rows",
    "loss": "Rounds of training",
}


def score_text(case: CurveCase, score: float) -> str:
    return f"{-score:.3f}" if case.chart == "loss" else f"{score:.1%}"


def _measure(case: CurveCase) -> tuple[int, str, str]:
    """The sign that turns a score back into what is drawn, the axis title and its format."""
    if case.chart == "loss":
        return -1, "Log loss (lower is better)", ".1f"
    return 1, "Accuracy (higher is better)", ".0%"


def symptoms(case: CurveCase) -> Stage:
    (sign, title, spec), curves = _measure(case), case.curves
    levels = {"Noise ceiling": (case.ceiling, MUTED), "No skill": (case.baseline, BASELINE)}
    drawn = sign * np.r_[curves.training, curves.validation, case.ceiling, case.baseline]
    panel = Panel(
        "The model in use is ringed",
        Axis((curves.x.min(), curves.x.max()), X_TITLES[case.chart], log=case.chart == "fitting"),
        Axis((drawn.min() - 0.03, drawn.max() + 0.03), title, format=spec),
        alt=f"Training and validation scores against {X_TITLES[case.chart].lower()}.",
    )
    for name, (score, style) in levels.items():
        panel.level(sign * score, style, "Best possible" if style is MUTED and sign < 0 else name)
    now = curves.iloc[case.now]
    for column, style in (("training", TRAIN), ("validation", VALIDATION)):
        panel.curve(curves.x, sign * curves[column], style, column.capitalize())
        panel.dots(now.x, sign * now[column], INK, size=13, hollow=True)
    scores = (
        f"{score_text(case, now.training)} on training rows, {score_text(case, now.validation)}"
    )
    return Stage([[panel]], caption=f"The model in use: {scores} on validation rows.")


def _bars(
    title: str, axis: Axis, bars: Mapping[str, tuple[float, str, Style]], start: float
) -> Panel:
    """Named bars that grow from `start`, each with its name and number written above it."""
    panel = Panel(title, axis, Axis((len(bars), -0.1)), alt=title, height=60 + 48 * len(bars))
    for row, (name, (value, text, style)) in enumerate(bars.items()):
        panel.boxes(start, row + 0.5, value, row + 0.9, style)
        panel.text(axis.range[0], row + 0.25, f"{name}: {text}", align="left", size=14, dx=3)
    return panel


def remedies(case: CurveCase, names: Mapping[str, str], chosen: str) -> Stage:
    (sign, title, spec), before = _measure(case), case.truths["nothing"]
    bars = {}
    for remedy, score in case.truths.items():
        tags = ["yours"] * (remedy == chosen) + ["best"] * (remedy == case.cure)
        text = score_text(case, score) + (f" ({', '.join(tags)})" if tags else "")
        bars[names[remedy]] = (sign * score, text, ACCENT if tags else MUTED)
    values = [sign * score for score in case.truths.values()]
    axis = Axis((min(values) - 0.03, max(values) + 0.03), title, format=spec.replace("1f", "2f"))
    panel = _bars("The true score after each remedy", axis, bars, sign * before)
    panel.rule(sign * before, TRUTH.thin(1.5), under=True)
    return Stage([[panel]], caption="Bars start from the model in use. Every remedy was run.")


def deployment(case: LeakCase) -> Stage:
    scores = {"Claimed": (case.told.claimed, VALIDATION), "Deployed": (case.told.deployed, TRUTH)}
    if case.leaky:
        scores["Mended, claimed"] = (case.sound.claimed, VALIDATION)
        scores["Mended, deployed"] = (case.sound.deployed, TRUTH)
    bars = {name: (score, f"{score:.2f}", style) for name, (score, style) in scores.items()}
    axis = Axis((min(0.5, *case.told), 1), "AUC (higher is better; 0.5 is no skill)", format=".1f")
    panel = _bars("The claim, and the truth on fresh rows", axis, bars, 0.5)
    panel.rule(0.5, BASELINE, under=True)
    return Stage([[panel]])
