"""Picks each step's picture, and draws the weights and scores on real patients."""

import numpy as np

from lessons.penalty import margin_charts, shape_charts
from lessons.penalty.experiment import Result, signed
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Readout, Stage
from overfitlab.drawing.penalties import penalty_slider, score_panel, weight_panel
from overfitlab.drawing.styles import ACCENT, CLASSES, TRAIN, VALIDATION

MEASUREMENTS = 10


def draw(result: Result, words: Words) -> Stage:
    steps = {"shapes": shape_charts.draw, "paths": paths, "margin": margin_charts.draw}
    return steps[result.settings.part](result, words)


def paths(result: Result, words: Words) -> Stage:
    table, peak, kind = result.table, result.peak, result.settings.kind
    fit, c_values = result.fits[kind], 1 / table["lambda"].to_numpy()
    measured, sizes = np.arange(fit.weights.shape[1]) < MEASUREMENTS, np.abs(fit.weights)
    groups = [
        ("squares and products", ~measured, CLASSES[1].thin(), 0.4),
        ("measurements", measured, CLASSES[0].thin(2), 1.0),
    ]
    weights = weight_panel(f"{kind.capitalize()} path", c_values, fit.weights, groups, sizes.max())
    weights.rule(Frames(c_values), ACCENT)
    r2_axis = Axis((-1.2, 1.2), "R² (higher is better)", format=".1f")
    scores = score_panel("The scores", c_values, table, peak, r2_axis)

    def caption(position: int) -> str:
        zone = peak.zone(position) if peak and (peak.rises or peak.falls) else "flat"
        keys = [zone] if table.validation[position] >= r2_axis.range[0] else [zone, "off_chart"]
        return " ".join(words.caption(key, **result.facts) for key in keys)

    return Stage(
        rows=[[weights, scores]],
        slider=penalty_slider(c_values, start=len(table) - 1),
        readouts=[
            Readout("Weights in use", Frames(map(str, fit.used.sum(axis=1))), note="of 65"),
            Readout(
                "Largest weight", Frames(f"{s:.3f}" for s in sizes.max(axis=1)), note="in size"
            ),
            Readout("Training R²", Frames(map(signed, table.training)), TRAIN, "sets the weights"),
            Readout(
                "Validation R²",
                Frames(map(signed, table.validation)),
                VALIDATION,
                "chooses λ",
                secret=True,
            ),
        ],
        caption=Frames(map(caption, range(len(table)))),
        teaser=words.caption("teaser"),
    )
