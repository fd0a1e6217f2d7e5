"""The folds taking turns, each shuffle's winner, and the difference with its interval."""

from collections.abc import Iterable

import numpy as np

from lessons.cv_lottery.experiment import Result, signed
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.folds import outline_strip, roles, strip_panel, strips
from overfitlab.drawing.marks import Shape
from overfitlab.drawing.styles import BASELINE, CLASSES, INK, MUTED, TRUTH, VALIDATION

ROWS_DRAWN = 40
SHAPES: dict[str, Shape] = {"shallow": "circle", "deep": "triangle"}


def draw(result: Result, words: Words) -> Stage:
    facts, table, scores = result.facts, result.table, result.scores
    folds = facts["folds"]
    played = np.arange(1, len(scores) + 1)
    done = played // folds  # shuffles finished at each position

    def wins(name: str, sign: int) -> Readout:
        tally = Frames(str((result.winners[:n] == sign).sum()) for n in done)
        note = Frames(f"wins out of {n}" for n in done)
        return Readout(f"Depth {facts[name]}", tally, CLASSES[sign < 0], note, secret=True)

    def so_far(texts: Iterable[str]) -> Frames:
        known = ["…", *texts]
        return Frames(known[n] for n in done)

    def caption(position: int) -> str:
        shuffle, fold = divmod(position, folds)
        if fold < folds - 1:
            key, row = "round", scores.iloc[position]
        else:
            key = ("tie", "shallow_wins", "deep_wins")[result.winners[shuffle]]
            row = table.iloc[shuffle]
        return words.caption(key, **facts, shuffle=shuffle + 1, fold=fold + 1, auc=row)

    return Stage(
        rows=[[rotation(result), contest(result, done), differences(result, done)]],
        slider=Slider(
            "Rounds played",
            played,
            [f"shuffle {i // folds + 1}, fold {i % folds + 1}" for i in played - 1],
            start=folds - 1,
            ends=("first shuffle", "last"),
        ),
        readouts=[
            wins("shallow", 1),
            wins("deep", -1),
            Readout(
                "Difference",
                so_far(map(signed, table.mean_so_far)),
                note="mean so far",
                secret=True,
            ),
            Readout(
                "Margin",
                so_far(f"±{m:.3f}" for m in table.margin),
                note="of error, 95%",
                secret=True,
            ),
        ],
        caption=Frames(map(caption, range(len(scores)))),
        teaser=words.caption("teaser"),
        asides={"pairing": Stage([[pairs(result), intervals(result)]])},
    )


def rotation(result: Result) -> Panel:
    folds = result.facts["folds"]
    grid = roles(result.splits, result.facts["rows"])[:, :ROWS_DRAWN]
    panel = strip_panel(
        "The folds",
        [f"Fold {fold + 1}" for fold in range(folds)],
        ROWS_DRAWN,
        x_title=f"The first {ROWS_DRAWN} of {result.facts['rows']} rows",
        alt="A strip for each round of this shuffle. Every row is a validation row in just one.",
    )
    strips(panel, Frames(grid[i - i % folds : i + 1] for i in range(len(grid))))
    outline_strip(panel, np.arange(len(grid)) % folds)
    return panel


def shuffle_axis(result: Result) -> Axis:
    shuffles = result.table.shuffle
    ticks = {shuffle: str(shuffle) for shuffle in shuffles}
    return Axis((0.4, len(shuffles) + 0.6), "Shuffle", ticks=ticks, grid=False)


