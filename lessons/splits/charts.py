"""Every round as a strip under the rows' classes, groups and dates; and what each one scores."""

import numpy as np

from lessons.splits.experiment import Result
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.folds import (
    ROLE_KEYS,
    outline_strip,
    roles,
    shaded_strip,
    strip_panel,
    strips,
)
from overfitlab.drawing.styles import (
    ACCENT,
    BASELINE,
    CLASSES,
    GRID,
    INK,
    MUTED,
    TRUTH,
    VALIDATION,
)

CLASS_STYLES = (*CLASSES, ACCENT, INK, MUTED)
CLASS_NAMES = {
    "rare": ("sound", "faulty"),
    "sorted": ("of variety A", "of B", "of C", "of D"),
    "patients": ("healthy", "ill"),
    "iris": ("setosa", "versicolor", "virginica"),
    "gapminder": ("in Africa", "in the Americas", "in Asia", "in Europe", "in Oceania"),
}
HALVES = ("with a low value to predict", "with a high one")


def draw(result: Result, words: Words) -> Stage:
    settings, table = result.settings, result.table
    own, text = result.scores[settings.splitter], settings.score_text
    numbers = np.arange(1, settings.folds + 1)
    other = "Truth" if "truth" in table else result.facts["yardstick"].capitalize()
    readouts = [
        overlap(result),
        Readout("This round", Frames(map(text, own)), VALIDATION, settings.metric, secret=True),
        Readout("Estimate", text(own.mean()), VALIDATION, "mean of all rounds", secret=True),
        Readout(
            other,
            result.facts["other"],
            TRUTH if "truth" in table else INK,
            "fresh rows" if "truth" in table else "real data has no truth",
            secret=True,
        ),
    ]
    captions = Frames(
        words.caption(
            "round",
            number=number,
            training=len(train),
            mix=class_mix(result, held),
            strips=strip_guide(result, words),
        )
        for number, (train, held) in zip(numbers, result.rounds, strict=True)
    )
    return Stage(
        rows=[[fold_strips(result), round_scores(result), every_splitter(result)]],
        slider=Slider("Round", numbers, [f"{n} of {settings.folds}" for n in numbers]),
        readouts=readouts,
        caption=captions,
        teaser=captions,
    )


def class_mix(result: Result, held: np.ndarray) -> str:
    names = CLASS_NAMES.get(result.settings.data, HALVES)
    counts = np.bincount(result.problem.classes[held], minlength=len(names))
    return listed([f"{count} {name}" for count, name in zip(counts, names, strict=True)])


def strip_guide(result: Result, words: Words) -> str:
    """How to read the top strips, leaving out those that this table does not have."""
    problem = result.problem
    shown = {
        "halves" if problem.regression else "classes": True,
        "groups": problem.group is not None,
        "dates": problem.time is not None,
    }
    return listed([words.caption(strip) for strip, present in shown.items() if present])


def listed(parts: list[str]) -> str:
    *first, last = parts
    return f"{', '.join(first)} and {last}" if first else last


def overlap(result: Result) -> Readout:
    """The measure of a round's fairness that matters most for this table."""
    problem, met = result.problem, result.meetings
    if result.settings.data == "rare":
        counts = (str(problem.classes[held].sum()) for _, held in result.rounds)
        return Readout("Faulty parts", Frames(counts), note="among validation rows")
    if problem.group is not None:
        label, shares = "Known group", met.shared_group
    elif problem.time is not None:
        label, shares = "Future seen", met.later_rows
    else:
        label, shares = "Unseen class", met.unseen_class
    return Readout(label, Frames(f"{share:.0%}" for share in shares), note="of validation rows")


