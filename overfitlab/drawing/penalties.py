"""Charts against the strength of a penalty.

Everything here takes values of C in rising order, so complexity grows to the right. For a model
that is set by lambda, pass 1 / lambda.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from overfitlab.drawing.panel import Axis, Key, Panel
from overfitlab.drawing.scores import score_curves, shade_zones
from overfitlab.drawing.stage import Slider
from overfitlab.drawing.styles import MUTED, Style
from overfitlab.science.diagnosis import Peak

AUC_AXIS = Axis((0.45, 1.06), "AUC (higher is better)", format=".1f")
SMALL_WEIGHT = 0.03  # The weight axis is even up to about here, and logarithmic beyond.


def short_number(value: float) -> str:
    """Three significant digits, and never an exponent."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 1000 else np.format_float_positional(rounded, trim="-")


def penalty_text(c: float) -> str:
    return f"C = {short_number(c)}, λ = {short_number(1 / c)}"


def penalty_axis(c_values: Any) -> Axis:
    """A log axis from strong to weak. Each tick gives C, and under it lambda = 1 / C."""
    low, high = float(min(c_values)), float(max(c_values))
    powers = range(math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9) + 1)
    ticks: dict[float, str] = {}
    for power in powers[:: max(math.ceil(len(powers) / 5), 1)]:  # Five fit on a phone.
        c, names = 10.0**power, ("", "") if ticks else ("C ", "λ ")
        ticks[c] = f"{names[0]}{short_number(c)}<br>{names[1]}{short_number(1 / c)}"
    return Axis((low, high), "Penalty, from strong to weak", log=True, ticks=ticks)


def penalty_slider(c_values: Any, start: int = 0) -> Slider:
    texts = [penalty_text(c) for c in c_values]
    return Slider("Penalty", c_values, texts, start=start, ends=("strong", "weak"))


def score_panel(
    title: str, c_values: Any, table: pd.DataFrame, peak: Peak | None = None, y: Axis = AUC_AXIS
) -> Panel:
    """The table's usual score columns, one row for each C. `peak` reads its `validation`."""
    alt = f"{title}: scores as the penalty goes from strong to weak."
    panel = Panel(title, penalty_axis(c_values), y, alt=alt)
    score_curves(panel, c_values, table)
    if peak:
        with panel.secret():
            shade_zones(panel, c_values, table.validation, peak)
    return panel


def weight_panel(
    title: str,
    c_values: Any,
    weights: np.ndarray,
    groups: Sequence[tuple[str, np.ndarray, Style, float]],
    largest: float,
) -> Panel:
    """One line for each column of `weights[model, column]`, on an axis stretched near zero.

    Each group is a name, a mask of columns, a style and an opacity. Later groups lie on top.
    """

    def height(weight: Any) -> Any:
        return np.arcsinh(weight / SMALL_WEIGHT)

    marks = [0.0, *(sign * 10.0**power for power in range(-1, 5) for sign in (1, -1))]
    ticks = {float(height(w)): f"{w:,g}".replace("-", "−") for w in marks if abs(w) <= largest}
    top = 1.04 * float(height(max(largest, SMALL_WEIGHT)))
    panel = Panel(
        title,
        penalty_axis(c_values),
        Axis((-top, top), "Weight (stretched near 0)", ticks=ticks),
        alt=f"{title}: each column's weight as the penalty goes from strong to weak.",
        keys=[Key(name, style, "line") for name, _, style, _ in groups],
    )
    for _, columns, style, opacity in groups:
        if columns.any():
            lines = height(weights[:, columns].T).round(2)
            panel.line(np.asarray(c_values), lines, style, opacity=opacity, under=True)
    panel.level(0, MUTED)
    return panel