def contest(result: Result, done: np.ndarray) -> Panel:
    facts, table, scores = result.facts, result.table, result.scores
    floor = min(0.5, scores[list(SHAPES)].to_numpy().min()) - 0.08
    panel = Panel(
        "Scores",
        shuffle_axis(result),
        Axis((floor, 1.01), "Validation AUC (higher is better)", format=".1f"),
        alt="Each fold's AUC for both depths, each shuffle's mean, and the depth that won it.",
        keys=[
            Key(f"depth {facts[name]}", style, SHAPES[name])
            for name, style in zip(SHAPES, CLASSES, strict=True)
        ],
        weight=1.25,
    )
    panel.level(0.5, BASELINE, "No skill")
    panel.label(floor + 0.035, "Winner", INK)
    names = np.array(["tie", facts["shallow"], facts["deep"]])[result.winners]

    def shuffles(first: int, last: int) -> None:
        rounds = scores[scores.shuffle.between(first + 1, last)]
        means = table[first:last]
        played = Frames(np.maximum(np.arange(len(scores)) + 1 - first * facts["folds"], 0))
        ended = Frames(np.maximum(done - first, 0))
        for (name, shape), style, side in zip(SHAPES.items(), CLASSES, (-0.17, 0.17), strict=True):
            x = rounds.shuffle + side
            panel.dots(x, rounds[name], style, size=5, shape=shape, opacity=0.45, count=played)
            panel.dots(means.shuffle + side, means[name], style, size=10, shape=shape, count=ended)
        panel.text(
            means.shuffle,
            floor + 0.035,
            names[first:last],
            [MUTED, *CLASSES],
            palette=result.winners[first:last] % 3,
            size=15,
            bold=True,
            count=ended,
        )

    shuffles(0, 1)  # One shuffle is what most people ever see, so it is shown from the start.
    with panel.secret():
        shuffles(1, len(table))
        if result.truth is not None:
            for name in SHAPES:
                panel.level(scores[f"{name}_truth"].mean(), TRUTH.thin(1.5), f"Truth {facts[name]}")
    return panel


def difference_title(result: Result) -> str:
    return "AUC, depth {shallow} minus depth {deep}".format(**result.facts)


def differences(result: Result, done: np.ndarray) -> Panel:
    facts, table = result.facts, result.table
    low, high = table.mean_so_far - table.margin, table.mean_so_far + table.margin
    reach = 1.2 * np.abs(np.r_[low, high, table.difference, result.truth or 0, 0.001]).max()
    panel = Panel(
        "The difference",
        shuffle_axis(result),
        Axis((-reach, reach), difference_title(result), margin=52),
        alt="Each shuffle's difference as a bar, over the interval from all the shuffles so far.",
        keys=[Key("interval so far", VALIDATION.soft)],
        weight=1.25,
    )
    panel.level(0, MUTED, "Equal")
    for name, style, side in zip(SHAPES, CLASSES, (1, -1), strict=True):
        better = f"depth {facts[name]} is better"
        panel.text(0.4, 0.93 * side * reach, better, style, align="left", dx=6, bold=True)
    with panel.secret():
        x, count = table.shuffle, Frames(done)
        panel.boxes(x - 0.5, low, x + 0.5, high, VALIDATION.soft, count=count, under=True)
        winner = (result.winners < 0).astype(int)
        panel.boxes(x - 0.25, 0, x + 0.25, table.difference, CLASSES, palette=winner, count=count)
        if result.truth is not None:
            panel.level(result.truth, TRUTH, "Truth")
    return panel


def pairs(result: Result) -> Panel:
    facts, scores = result.facts, result.scores
    both = scores[list(SHAPES)].to_numpy()
    ends = both.min() - 0.02, both.max() + 0.02
    panel = Panel(
        "One point for each round",
        Axis(ends, f"AUC at depth {facts['deep']} (higher is better)"),
        Axis(ends, f"AUC at depth {facts['shallow']}"),
        alt="One depth's AUC against the other's, on the same fold.",
    )
    panel.curve(ends, ends, MUTED, "Equal")
    panel.dots(scores.deep, scores.shallow, VALIDATION, size=8, opacity=0.75)
    return panel


def intervals(result: Result) -> Panel:
    corrected = result.corrected
    marked = np.array([corrected.low, corrected.high, 0, result.truth or 0])
    room = 0.1 * np.ptp(marked) + 0.001
    panel = Panel(
        "Two 95% intervals",
        Axis((marked.min() - room, marked.max() + room), difference_title(result), grid=False),
        Axis((0, 3), "", ticks={2: "As if<br>independent", 1: "Corrected"}, margin=86, grid=False),
        alt="The interval that treats rounds as independent, above the wider, corrected one.",
        keys=[Key("equal", MUTED, "line")]
        + ([] if result.truth is None else [Key("truth", TRUTH, "line")]),
    )
    panel.rule(0)
    if result.truth is not None:
        panel.rule(result.truth, TRUTH)
    for y, interval, style in ((2, result.naive, MUTED), (1, corrected, VALIDATION.solid())):
        panel.segments(interval.low, y, interval.high, y, style.thin(5))
        panel.dots(interval.mean, y, style, size=13)
    return panel
