"""Predictions closing on the training rows as columns are added, and the weights it takes."""

from typing import Any

import numpy as np

from lessons.too_many_columns.experiment import Result
from lessons.too_many_columns.scores import JUNK, REAL, graph, score
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.styles import (
    MUTED,
    TRAIN,
    TRUTH,
    VALIDATION,
)
from overfitlab.science.extra_columns import REAL_COLUMNS

HOLDOUT_DOTS = 60


def adding(result: Result, words: Words) -> Stage:
    table, rows = result.table, result.settings.rows
    numbers = table.added + REAL_COLUMNS + 1
    return Stage(
        rows=[[predictions(result), graph(table, "added", "Columns added"), weights(result)]],
        slider=Slider(
            "Columns added",
            table.added,
            [f"{REAL_COLUMNS} real + {added} added" for added in table.added],
            ends=("none", "many"),
        ),
        readouts=[
            Readout("Numbers fitted", Frames(map(str, numbers)), note=f"to {rows} rows"),
            score(table, "training", TRAIN, "rows it learnt from"),
            score(table, "holdout", VALIDATION, "rows kept back"),
            score(table, "truth", TRUTH, "fresh rows"),
        ],
        caption=Frames(
            words.caption("perfect" if n == rows else "room", numbers=n, rows=rows)
            + (f" {words.caption('off_chart')}" if holdout < -1 else "")
            for n, holdout in zip(numbers, table.holdout, strict=True)
        ),
        teaser=words.caption("teaser"),
    )


def predictions(result: Result) -> Panel:
    train, holdout = result.parts["training"], result.parts["holdout"].part(slice(HOLDOUT_DOTS))
    reach = max(3.0, 1.05 * np.abs(train.target).max())
    panel = Panel(
        "Predictions",
        Axis((-reach, reach), "Actual value"),
        Axis((-1.6 * reach, 1.6 * reach), "Predicted value", margin=36),
        alt="Each row's prediction against its actual value. Exact ones lie on the diagonal.",
        keys=[Key("training", TRAIN, "circle"), Key("holdout", VALIDATION, "ring")],
        weight=1.1,
    )
    panel.line([-reach, reach], [-reach, reach], MUTED)
    with panel.secret():
        # A prediction beyond the axis is pinned to its edge, so that no miss goes unseen.
        guesses = result.fits.scores(holdout.data)[REAL_COLUMNS:].clip(*panel.y.range)
        panel.dots(holdout.target, Frames(guesses.round(2)), VALIDATION, size=7, hollow=True)
    fitted = Frames(result.fits.scores(train.data)[REAL_COLUMNS:].round(2))
    panel.segments(train.target, train.target, train.target, fitted, TRAIN.thin())
    panel.dots(train.target, fitted, TRAIN, size=7)
    return panel


def weights(result: Result) -> Panel:
    def height(weight: Any) -> Any:
        return np.arcsinh(weight / 0.3)

    heights = height(result.fits.weights[REAL_COLUMNS:])
    top, place = 1.05 * max(np.abs(heights).max(), 2), np.arange(len(result.real)) + 1
    marks = [0, *(sign * 10**power for power in range(5) for sign in (1, -1))]
    ticks = {float(height(w)): f"{w:,}".replace("-", "−") for w in marks}
    panel = Panel(
        "The weights",
        Axis((0, len(place) + 1), "Column", grid=False, format="d"),
        Axis((-top, top), "Weight (stretched near 0)", ticks=ticks),
        alt="One bar for each column's weight.",
        keys=[Key("real", REAL), Key("added", JUNK)],
        weight=1.1,
    )
    bars = Frames(heights.round(2))
    panel.boxes(place - 0.4, 0, place + 0.4, bars, [JUNK, REAL], palette=result.real.astype(int))
    panel.rule(REAL_COLUMNS + 0.5)
    return panel
