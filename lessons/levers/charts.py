"""What each lever does to the model, and to its scores, after every number of rounds."""

import numpy as np

from lessons.levers.experiment import FIXES, Result, ranking, standing
from lessons.levers.problem import LEVERS
from lessons.levers.scorecard import accuracy_bars, loss_bars, scorecard
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.styles import BASELINE, CLASS_B, INK, MUTED, TRAIN, TRUTH, VALIDATION
from overfitlab.science.datasets import wave_boundary

TILE_WIDTH, TILE_HEIGHT = 1.06, 1.2  # One map, with its name and the space beside it.


def draw(result: Result, words: Words) -> Stage:
    rounds = result.problem.rounds
    orders = [ranking(result.validation, i) for i in range(len(rounds))]
    leaders = [result.scores(order[0]).iloc[i] for i, order in enumerate(orders)]
    unfixed = Frames(f"{loss:.3f}" for loss in result.scores("no_fix").validation)
    return Stage(
        rows=[
            [maps(result), loss_bars(result)],
            [scorecard(result), accuracy_bars(result)],
            [history(result, lever) for lever in FIXES],
        ],
        slider=Slider(
            "Rounds",
            rounds,
            [f"{count} round{'s' * (count > 1)}" for count in rounds],
            start=len(rounds) - 1,
            ends=("few", "many"),
        ),
        readouts=[
            Readout("No fix", unfixed, VALIDATION, "log loss"),
            Readout(
                "Best lever",
                Frames(f"{leader.validation:.3f}" for leader in leaders),
                VALIDATION,
                "log loss",
                secret=True,
            ),
            Readout(
                "Its cost",
                Frames(f"{leader.cost:.2g}×" for leader in leaders),
                note="the work of no fix",
                secret=True,
            ),
        ],
        caption=Frames(
            words.caption(
                standing(result.validation, i), first=LEVERS[order[0]], second=LEVERS[order[1]]
            )
            for i, order in enumerate(orders)
        ),
        teaser=words.caption("teaser"),
    )


def maps(result: Result) -> Panel:
    """Six maps in one panel, so that they stay side by side on a phone."""
    sliced = result.settings.full_size
    keys = [Key("chance of B", CLASS_B), Key("true boundary", TRUTH, "line")]
    panel = Panel(
        "One slice of what each predicts" if sliced else "What each predicts",
        Axis((-0.02, 3 * TILE_WIDTH - 0.04)),
        Axis((-0.02, 2 * TILE_HEIGHT)),
        alt="Each model's probability of class B over two columns.",
        keys=keys[:1] if sliced else keys,
    )
    across = np.linspace(0, 1, 60)
    for place, (lever, name) in enumerate(LEVERS.items()):
        left, bottom = place % 3 * TILE_WIDTH, (1 - place // 3) * TILE_HEIGHT
        # Twelve shades are as many as the eye can tell apart, and they compress well.
        shades = Frames(np.round(result.maps[lever] * 11) / 11 * 0.85)
        tile = (shades, (left, left + 1), (bottom, bottom + 1), CLASS_B)
        if lever == "no_fix":
            panel.image(*tile)
        else:
            with panel.secret():
                panel.image(*tile)
        panel.boxes(left, bottom, left + 1, bottom + 1, None, outline=MUTED)
        panel.text(left + 0.5, bottom + 1.09, name, INK, bold=True)
        if not sliced:
            panel.line(left + across, bottom + wave_boundary(across), TRUTH.thin(1.5))
    return panel


def history(result: Result, lever: str) -> Panel:
    rounds, scores = result.problem.rounds, result.scores(lever)
    ticks = {float(count): str(count) for count in (1, 10, rounds[-1])}
    panel = Panel(
        LEVERS[lever],
        Axis((0.9, 1.25 * rounds[-1]), "Rounds", log=True, ticks=ticks),
        Axis((0, loss_top(result)), "Log loss (lower is better)", format=".1f"),
        alt=f"{LEVERS[lever]}: training and validation log loss by round, beside no fix.",
        height=220,
    )
    unfixed = result.scores("no_fix").validation
    panel.rule(Frames(rounds))
    panel.line(panel.x.range, [result.baseline] * 2, BASELINE)
    panel.line(rounds, unfixed, VALIDATION.thin(1.2), opacity=0.6)
    with panel.secret():
        panel.line(rounds, scores.training, TRAIN)
        if "truth" in scores:
            panel.line(rounds, scores.truth, TRUTH)
        panel.line(rounds, scores.validation, VALIDATION)
        panel.dots(Frames(rounds), Frames(scores.validation), VALIDATION)
    if lever == FIXES[0]:
        panel.text(1, result.baseline, "no skill", BASELINE, align="left", size=12, dy=-8)
        names = {"faint: no fix": MUTED, "validation": VALIDATION, "training": TRAIN}
        if "truth" in scores:
            names["dotted: truth"] = TRUTH
        for line, (name, style) in enumerate(names.items()):
            panel.text(1, 0, name, style, align="left", size=12, dy=-9 - 14 * line)
    return panel


def loss_top(result: Result) -> float:
    return 1.12 * max(result.table.validation.max(), result.baseline)
