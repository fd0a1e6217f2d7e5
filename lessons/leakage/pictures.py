"""What leaks, at every size. Each picture shows the first fold, and comes with one read-out."""

from collections.abc import Sequence

import numpy as np

from lessons.leakage.pipelines import HEIGHT, LEAK
from lessons.leakage.sweeps import Trial
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout
from overfitlab.drawing.marks import Shape
from overfitlab.drawing.styles import INK, MUTED, TRAIN, VALIDATION, Style

Picture = tuple[Panel, Readout]
SHOWN = 14  # patients or frauds, one to a line
KINDS: list[tuple[str, Style, Shape]] = [
    ("training", TRAIN, "square"),
    ("holdout", VALIDATION, "circle"),
    ("leaked", LEAK, "diamond"),
]


def selection(trials: Sequence[Trial]) -> Picture:
    x, y = trials[0].view["links"].round(3)
    wide, tall = 1.1 * np.abs(x).max(), 1.2 * np.abs(y).max()
    panel = Panel(
        "Links to the label",
        Axis((-wide, wide), "Correlation in training rows", grid=False, format=".1f"),
        Axis((-tall, tall), "In holdout rows", grid=False, format=".1f"),
        alt="Each column's correlation with the label in training and in holdout rows.",
        keys=[Key("wrong picks", LEAK, "circle"), Key("right picks", INK, "ring")],
        height=HEIGHT,
    )
    panel.segments([-wide, 0], [0, -tall], [wide, 0], [0, tall], MUTED)
    panel.dots(x, y, MUTED, size=3, opacity=0.45, count=Frames(t.size for t in trials))
    for side, style, size in (("wrong", LEAK, 7), ("right", INK, 11)):
        across, up = (Frames(axis[t.view[side]] for t in trials) for axis in (x, y))
        panel.dots(across, up, style, size=size, hollow=side == "right")
    panel.boxes(0, 0, [wide, -wide], [tall, -tall], MUTED.soft, under=True)
    panel.text(wide, tall, "link holds", MUTED, size=12, align="right", dx=-4, dy=9)
    panel.text(-wide, -tall, "link holds", MUTED, size=12, align="left", dx=4, dy=-9)
    holds = (np.mean((x * y)[t.view["wrong"]] > 0) for t in trials)
    shares = Frames(f"{share:.0%}" for share in holds)
    return panel, Readout("Links that hold", shares, note="of the wrong picks", secret=True)


def twins(trials: Sequence[Trial], title: str, unit: str, rows: str) -> Picture:
    """One line per patient or fraud, and one mark for each of its rows."""
    most = trials[-1].size
    panel = Panel(
        title,
        Axis((-1, 2 * most + 1.5)),
        Axis((SHOWN + 1.2, -2)),
        alt=f"One line per {unit}, showing which of its rows train and which are held out.",
        keys=[Key(*kind) for kind in KINDS],
        height=HEIGHT,
    )
    for side, left, style in (("wrong", 0, LEAK), ("right", most + 1.5, INK)):
        panel.text(left, -1.4, side.capitalize(), style, size=14, bold=True, align="left", dx=-6)
        frames = [twin_marks(*t.view[side]) for t in trials]
        for kind, (_, colour, shape) in enumerate(KINDS):
            own = [marks[marks[:, 2] == kind] for marks in frames]
            x, y = Frames(left + m[:, 0] for m in own), Frames(m[:, 1] for m in own)
            panel.dots(x, y, colour, size=10, shape=shape)
    note = f"One {unit} per line. Leaked: held out, with a twin in training."
    panel.text(most + 0.25, SHOWN + 0.6, note, MUTED, size=12)
    shares = (np.isin(t.view["wrong"][1], t.view["wrong"][0]).mean() for t in trials)
    return panel, Readout("Leaked", Frames(f"{s:.0%}" for s in shares), note=f"of holdout {rows}")


def twin_marks(train: np.ndarray, holdout: np.ndarray) -> np.ndarray:
    """(place, line, kind) for each row: 0 trains, 1 is held out, and 2 is held out but leaked."""
    marks = []
    for line, owner in enumerate(np.union1d(train, holdout)[:SHOWN]):
        seen, held = int(np.sum(train == owner)), int(np.sum(holdout == owner))
        kinds = [0] * seen + [2 if seen else 1] * held
        marks += [(place, line, kind) for place, kind in enumerate(kinds)]
    return np.array(marks)


