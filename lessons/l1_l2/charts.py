"""The columns that each penalty uses, beside its scores."""

import numpy as np

from lessons.l1_l2 import asides
from lessons.l1_l2.asides import JUNK, REAL
from lessons.l1_l2.experiment import Result, Sweep
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Stage
from overfitlab.drawing.penalties import AUC_AXIS, penalty_slider, score_panel
from overfitlab.drawing.styles import GRID, INK, MUTED, TRAIN, VALIDATION

ACROSS, DOWN = 20, 10  # The grid of columns, in cells.
COUNTER_WIDTH = 8.5  # Also in cells.


def draw(result: Result, words: Words) -> Stage:
    grid, sweeps = result.c_values, result.sweeps
    readouts = [
        Readout(
            f"{name} {part}",
            Frames(f"{score:.3f}" for score in sweep.table[part]),
            style,
            "AUC",
            secret=part == "validation",
        )
        for name, sweep in sweeps.items()
        for part, style in (("training", TRAIN), ("validation", VALIDATION))
    ]
    lowest = min(0.45, result.table.filter(["validation", "truth"]).min().min() - 0.02)
    axis = Axis((lowest, AUC_AXIS.range[1]), AUC_AXIS.title, format=AUC_AXIS.format)
    scores = [
        score_panel(f"Scores with {name}", grid, sweep.table, sweep.peak, axis)
        for name, sweep in sweeps.items()
    ]
    return Stage(
        rows=[[counters(result), *scores]],
        slider=penalty_slider(grid, start=int(np.searchsorted(grid, 0.1))),
        readouts=readouts,
        caption=Frames(caption(result, words, position) for position in range(len(grid))),
        teaser=words.caption("teaser"),
        asides=asides.draw(result, words),
    )


def caption(result: Result, words: Words, position: int) -> str:
    l1, l2 = result.sweeps["L1"], result.sweeps["L2"]
    row = l1.table.iloc[position]
    zone = l1.peak.zone(position) if l1.peak.rises or l1.peak.falls else "flat"
    return words.caption(
        zone if row["used"] else "empty", **row, l2_used=l2.table.used[position], **result.facts
    )


def counters(result: Result) -> Panel:
    panel = Panel(
        "Columns used",
        Axis((-COUNTER_WIDTH, ACROSS + 0.1)),
        Axis((2 * DOWN + 1.6, -0.1)),
        alt="For L1 and L2, how many of the 200 columns are used, and a square for each of them.",
        keys=[Key("a bigger square is a bigger weight", MUTED)],
    )
    for top, (name, sweep) in zip((0, DOWN + 1.5), result.sweeps.items(), strict=True):
        counter(panel, top, name, sweep, result.real)
        column_grid(panel, top, sweep, result.real)
    return panel


def counter(panel: Panel, top: float, name: str, sweep: Sweep, real: np.ndarray) -> None:
    left, table = -COUNTER_WIDTH, sweep.table
    panel.text(left, top + 0.7, f"{name} uses", INK, size=16, align="left", bold=True)
    panel.text(left, top + 3.9, Frames(map(str, table.used)), INK, size=52, align="left", bold=True)
    with panel.secret():
        for kind, total, style, y in (
            ("real", real.sum(), REAL, 7.3),
            ("junk", (~real).sum(), JUNK, 9),
        ):
            texts = Frames(f"{count}/{total} {kind}" for count in table[kind])
            panel.text(left, top + y, texts, style, size=14, align="left", bold=True)


def column_grid(panel: Panel, top: float, sweep: Sweep, real: np.ndarray) -> None:
    """A cell for each column. It is empty at a weight of zero, and fills as the weight grows."""
    down, x = np.divmod(np.arange(len(real)), ACROSS)
    y = top + down
    panel.boxes(x, y, x + 1, y + 1, None, outline=GRID, under=True)
    pixels = sweep.path.used * (2.5 + 8 * np.sqrt(np.minimum(np.abs(sweep.path.weights), 1)))
    sizes = Frames(np.round(2 * pixels) / 2)
    panel.dots(x + 0.5, y + 0.5, MUTED, size=sizes, shape="square")
    # Which columns are real is the answer, so their colours are painted on top later.
    with panel.secret():
        kinds = real.astype(int)
        panel.dots(x + 0.5, y + 0.5, [JUNK, REAL], size=sizes, shape="square", palette=kinds)
        panel.boxes(x[real], y[real], x[real] + 1, y[real] + 1, None, outline=REAL.thin(2))
