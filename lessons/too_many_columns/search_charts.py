"""Each round of a search for columns: the moves on offer, and the scores so far."""

from typing import Any

import numpy as np

from lessons.too_many_columns.experiment import Result
from lessons.too_many_columns.scores import JUNK, REAL, graph, score
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.styles import (
    ACCENT,
    INK,
    MUTED,
    TEST,
    TRAIN,
    VALIDATION,
)
from overfitlab.science.selection import Search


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
        Axis((-1.45, 1.4), "Change in validation R²", ticks=ticks | {strip: "In use"}, margin=54),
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
