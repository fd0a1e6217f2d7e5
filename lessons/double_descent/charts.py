"""The fit along one path, its errors and its weights, at every number of random columns."""

import numpy as np

from lessons.double_descent.experiment import PENALTIES, Result, error_text
from lessons.double_descent.problem import MOST_COLUMNS
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.styles import ACCENT, BASELINE, MUTED, TRAIN, TRUTH, VALIDATION

COLUMN_AXIS = Axis(
    (2, MOST_COLUMNS),
    "Random columns (log scale)",
    log=True,
    ticks={10: "10", 100: "100", 1000: "1,000"},
)
FLOOR = 0.001  # A log axis has no zero, so smaller errors are drawn here.


def draw(result: Result, words: Words) -> Stage:
    table, rows = result.table, result.settings.rows
    counts = table["columns"]

    def errors(column: str) -> Frames:
        return Frames(map(error_text, table[column]))

    def zone(count: int) -> str:
        if result.settings.penalty:
            return "penalised"
        return "fewer" if count < rows else "equal" if count == rows else "more"

    sizes = Frames(f"{size:,.1f}" for size in table.weight_size)
    return Stage(
        rows=[[walk(result), graph(result), weights(result)]],
        slider=Slider(
            "Model size",
            counts,
            [f"{count:,} random columns" for count in counts],
            start=int(np.searchsorted(counts, rows / 2)),
            ends=("simple", "complex"),
        ),
        readouts=[
            Readout("Training", errors("training"), TRAIN, "squared error"),
            Readout("Holdout", errors("holdout"), VALIDATION, "squared error", secret=True),
            Readout("Truth", errors("truth"), TRUTH, "fresh rows", secret=True),
            Readout("Weights", sizes, note="overall size", secret=True),
        ],
        caption=Frames(
            words.caption(zone(count), count=count, rows=rows, size=size)
            for count, size in zip(counts, table.weight_size, strict=True)
        ),
        teaser=words.caption("teaser"),
        asides={"ridge": ridge(result, words)},
    )


def error_panel(result: Result, title: str, alt: str) -> Panel:
    """The axis fits the unpenalised peak, so that it stays still when a penalty is added."""
    top = 4 * max(result.by_penalty["holdout"].max(), result.table.truth.max(), 10)
    powers = range(-2, int(np.log10(top)) + 1, 1 + (top > 1e5))
    ticks = {FLOOR: "≤0.001"} | {10.0**power: f"{10.0**power:,.8g}" for power in powers}
    axis = Axis((0.7 * FLOOR, top), "Squared error (lower is better)", True, ticks=ticks, margin=62)
    panel = Panel(title, COLUMN_AXIS, axis, alt=alt, weight=1.6)
    panel.level(result.table.baseline[0], BASELINE, "No skill")
    panel.rule(result.settings.rows, MUTED, opacity=0.5)
    panel.text(result.settings.rows, top, "columns = rows", MUTED, align="left", dx=6, dy=8)
    return panel


def graph(result: Result) -> Panel:
    table, counts = result.table, result.table["columns"]
    alt = "Training, holdout and true error against the number of random columns."
    panel = error_panel(result, "The fitting graph, continued", alt)
    panel.rule(Frames(counts), under=True)
    panel.curve(counts, table.training.clip(lower=FLOOR), TRAIN, "Training", cursor=True)
    # The familiar half is on show from the start. The prediction is about the rest.
    known = counts <= result.settings.rows
    panel.curve(counts[known], table.holdout[known], VALIDATION)
    with panel.secret():
        rest = counts >= result.settings.rows
        panel.curve(counts[rest], table.holdout[rest], VALIDATION, "Holdout")
        panel.dots(Frames(counts), Frames(table.holdout), VALIDATION, size=10)
        panel.curve(counts, table.truth, TRUTH, "Truth", cursor=True)
    return panel


def walk(result: Result) -> Panel:
    stops = np.arange(len(result.walk_labels))
    reach = max(4, np.abs(result.walk_labels).max() + 1)
    panel = Panel(
        "Between training rows",
        Axis(
            (-0.2, stops[-1] + 0.2),
            "A path through six training rows",
            ticks={float(stop): str(stop + 1) for stop in stops},
        ),
        Axis((-reach, reach), "Value", margin=34),
        alt="The model's prediction and the true pattern along a path through six training rows.",
        keys=[Key("fit", ACCENT, "line"), Key("truth", TRUTH, "line")],
        weight=1.3,
    )
    panel.line(result.walk, result.walk_pattern, TRUTH)
    fits = result.walk_fits.round(2)
    known = result.table["columns"] <= result.settings.rows
    panel.line(result.walk, Frames(fits), ACCENT, opacity=Frames(known.astype(float)))
    with panel.secret():
        panel.line(result.walk, Frames(fits), ACCENT)
    panel.dots(stops, result.walk_labels, TRAIN, size=10)
    return panel


def weights(result: Result) -> Panel:
    counts, sizes = result.table["columns"], result.table.weight_size
    panel = Panel(
        "The weights",
        COLUMN_AXIS,
        Axis((min(sizes.min() / 1.5, 0.8), max(2 * sizes.max(), 100)), "Overall size", log=True),
        alt="The overall size of the weights against the number of random columns.",
        weight=0.9,
    )
    known = counts <= result.settings.rows
    panel.rule(Frames(counts))
    panel.curve(counts[known], sizes[known], ACCENT)
    with panel.secret():
        panel.curve(counts, sizes, ACCENT, cursor=True)
    return panel


def ridge(result: Result, words: Words) -> Stage:
    counts = result.table["columns"].to_numpy()
    holdout, training = result.by_penalty["holdout"], result.by_penalty["training"].clip(FLOOR)
    panel = error_panel(result, "The same graph, with a penalty", "Errors under a ridge penalty.")
    panel.curve(counts, holdout[-1], MUTED, "λ = 0")
    for name, errors, style in [("Training", training, TRAIN), ("Holdout", holdout, VALIDATION)]:
        panel.line(counts, Frames(errors), style)
        panel.label(Frames(errors[:, -1]), name, style)
    at_threshold = holdout[:, np.searchsorted(counts, result.settings.rows)]
    return Stage(
        rows=[[panel]],
        slider=Slider(
            "Penalty",
            PENALTIES,
            [f"λ = {penalty:g}" for penalty in PENALTIES],
            start=PENALTIES.index(0),
            ends=("strong", "none"),
        ),
        caption=Frames(
            words.caption(
                "ridge",
                threshold=error_text(error),
                best=error_text(errors.min()),
                count=counts[errors.argmin()],
            )
            for error, errors in zip(at_threshold, holdout, strict=True)
        ),
    )