def patients(trials: Sequence[Trial]) -> Picture:
    return twins(trials, "Where the visits land", "patient", "visits")


def oversampling(trials: Sequence[Trial]) -> Picture:
    return twins(trials, "Where the copies land", "fraud", "frauds")


def encoding(trials: Sequence[Trial]) -> Picture:
    lanes = {0: "heads", 1: "tails", 2.6: "heads", 3.6: "tails"}
    panel = Panel(
        "Holdout rows, by their own label",
        Axis((-0.04, 1.04), "The row's code: share of heads in its postcode", format=".0%"),
        Axis((4.2, -1.1), "", ticks=lanes, grid=False),
        alt="The code given to holdout rows labelled heads and tails, in each pipeline.",
        keys=[Key("average", INK, "diamond")],
        height=HEIGHT,
    )
    target = trials[0].view["wrong"].target
    jitter = np.random.default_rng(0).uniform(-0.3, 0.3, len(target)).round(2)
    for side, top, style in (("wrong", 0, LEAK), ("right", 2.6, VALIDATION)):
        codes = [t.view[side].data[:, 0] for t in trials]
        panel.text(0, top - 0.7, side.capitalize(), style, size=14, bold=True, align="left")
        x = Frames(code.round(3) for code in codes)
        panel.dots(x, top + 1 - target + jitter, style, size=5, opacity=0.5)
        means = Frames(np.array([code[target == y].mean() for y in (1, 0)]) for code in codes)
        panel.line(means, [top, top + 1], INK)
        panel.dots(means, [top, top + 1], INK, shape="diamond")
    each = Frames(f"{t.view['rows'] / t.size:.1f}" for t in trials)
    return panel, Readout("Rows", each, note="per postcode")


def hindsight(trials: Sequence[Trial]) -> Picture:
    panel = Panel(
        "Who has done the survey",
        Axis((-4, 21.5)),
        Axis((13, -2)),
        alt="Customers who leave and stay, in old records and on the day of the prediction.",
        keys=[Key("done", LEAK), Key("not done", MUTED, "circle")],
        height=HEIGHT,
    )
    down, across = np.divmod(np.arange(50), 10)
    panel.text(-4, [2, 8.5], ["Leave", "Stay"], align="left")
    panel.text([4.5, 16], -1.3, ["In the old records", "On prediction day"], bold=True)
    panel.text(10, 12.3, "One mark per customer; the first 50 of each kind.", MUTED, size=12)
    for when, left in (("old", 0), ("new", 11.5)):
        for label, top in ((1, 0), (0, 6.5)):
            x, y = left + across, top + down
            done = [t.view[when].data[t.view[when].target == label, -1][:50] == 1 for t in trials]
            panel.dots(x, y, MUTED, size=6, opacity=0.6)
            marked = Frames(x[own] for own in done), Frames(y[own] for own in done)
            panel.dots(*marked, LEAK, size=11, shape="square")
    counts = Frames(f"{t.view['old'].data[:, -1].sum():.0f}" for t in trials)
    return panel, Readout("Surveys", counts, note="in the old records")


def scaling(trials: Sequence[Trial]) -> Picture:
    reach = 1.08 * max(np.abs(t.view[s][:, :2]).max() for t in trials for s in ("wrong", "right"))
    panel = Panel(
        "Holdout rows, scaled both ways",
        Axis((-reach, reach), "First column, scaled"),
        Axis((-reach, reach), "Second column, scaled", margin=36),
        alt="Each holdout row as scaled by the wrong pipeline and by the right one.",
        keys=[Key("wrong", LEAK, "circle"), Key("right", INK, "ring")],
        height=HEIGHT,
    )

    def points(side: str) -> list[Frames]:
        return [Frames(t.view[side][:, column].round(2) for t in trials) for column in (0, 1)]

    (x0, y0), (x1, y1) = points("right"), points("wrong")
    panel.dots(x0, y0, INK.thin(), size=9, hollow=True)
    with panel.secret():
        panel.segments(x0, y0, x1, y1, LEAK.thin())
        panel.dots(x1, y1, LEAK, size=5)
    moves = Frames(f"{np.abs(t.view['wrong'] - t.view['right']).mean():.2f}" for t in trials)
    return panel, Readout("Values move", moves, note="standard deviations", secret=True)
