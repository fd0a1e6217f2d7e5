"""The colours, read-outs and score chart that all three steps share."""

import pandas as pd

from lessons.too_many_columns.experiment import r2_text
from overfitlab.drawing import Axis, Frames, Panel, Readout
from overfitlab.drawing.scores import score_curves
from overfitlab.drawing.styles import (
    CLASS_A,
    CLASS_B,
    Style,
)

REAL, JUNK = CLASS_A, CLASS_B


def score(table: pd.DataFrame, column: str, style: Style, note: str) -> Readout:
    texts = Frames(map(r2_text, table[column]))
    return Readout(f"{column.capitalize()} R²", texts, style, note, secret=column != "training")


def graph(table: pd.DataFrame, column: str, title: str, lowest: float = -1) -> Panel:
    panel = Panel(
        "The scores",
        Axis((0, len(table) - 1), title, format="d"),
        Axis((lowest, 1.15), "R² (higher is better)", format=".1f"),
        alt="R squared against the number of columns. Very low scores leave the chart.",
        weight=1.45,
    )
    score_curves(panel, table[column], table)
    return panel
