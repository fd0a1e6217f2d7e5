"""What the room made, for the projector. A true score is drawn only once it has been revealed."""

import numpy as np

from overfitlab.classroom.activities import HELD_OUT, TOP_DEGREE, seat_sample
from overfitlab.classroom.model import Answer, Round
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.styles import (
    BASELINE,
    CLASS_A,
    CLASS_B,
    INK,
    TEST,
    TRAIN,
    TRUTH,
    VALIDATION,
)
from overfitlab.markup import grid
from overfitlab.science.datasets import Rows
from overfitlab.science.polynomials import TRUE_CURVES, PolynomialFits

ACROSS = np.linspace(0, 1, 50)
DEGREES = np.arange(TOP_DEGREE + 1)
BOARD = 10


def curves(played: Round, seats: list[int], height: int) -> Stage:
    """Every seat's fit at each degree. With one seat, its points too."""
    samples = Rows(*np.stack([seat_sample(played.spec["seed"], seat) for seat in seats], axis=1))
    fits, truth = PolynomialFits(samples, TOP_DEGREE).predict(ACROSS), TRUE_CURVES["sine"](ACROSS)
    room, revealed = len(seats) > 1, played.state == "revealed"
    keys = [Key("average", CLASS_B, "line")] * room + [Key("true curve", TRUTH, "line")] * revealed
    panel = Panel(
        f"{len(seats)} fits, one for each seat" if room else "One sample, and its fit",
        Axis((0, 1), "x"),
        Axis((-2.2, 2.2), "y"),
        alt="Curves fitted to different samples of the same pattern.",
        keys=keys,
        height=height,
    )
    faint = max(0.2, len(seats) ** -0.35)
    panel.line(
        ACROSS, Frames(fits.clip(-9, 9).round(2)), CLASS_A.thin(1.5 if room else 3), opacity=faint
    )
    readouts = []
    if room:
        average, variance = fits.mean(axis=1), fits.var(axis=1, ddof=1).mean(axis=1)
        panel.line(ACROSS, Frames(average), CLASS_B.thin(4))
        readouts.append(
            Readout("Variance", Frames(f"{v:,.2f}" for v in variance), CLASS_A, "the fits disagree")
        )
        if revealed:
            # An average of few fits misses partly by luck. That part is variance, not bias.
            missed, luck = ((average - truth) ** 2).mean(axis=1), variance / len(seats)
            texts = Frames(
                f"{max(m - c, 0):.2f}" if c < 0.02 or m > 4 * c else "unclear"
                for m, c in zip(missed, luck, strict=True)
            )
            readouts.append(Readout("Bias²", texts, CLASS_B, "their average misses"))
    else:
        panel.dots(*samples.part(0), TRAIN)
    if revealed:
        panel.line(ACROSS, truth, TRUTH.thin(3.5))
    slider = Slider(
        "Degree", DEGREES, [str(degree) for degree in DEGREES], 1, ("stiff", "flexible")
    )
    return Stage([[panel]], slider, readouts)


def lottery(answers: list[Answer], height: int) -> Stage:
    scores = np.array([answer.score for answer in answers], dtype=float)
    values, counts = np.unique(scores, return_counts=True)
    top = max(counts.max() * 1.2, 5)
    panel = Panel(
        "One model, one table, a different split for each seat",
        Axis(
            (min(0.48, scores.min() - 0.02), 1.01),
            "Holdout accuracy (higher is better)",
            format=".0%",
            grid=False,
        ),
        Axis((0, top), "Seats", format="d"),
        alt="A histogram of the room's holdout scores.",
        height=height,
    )
    half = 0.45 / HELD_OUT
    panel.boxes(values - half, 0, values + half, counts, VALIDATION)
    panel.rule(0.5, BASELINE)
    panel.text(0.5, top, "Coin flip", BASELINE, align="left", dx=5, dy=10, size=15)
    readouts = [
        Readout(name, f"{score:.0%}", VALIDATION)
        for name, score in (("Unluckiest", scores.min()), ("Luckiest", scores.max()))
    ]
    if answers[0].truth is not None:
        truths = np.array([answer.truth for answer in answers], dtype=float)
        panel.boxes(truths.min(), 0, truths.max(), top, INK, opacity=0.1, under=True)
        panel.rule(truths.mean(), TRUTH.thin(3.5))
        panel.text(
            truths.mean(), top, "Truth", TRUTH, align="left", dx=6, dy=10, size=17, bold=True
        )
        span = f"the shaded band: {truths.min():.0%} to {truths.max():.0%}"
        readouts.append(Readout("Truth, on average", f"{truths.mean():.1%}", TRUTH, span))
    return Stage([[panel]], readouts=readouts)


def board_table(board: list[Answer]) -> str:
    rows = [(place, entry.seat.name, f"{entry.score:.1%}") for place, entry in enumerate(board, 1)]
    return grid(["Place", "Name", "Public score"], rows)


def reshuffle(entries: list[Answer], height: int) -> Stage:
    """The public ranking, sliding into the ranking on the test rows."""
    public, test = np.array([(entry.score, entry.truth) for entry in entries], dtype=float).T
    before, after = np.arange(len(entries)), np.argsort(np.argsort(-test, kind="stable"))
    (shown,) = np.nonzero((before < BOARD) | (after < BOARD))
    lines, shares = min(len(entries), BOARD), np.linspace(0, 1, 41)
    titles = Frames(
        "Ranked on the public rows" if s < 0.5 else "Ranked on the test rows" for s in shares
    )
    ticks = {tenths / 10: f"{tenths}0%" for tenths in range(4, 10)} | {0.5: "50%<br>coin flip"}
    x = Axis((0.3, 1), "Accuracy (higher is better)", format=".0%", ticks=ticks)
    panel = Panel(
        titles,
        x,
        Axis((max(lines, 4), 0)),
        alt="The ranking before and after the test rows were opened.",
        height=height,
    )

    def sliding(start: np.ndarray, end: np.ndarray, offset: float = 0.0) -> Frames:
        return Frames(start[shown] + share * (end - start)[shown] + offset for share in shares)

    places = np.minimum(before, BOARD + 1), np.minimum(after, BOARD + 1)
    styles = Frames((VALIDATION if share < 0.5 else TEST).soft for share in shares)
    panel.boxes(0.3, sliding(*places, 0.08), sliding(public, test), sliding(*places, 0.92), styles)
    panel.rule(0.5, BASELINE)
    first = [f"{i + 1}. {entries[i].seat.name}: {public[i]:.1%}" for i in shown]
    last = [f"{after[i] + 1}. {entries[i].seat.name}: {test[i]:.1%} (was {i + 1})" for i in shown]
    labels = Frames(first if share < 0.5 else last for share in shares)
    panel.text(
        0.305,
        sliding(*places, 0.5),
        labels,
        align="left",
        size=19,
        bold=True,
        halo=False,
        clip=True,
    )
    readouts = [
        Readout("Leader, public", f"{public[0]:.1%}", VALIDATION),
        Readout(
            "Same model, test", f"{test[0]:.1%}", TEST, f"place {after[0] + 1} of {len(entries)}"
        ),
    ]
    texts = ["public rows" if share < 0.5 else "test rows" for share in shares]
    return Stage([[panel]], Slider("Scored on", shares, texts, 0, ("public", "test")), readouts)
