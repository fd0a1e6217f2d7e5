"""The parts of a score chart that look the same in every lesson."""

from typing import Any

import numpy as np
import pandas as pd

from overfitlab.drawing.encoding import Frames
from overfitlab.drawing.panel import Panel
from overfitlab.drawing.styles import ACCENT, BASELINE, MUTED, TEST, TRAIN, TRUTH, VALIDATION
from overfitlab.science.diagnosis import Peak

UNSEEN = {"holdout": VALIDATION, "validation": VALIDATION, "test": TEST, "truth": TRUTH}


def score_curves(panel: Panel, x: Any, table: pd.DataFrame) -> None:
    """Draw whichever of the usual columns the table has, one row per slider position.

    Only `training` and `baseline` show before the prediction.
    """
    panel.rule(Frames(np.asarray(x)))
    if "baseline" in table:
        panel.curve(x, table["baseline"], BASELINE, "No skill")
    if "training" in table:
        panel.curve(x, table["training"], TRAIN, "Training", cursor=True)
    with panel.secret():
        for column, style in UNSEEN.items():
            if column in table:
                panel.curve(x, table[column], style, column.capitalize(), cursor=True)


def shade_zones(panel: Panel, x: Any, scores: Any, peak: Peak) -> None:
    """Mark the sweet spot, and name the zones beside it. A flat graph has neither."""
    if not (peak.rises or peak.falls):
        return
    x, (bottom, top) = np.asarray(x), panel.y.range
    left, right = panel.x.range
    between = np.sqrt(x[1:] * x[:-1]) if panel.x.log else (x[1:] + x[:-1]) / 2
    edges = np.r_[left, between, right]
    panel.boxes(edges[peak.first], bottom, edges[peak.last + 1], top, ACCENT.soft, under=True)
    panel.dots(x[peak.best], np.asarray(scores)[peak.best], ACCENT, size=17, hollow=True)
    # The sweet spot is named along the bottom, so that it never meets the names along the top.
    panel.text(x[peak.best], bottom, "sweet spot", ACCENT, bold=True, dy=-9, inside=True)
    if peak.rises:
        panel.text(left, top, "underfit", MUTED, bold=True, align="left", dx=5, dy=7)
    if peak.falls:
        panel.text(right, top, "overfit", MUTED, bold=True, align="right", dx=-5, dy=7)