def fold_strips(result: Result) -> Panel:
    problem, folds = result.problem, result.settings.folds
    shown, x_title = np.arange(result.facts["rows"]), "Rows, in the file's order"
    if result.settings.data == "gapminder" and problem.group is not None:
        # With several rows to a pixel, the strips would show patterns that are not there.
        shown, x_title = shown[problem.group % 5 == 0], "Rows of every fifth country, in order"
    rows, headings = len(shown), ["Value" if problem.regression else "Class", "Group", "Time"]
    unused = [Key("unused", GRID)] if result.settings.splitter == "forward" else []
    panel = strip_panel(
        f"{result.settings.splitter.capitalize()} folds",
        [*headings, *(f"Round {n}" for n in range(1, folds + 1))],
        rows,
        alt="Each row's class, group and time, above its role in each round.",
        x_title=x_title,
        keys=[*ROLE_KEYS[:2], *unused],
        weight=1.6,
    )
    # Hundreds of still boxes go on the lower canvas, which is painted only once.
    strips(panel, problem.classes[shown], CLASS_STYLES, under=True)
    if problem.group is None:
        panel.text(rows / 2, 1.5, "no groups", MUTED, size=12)
    else:
        strips(panel, problem.group[shown] % 2, (MUTED, GRID), line=1, under=True)
    if problem.time is None:
        panel.text(rows / 2, 2.5, "no dates", MUTED, size=12)
    else:
        shaded_strip(panel, problem.time[shown], 2)
    grid = roles(result.rounds, result.facts["rows"])
    strips(panel, grid[:, shown], line=len(headings), under=True)
    outline_strip(panel, len(headings) + np.arange(folds))
    return panel


def score_axis(result: Result) -> Axis:
    metric = result.settings.metric
    if metric == "RMSE":
        # Scaled by every splitter, so that the axis does not give the chosen one away.
        top = 1.1 * result.table.iloc[:, 2:].to_numpy().max()
        return Axis((0, top), "RMSE (lower is better)")
    return Axis((-0.04, 1.05), f"{metric.capitalize()} (higher is better)", format=".0%")


def round_scores(result: Result) -> Panel:
    table, own = result.table, result.scores[result.settings.splitter]
    numbers = np.arange(1, len(own) + 1)
    panel = Panel(
        "Round by round",
        Axis((0.5, len(own) + 0.5), "Round", ticks={int(n): str(n) for n in numbers}, grid=False),
        score_axis(result),
        alt="Each round's validation score and their mean, beside any truth and the baseline.",
        weight=1.1,
    )
    panel.rule(Frames(numbers))
    panel.level(table.baseline[0], BASELINE, "No skill")
    with panel.secret():
        if "truth" in table:
            panel.level(table.truth[0], TRUTH, "Truth")
        panel.level(own.mean(), VALIDATION, "Estimate")
        panel.dots(numbers, own, VALIDATION, size=8)
        panel.dots(Frames(numbers), Frames(own), VALIDATION, size=14)
    return panel


def every_splitter(result: Result) -> Panel:
    table, names = result.table, list(result.scores)
    ticks = {line + 0.5: name.capitalize() for line, name in enumerate(names)}
    panel = Panel(
        "All five estimates",
        score_axis(result),
        Axis((len(names), -0.9), "", ticks=ticks, margin=70, grid=False),
        alt="Each splitter's round scores and their mean, beside any truth and the baseline.",
    )
    chosen, (left, right) = names.index(result.settings.splitter), panel.x.range
    panel.boxes(left, chosen, right, chosen + 1, ACCENT.soft, under=True)

    def upright(column: str, name: str, height: float) -> None:
        style, x = TRUTH if column == "truth" else BASELINE, table[column][0]
        panel.segments(x, height + 0.2, x, len(names), style)
        panel.text(x, height, name, style, size=12, bold=True)

    upright("baseline", "No skill", -0.7)
    with panel.secret():
        if "truth" in table:
            upright("truth", "Truth", -0.3)
        for line, scores in enumerate(result.scores.values()):
            panel.dots(scores, line + 0.65, VALIDATION, size=5, opacity=0.6)
            panel.dots(scores.mean(), line + 0.65, VALIDATION, size=11, shape="diamond")
            mean = result.settings.score_text(scores.mean())
            panel.text(scores.mean(), line + 0.25, mean, size=12)
    return panel
