"""The levers one under another. Each keeps its line, so that the order gives nothing away."""

from contextlib import nullcontext

import numpy as np

from lessons.levers.experiment import Result, ranking
from lessons.levers.problem import LEVERS
from overfitlab.drawing import Axis, Frames, Key, Panel
from overfitlab.drawing.styles import ACCENT, BASELINE, INK, MUTED, TRAIN, TRUTH, VALIDATION
from overfitlab.science.metrics import standard_error

LINES = Axis((5.6, -1), "", ticks=dict(enumerate(LEVERS.values())), margin=92, grid=False)


def compared(result: Result, panel: Panel, by_row: dict[str, np.ndarray], truth: str) -> None:
    """Each lever's validation score, with two standard errors of its difference from no fix."""
    unfixed = by_row["no_fix"].astype(float)
    panel.rule(Frames(unfixed.mean(axis=1)), VALIDATION.thin())
    for line, (lever, rows) in enumerate(by_row.items()):
        score, doubt = rows.mean(axis=1), 2 * standard_error(rows - unfixed)
        with nullcontext() if lever == "no_fix" else panel.secret():
            panel.segments(
                Frames(score - doubt), line, Frames(score + doubt), line, VALIDATION.solid()
            )
            panel.dots(Frames(score), line, VALIDATION, size=12)
            if truth in result.table:
                true = Frames(result.scores(lever)[truth])
                panel.dots(true, line + 0.28, TRUTH, size=7, shape="triangle")


def keys(result: Result) -> list[Key]:
    both = [Key("validation", VALIDATION, "circle"), Key("truth", TRUTH, "triangle")]
    return both if "truth" in result.table else both[:1]


def loss_bars(result: Result) -> Panel:
    losses = result.table.validation
    low, high = max(losses.min() - 0.08, 0), max(losses.max(), result.baseline) + 0.05
    panel = Panel(
        "Which lever wins?",
        Axis((low, high), "Log loss (lower is better)", format=".2f"),
        LINES,
        alt="Each lever's validation log loss, with the uncertainty of its gain over no fix.",
        keys=keys(result),
    )
    panel.rule(result.baseline, BASELINE)
    panel.text(result.baseline, -0.7, "No skill", BASELINE, size=12, align="right", dx=-4)
    positions = range(len(result.problem.rounds))
    leaders = np.array([list(LEVERS).index(ranking(result.validation, i)[0]) for i in positions])
    with panel.secret():
        panel.boxes(
            low, Frames(leaders - 0.45), high, Frames(leaders + 0.5), ACCENT.soft, under=True
        )
    compared(result, panel, {lever: v.loss for lever, v in result.validation.items()}, "truth")
    return panel


def accuracy_bars(result: Result) -> Panel:
    scores, problem = result.table.validation_accuracy, result.problem
    commoner = problem.train("no_fix").target.mean() > 0.5
    baseline = float(np.mean(problem.unseen["validation"].target == commoner))
    span = min(scores.min(), baseline) - 0.04, min(scores.max() + 0.04, 1.01)
    panel = Panel(
        "And by accuracy?",
        Axis(span, "Accuracy (higher is better)", format=".0%"),
        LINES,
        alt="Each lever's validation accuracy, with the uncertainty of its gain over no fix.",
        keys=keys(result),
        height=250,
    )
    panel.rule(baseline, BASELINE)
    panel.text(baseline, -0.7, "No skill", BASELINE, size=12, align="left", dx=4)
    right = {lever: verdict.right for lever, verdict in result.validation.items()}
    compared(result, panel, right, "truth_accuracy")
    return panel


def scorecard(result: Result) -> Panel:
    panel = Panel(
        "The scorecard",
        Axis((-1.9, 4.5)),
        Axis((5.6, -1.7)),
        alt="Each lever's training and validation accuracy, gap, validation log loss and cost.",
        height=250,
    )
    headings = [
        ("Train", "accuracy", TRAIN),
        ("Valid.", "accuracy", VALIDATION),
        ("Gap", "points", INK),
        ("Log loss", "valid.", VALIDATION),
        ("Cost", "work", INK),
    ]
    for column, (heading, unit, style) in enumerate(headings):
        panel.text(column, -1.3, heading, style, bold=True, size=12)
        panel.text(column, -0.8, unit, MUTED, size=11)
    for line, (lever, name) in enumerate(LEVERS.items()):
        cells = Frames(
            [
                f"{row['training_accuracy']:.1%}",
                f"{row['validation_accuracy']:.1%}",
                f"{100 * (row['training_accuracy'] - row['validation_accuracy']):z.1f}",
                f"{row['validation']:.3f}",
                f"{row['cost']:.2g}×",
            ]
            for row in result.scores(lever).to_dict("records")
        )
        panel.segments(-1.9, line - 0.5, 4.5, line - 0.5, MUTED, opacity=0.3)
        panel.text(-1.88, line, name, INK, align="left")
        with nullcontext() if lever == "no_fix" else panel.secret():
            panel.text(np.arange(5), np.full(5, line), cells, INK)
    return panel
