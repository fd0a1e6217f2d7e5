"""The copies as they are added, the scores, and what changes for each digit."""

import numpy as np

from lessons.augmentation.experiment import Result
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.scores import score_curves
from overfitlab.drawing.styles import ACCENT, CLASS_A, CLASS_B, GRID, INK, MUTED, TEST, TRAIN

ACCURACY = Axis((0, 1.04), "Accuracy (higher is better)", format=".0%")
SHOWN = (2, 6, 9)  # Flipped, each of these can pass for another digit.
CELL = 9  # A picture's eight pixels, and one of space.


def draw(result: Result, words: Words) -> Stage:
    table, facts = result.table, result.facts
    last = weights(result) if result.weights else by_digit(result)
    return Stage(
        rows=[[copies(result), graph(result), last]],
        slider=Slider(
            "Copies",
            table.copies,
            ["none", *(f"{n} (+ {change})" for n, change in enumerate(result.changes, 1))],
            start=1,
            ends=("originals only", "all copies"),
        ),
        readouts=[
            Readout(
                "Training rows",
                Frames(f"{result.settings.rows * (n + 1):,}" for n in table.copies),
                note=f"from {result.settings.rows} digits",
            ),
            Readout(
                "Training",
                Frames(f"{s:.1%}" for s in table.training),
                TRAIN,
                "copies too",
                secret=result.settings.case == "linear",
            ),
            Readout(
                "Test", Frames(f"{s:.1%}" for s in table.test), TEST, "never copied", secret=True
            ),
        ],
        caption=Frames(
            words.caption(verdict if n else "plain", test=test, **facts)
            for n, test, verdict in zip(table.copies, table.test, result.verdicts, strict=True)
        ),
        teaser=words.caption("teaser"),
    )


def copies(result: Result) -> Panel:
    """Three training digits: the latest copy large, and under it all that are in use."""
    positions = len(result.table)
    panel = Panel(
        "The latest copy, and all so far",
        Axis((-1, 88)),
        Axis((82, -1)),
        alt="Three training digits with their altered copies, above some test digits.",
        keys=[Key("latest", ACCENT, "line")],
        equal=True,
        weight=1.1,
    )
    pictures = result.train.data.reshape(positions, -1, 8, 8)
    steps = np.arange(positions)
    for place, digit in enumerate(SHOWN):
        own = pictures[:, np.argmax(result.train.target == digit)]
        left = 30 * place
        panel.image(Frames(own), (left, left + 26), (0, 26), INK)
        panel.boxes(left, 0, left + 26, 26, None, outline=ACCENT.thin(2))
        panel.text(left + 13, 30, f"labelled {digit}", INK, size=12)
        across = round(positions**0.5)
        size = 27 / across - 1
        x, y = left + (size + 1) * (steps % across), 35 + (size + 1) * (steps // across)
        for n in steps:
            in_use = Frames((steps >= n) * 1.0)
            panel.image(own[n], (x[n], x[n] + size), (y[n], y[n] + size), INK, opacity=in_use)
        panel.boxes(x, y, x + size, y + size, None, outline=GRID)
        x0, y0, x1, y1 = (Frames(edge) for edge in (x, y, x + size, y + size))
        panel.boxes(x0, y0, x1, y1, None, outline=ACCENT.thin(2))
    panel.text(43, 68, "Some test rows", TEST, size=12, bold=True)
    for place in range(9):
        edge = 9.75 * place
        panel.image(result.test.data[place].reshape(8, 8), (edge, edge + 8), (72, 80), INK)
        panel.boxes(edge, 72, edge + 8, 80, None, outline=TEST.solid().thin())
    return panel


def graph(result: Result) -> Panel:
    counts = result.table.copies
    panel = Panel(
        "The scores",
        Axis((-0.1, counts.max() + 0.1), "Copies of each digit", ticks={n: str(n) for n in counts}),
        ACCURACY,
        alt="Training and test accuracy against the number of copies of each training digit.",
        weight=1.3,
    )
    if result.settings.case == "linear":  # Here the training line would give the answer away.
        with panel.secret():
            panel.curve(counts, result.table.training, TRAIN, "Training", cursor=True)
        score_curves(panel, counts, result.table.drop(columns="training"))
    else:
        score_curves(panel, counts, result.table)
    return panel


def by_digit(result: Result) -> Panel:
    digits = np.arange(10)
    panel = Panel(
        "Test rows by digit",
        Axis((-0.6, 9.6), "Digit", ticks={n: str(n) for n in range(10)}, grid=False),
        ACCURACY,
        alt="Each digit's test accuracy with no copies, joined to its accuracy with these copies.",
        keys=[Key("no copies", MUTED, "ring"), Key("now", TEST, "circle")],
    )
    with panel.secret():
        before, now = result.by_digit[0], Frames(result.by_digit)
        panel.segments(digits, before, digits, now, TEST.solid().thin(2), opacity=0.5)
        panel.dots(digits, before, MUTED, size=11, hollow=True)
        panel.dots(digits, now, TEST)
    return panel


def weights(result: Result) -> Panel:
    """Logistic regression's one stencil for each digit, scaled to the model's largest weight."""
    panel = Panel(
        "Its weights",
        Axis((-0.5, 4 * CELL - 0.5)),
        Axis((35, -0.5)),
        alt="For each digit, the pixels where ink counts for it and against it.",
        keys=[Key("ink counts for", CLASS_A), Key("against", CLASS_B)],
        equal=True,
    )
    scaled = np.array([w / np.abs(w).max() for w in result.weights]).reshape(-1, 10, 8, 8)
    for digit in range(10):
        x, y = CELL * (digit % 4), 12 * (digit // 4) + 2.5
        for sign, style in ((1, CLASS_A), (-1, CLASS_B)):
            panel.image(Frames(sign * scaled[:, digit]), (x, x + 8), (y, y + 8), style)
        panel.boxes(x, y, x + 8, y + 8, None, outline=GRID)
        panel.text(x + 4, y - 1.3, str(digit), INK, bold=True)
    return panel
