"""Predictions closing on the training rows, and each round of a search for columns."""

from typing import Any

import numpy as np
import pandas as pd

from lessons.too_many_columns.experiment import Result, r2_text
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.scores import score_curves
from overfitlab.drawing.styles import (
    ACCENT,
    CLASS_A,
    CLASS_B,
    INK,
    MUTED,
    TEST,
    TRAIN,
    TRUTH,
    VALIDATION,
    Style,
)
from overfitlab.science.extra_columns import REAL_COLUMNS
from overfitlab.science.selection import Search

REAL, JUNK = CLASS_A, CLASS_B
HOLDOUT_DOTS = 60


def draw(result: Result, words: Words) -> Stage:
    return searching(result, result.search, words) if result.search else adding(result, words)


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


def searching(result: Result, search: Search, words: Words) -> Stage:
    table, best = result.table, result.facts["best"]
    sizes, forward = table["columns"], result.settings.part == "forward"
    scores = graph(table, "columns", "Columns in the model", lowest=-0.4)
    with scores.secret():
        scores.dots(best, table.validation[best], ACCENT, size=17, hollow=True)
        scores.segments(best, -1, best, 1.02, ACCENT.thin(1.5), under=True)
        scores.text(best, 1.08, "winner", ACCENT, bold=True)

    def caption(size: int) -> str:
        here = words.caption("winner") + " " if size == best else ""
        if np.isnan(search.trials[size]).all():
            return here + words.caption("end")
        column = int(np.nanargmax(search.trials[size]))
        change = search.trials[size, column] - table.validation[size]
        return here + words.caption(
            "next",
            column=column + 1,
            kind="real" if result.real[column] else "junk",
            change=f"{change:+z.3f}".replace("-", "−"),
        )

    held = Frames(f"{real} + {size - real}" for size, real in zip(sizes, table.real, strict=True))
    return Stage(
        rows=[[trials(result, search), scores]],
        slider=Slider(
            "Columns in the model",
            sizes,
            [f"{size} of {len(result.real)}" for size in sizes],
            start=0 if forward else len(result.real),
            ends=("none", "all"),
        ),
        readouts=[
            Readout("Real + junk", held, note="columns in use", secret=True),
            score(table, "training", TRAIN, "sets the weights"),
            score(table, "validation", VALIDATION, "picks the columns"),
            score(table, "test", TEST, "only judges"),
        ],
        caption=Frames(map(caption, sizes)),
        teaser=words.caption("teaser"),
    )


def trials(result: Result, search: Search) -> Panel:
    """A bar for each possible next move, over a strip of the columns now in the model."""

    def height(change: Any) -> Any:
        return np.sign(change) * np.sqrt(np.abs(change).clip(max=1))

    verb = "adding" if result.settings.part == "forward" else "removing"
    place, strip = np.arange(len(result.real)) + 1, -1.27
    ticks = {float(height(c)): f"{c:+g}".replace("-", "−") for c in (-1, -0.3, -0.05, 0.05, 0.3, 1)}
    panel = Panel(
        f"Try {verb} each column",
        Axis((0.3, len(place) + 0.7), "Column", grid=False, format="d"),
        Axis((-1.45, 1.2), "Change in validation R²", ticks=ticks | {strip: "In use"}, margin=54),
        alt=f"How {verb} each column would change the validation score, and the columns in use.",
        keys=[Key("real", REAL, "diamond"), Key("junk", JUNK, "circle")],
        weight=1.45,
    )
    heights = height(search.trials - result.table.validation.to_numpy()[:, None])
    bars, in_use = Frames(heights.round(2)), result.fits.used
    panel.level(0, MUTED)
    panel.boxes(place - 0.36, 0, place + 0.36, bars, MUTED)
    panel.dots(place, strip, MUTED, size=7, hollow=True)
    panel.dots(place, strip, MUTED, size=8, opacity=Frames(in_use.astype(int)))
    with panel.secret():
        kinds = result.real.astype(int)
        panel.boxes(place - 0.36, 0, place + 0.36, bars, [JUNK, REAL], palette=kinds)
        for own, style in ((result.real, REAL), (~result.real, JUNK)):
            look: dict[str, Any] = {"size": 8, "shape": "diamond" if style is REAL else "circle"}
            panel.dots(place[own], strip, style.soft, **look)
            panel.dots(place[own], strip, style.thin(), hollow=True, **look)
            panel.dots(place[own], strip, style, opacity=Frames(in_use[:, own] * 1), **look)
    chosen = [np.flatnonzero(row == np.fmax.reduce(row))[:1] for row in search.trials]
    tops = Frames(row[column].clip(min=0) for row, column in zip(heights, chosen, strict=True))
    across = Frames(place[column] for column in chosen)
    panel.text(across, tops, "▼", INK, dy=-9)
    panel.text(across, tops, "next", INK, bold=True, dy=-22)
    return panel
