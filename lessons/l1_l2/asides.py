"""The pictures further down: weight paths, near-duplicate columns and the five-fold check."""

import numpy as np
import pandas as pd

from lessons.l1_l2.experiment import Result
from lessons.l1_l2.side_experiments import CORRELATIONS, REFITS, twin_weights
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.penalties import AUC_AXIS, penalty_axis, weight_panel
from overfitlab.drawing.styles import ACCENT, BASELINE, CLASSES, INK, MUTED, VALIDATION
from overfitlab.science.linear import ZERO_WEIGHT

REAL, JUNK = CLASSES


def draw(result: Result, words: Words) -> dict[str, Stage]:
    stages = {"paths": paths(result), "twins": twins(words)}
    return stages if result.folds is None else stages | {"folds": folds(result.folds)}


def paths(result: Result) -> Stage:
    largest = max(np.abs(sweep.path.weights).max() for sweep in result.sweeps.values())
    groups = [("junk", ~result.real, JUNK.thin(), 0.22), ("real", result.real, REAL.thin(2), 1.0)]
    panels = []
    for name, sweep in result.sweeps.items():
        panel = weight_panel(
            f"{name} weights", result.c_values, sweep.path.weights, groups, largest
        )
        best = result.c_values[sweep.peak.best]
        panel.rule(best, ACCENT)
        panel.text(best, panel.y.range[1], "best", ACCENT, bold=True, align="left", dx=5, dy=8)
        panels.append(panel)
    return Stage(rows=[panels])


def twins(words: Words) -> Stage:
    weights = {name: twin_weights(name) for name in ("L1", "L2")}
    dropped = {name: (np.abs(w) <= ZERO_WEIGHT).any(axis=2) for name, w in weights.items()}
    ends = (min(weights["L1"].min(), 0) - 0.1, weights["L1"].max() + 0.1)
    panels = []
    for name, pairs in weights.items():
        panel = Panel(
            f"{name}, refitted",
            Axis(ends, "Weight of column A"),
            Axis(ends, "Weight of column B"),
            alt=f"The two weights that {name} chose in each refit.",
            keys=[Key("both kept", INK, "ring"), Key("one deleted", ACCENT, "diamond")],
            equal=True,
        )
        panel.line(ends, ends, MUTED, under=True)
        panel.text(ends[1], ends[1], "equal shares", MUTED, align="right", dx=-22, dy=9)
        panel.dots(*points(pairs, ~dropped[name]), INK, hollow=True)
        panel.dots(*points(pairs, dropped[name]), ACCENT, shape="diamond")
        panels.append(panel)
    counts = {name: refits.sum(axis=1) for name, refits in dropped.items()}
    return Stage(
        rows=[panels],
        slider=Slider(
            "Correlation",
            CORRELATIONS,
            [f"{r:g}" for r in CORRELATIONS],
            start=1,
            ends=("related", "almost copies"),
        ),
        readouts=[
            Readout(f"{name} deleted one", Frames(map(str, count)), note=f"of {REFITS} refits")
            for name, count in counts.items()
        ],
        caption=words.caption("twins"),
    )


def points(pairs: np.ndarray, chosen: np.ndarray) -> tuple[Frames, Frames]:
    """The two weights of the chosen refits, at each correlation."""
    kept = [weights[own] for weights, own in zip(pairs, chosen, strict=True)]
    return Frames(pair[:, 0] for pair in kept), Frames(pair[:, 1] for pair in kept)


def folds(table: pd.DataFrame) -> Stage:
    alt = "Mean validation AUC over five folds against the strength of the L2 penalty."
    axis = penalty_axis([table.C.min() / 3, table.C.max() * 3])  # Room for the end labels.
    panel = Panel("L2 on five folds", axis, AUC_AXIS, alt=alt)
    panel.band(table.C, table.auc_mean - table.auc_sd, table.auc_mean + table.auc_sd, VALIDATION)
    panel.curve(table.C, table.auc_mean, VALIDATION, "Validation")
    panel.level(0.5, BASELINE, "No skill")
    labels = [f"{score:.3f}" for score in table.auc_mean]
    panel.text(table.C, table.auc_mean + table.auc_sd, labels, VALIDATION, dy=-10)
    return Stage(rows=[[panel]])
