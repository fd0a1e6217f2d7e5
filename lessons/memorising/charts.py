"""The lookup table as it fills, who is found in it, and what it scores."""

import numpy as np

from lessons.memorising.asides import ANSWERS, asides, customer_text
from lessons.memorising.experiment import Lookups, Result
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.scores import score_curves
from overfitlab.drawing.styles import CLASSES, GRID, INK, MUTED, PAPER, TRAIN, VALIDATION, Style

LINES_SHOWN = 6


def draw(result: Result, words: Words) -> Stage:
    table = result.table
    gaps = 100 * (table.training - table.holdout)
    found = result.on_holdout.found.sum(axis=1)

    def percent(column: str) -> Frames:
        return Frames(f"{score:.1%}" for score in table[column])

    return Stage(
        rows=[[lookup_table(result), crowd(result), graph(result)]],
        slider=Slider(
            "Rows stored",
            table.stored,
            [f"{stored} of {table.stored.max()} rows" for stored in table.stored],
            start=8,
            ends=("empty", "full"),
        ),
        readouts=[
            Readout("Training", percent("training"), TRAIN, "accuracy"),
            Readout("Holdout", percent("holdout"), VALIDATION, "accuracy", secret=True),
            Readout(
                "The gap",
                Frames(f"{gap:z.1f}".replace("-", "−") for gap in gaps),
                note="points between them",
                secret=True,
            ),
            Readout("No skill", percent("baseline"), MUTED, "always “stays”"),
        ],
        caption=Frames(
            words.caption(
                "negative_gap" if gap < 0 else "filling" if stored else "empty",
                stored=stored,
                found=hits,
                rows=table.stored.max(),
            )
            for stored, hits, gap in zip(table.stored, found, gaps, strict=True)
        ),
        teaser=words.caption("teaser"),
        asides=asides(result, words),
    )


def lookup_table(result: Result) -> Panel:
    train, holdout, sizes = result.train, result.holdout, result.table.stored
    panel = Panel(
        "The model: a lookup table",
        Axis((0, 1)),
        Axis((11.2, -0.6)),
        alt="The newest lines of the table, and one holdout customer being looked up in it.",
    )
    columns = (0.17, 0.4, 0.68, 0.96)
    panel.boxes(0, -0.5, 1, 0.5, TRAIN.soft)
    headings = ["Row", "Days", "Bill", "Answer"]
    panel.text(columns, 0, headings, bold=True, align="right", halo=False)
    lines = np.arange(1, LINES_SHOWN + 1)
    panel.segments(0, lines + 0.5, 1, lines + 0.5, GRID)
    shown = [np.arange(max(size - LINES_SHOWN, 0), size) for size in sizes]
    cells = [
        [f"{row + 1}", f"{days:,.0f}", f"£{bill:.2f}", ANSWERS[train.target[row]]]
        for row, (days, bill) in enumerate(train.data)
    ]
    for column, x in enumerate(columns):
        panel.text(
            x,
            Frames(lines[: len(rows)] for rows in shown),
            Frames([cells[row][column] for row in rows] for rows in shown),
            CLASSES if column == 3 else [INK, INK],  # Only the answer takes its class's colour.
            align="right",
            palette=Frames(train.target[rows] for rows in shown),
        )

    # A different holdout customer calls at each position of the slider.
    callers = range(len(sizes))
    panel.boxes(0, 7.2, 1, 11, VALIDATION.soft)
    asking = Frames(f"New customer: {customer_text(holdout.data[i])}" for i in callers)
    panel.text(0.5, 7.85, asking, bold=True, halo=False)
    panel.text(0.5, 8.7, "Is this customer in the table?", halo=False)
    found, predicted, right = (marks.diagonal() for marks in result.on_holdout)
    with panel.secret():
        replies = Frames(
            f"{'Yes, so it says' if found[i] else 'No, so it guesses'} "
            f"“{ANSWERS[predicted[i]]}”.\n"
            f"{'Right' if right[i] else 'Wrong'}: this one {ANSWERS[holdout.target[i]]}."
            for i in callers
        )
        panel.text(0.5, 9.95, replies, halo=False)
    return panel


def crowd(result: Result) -> Panel:
    rows = len(result.train.target)
    across = 10 * round(np.sqrt(3.2 * rows) / 10)
    down, x = np.divmod(np.arange(rows), across)
    depth = down.max() + 1
    panel = Panel(
        "Every customer",
        Axis((0, across)),
        Axis((2.5, 0)),
        alt="A square for each training and holdout row: filled if found, crossed if wrong.",
        keys=[Key("found", TRAIN), Key("not found", GRID), Key("wrong", INK, "cross")],
        weight=1.1,
    )

    def block(top: float, lookups: Lookups) -> None:
        y = top + down / depth
        found = Frames(lookups.found.astype(int))
        panel.boxes(x + 0.08, y, x + 0.92, y + 0.84 / depth, [GRID, TRAIN], palette=found)
        wrong = Frames((~lookups.right).astype(int))
        size = min(60 / depth, 7)
        panel.dots(x + 0.5, y + 0.42 / depth, INK.thin(), size=size, shape="cross", opacity=wrong)

    def heading(y: float, name: str, lookups: Lookups, style: Style) -> None:
        panel.text(0, y, f"{name} rows", style, bold=True, align="left")
        with panel.secret():
            counts = Frames(f"{count} of {rows} found" for count in lookups.found.sum(axis=1))
            panel.text(across, y, counts, style, align="right")

    heading(0.11, "Training", result.on_train, TRAIN)
    block(0.23, result.on_train)
    heading(1.38, "Holdout", result.on_holdout, VALIDATION)
    panel.text(across / 2, 2, "?", MUTED, size=34)
    with panel.secret():
        panel.boxes(0, 1.5, across, 2.5, PAPER)  # Covers the question mark.
        block(1.5, result.on_holdout)
    return panel


def graph(result: Result) -> Panel:
    table = result.table
    lowest = min(table.iloc[:, 1:].to_numpy().min() - 0.03, 0.5)
    panel = Panel(
        "How often it is right",
        Axis((0, table.stored.max()), "Rows stored"),
        Axis((lowest, 1.03), "Accuracy (higher is better)", format=".0%"),
        alt="Training and holdout accuracy against the number of rows stored.",
        weight=1.5,
    )
    score_curves(panel, table.stored, table)
    with panel.secret():
        stored = Frames(table.stored)
        panel.segments(stored, Frames(table.training), stored, Frames(table.holdout), INK)
        wide = (table.training - table.holdout).abs() > 0.06
        middle = Frames((table.training + table.holdout) / 2)
        names = Frames("the gap" if room else "" for room in wide)
        panel.text(stored, middle, names, align="right", dx=-6, bold=True)
    return panel
