"""The network with its dropped units, and its accuracy by drop rate and by epoch."""

from itertools import islice

import numpy as np

from lessons.dropout.experiment import HALF, Result, checkpoints
from lessons.dropout.recipe import RATES, UNITS
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.scores import score_curves
from overfitlab.drawing.styles import BASELINE, CLASS_A, GRID, INK, MUTED, PAPER, TEST, TRAIN, Style
from overfitlab.science.network import kept_units

ACCURACY = Axis((0, 1.04), "Accuracy (higher is better)", format=".0%")
EPOCHS_SHOWN = 7


def draw(result: Result, words: Words) -> Stage:
    table, facts = result.table, result.facts
    kept = first_masks(result)
    return Stage(
        rows=[[network(result, kept), by_rate(result), by_epoch(result)]],
        slider=Slider(
            "Drop rate",
            RATES,
            [f"{rate:.0%} of units" if rate else "no dropout" for rate in RATES],
            start=HALF,
            ends=("nearly all", "none"),
        ),
        readouts=[
            Readout("Units on", Frames(f"{n} of {UNITS}" for n in kept[:, 0].sum(axis=1))),
            Readout("Training", Frames(f"{score:.1%}" for score in table.training), TRAIN),
            Readout(
                "Memorised",
                Frames(f"{count} of {facts['wrong']}" for count in result.memorised),
                note="wrong labels",
                secret=True,
            ),
            Readout("Test", Frames(f"{score:.1%}" for score in table.test), TEST, secret=True),
        ],
        caption=Frames(
            words.caption(verdict if rate else "plain", rate=rate, test=test, **facts)
            for rate, test, verdict in zip(RATES, table.test, result.verdicts, strict=True)
        ),
        teaser=words.caption("teaser"),
    )


def first_masks(result: Result) -> np.ndarray:
    """The units that training really kept for the first row, by [rate, epoch, unit]."""
    masks = kept_units(RATES, UNITS, result.settings.rows, result.settings.seed)
    return np.stack([kept[:, :, 0] for kept in islice(masks, EPOCHS_SHOWN)], axis=1)


def network(result: Result, kept: np.ndarray) -> Panel:
    panel = Panel(
        "One row in training",
        Axis((-1, 33)),
        Axis((36, -0.5)),
        alt="A digit feeds a layer of units, which vote on ten answers. Dropped units lose their "
        "links. Below, a different set is dropped in each of the next epochs.",
        keys=[Key("on", CLASS_A, "circle"), Key("dropped", MUTED, "ring")],
        equal=True,
    )
    x, y = np.arange(UNITS) // 2 + 0.5, 13 + 1.3 * (np.arange(UNITS) % 2)
    answers = np.linspace(2.5, 29.5, 10)
    # A unit that is on at one rate is on at every lower rate, so the links are sent only once.
    order = np.argsort(-kept[:, 0].sum(axis=0), kind="stable")
    on = kept[:, 0].sum(axis=1)
    link = CLASS_A.thin(0.6)
    panel.segments(16, 8, x[order], y[order], link, count=Frames(on), opacity=0.6)
    fan = np.repeat(order, 10)
    panel.segments(
        x[fan], y[fan], np.tile(answers, UNITS), 22, link, count=Frames(10 * on), opacity=0.2
    )
    panel.dots(x, y, PAPER, size=7)
    panel.dots(x, y, MUTED, size=6, hollow=True, opacity=0.5)
    panel.dots(x[order], y[order], CLASS_A, size=8, count=Frames(on))
    panel.image(result.train.data[0].reshape(8, 8), (12, 20), (0, 8), INK)
    panel.boxes(12, 0, 20, 8, None, outline=MUTED)
    panel.text(11, 4, "64 pixels in", MUTED, size=12, align="right")
    panel.text(answers, 23.3, list("0123456789"), INK, bold=True)
    panel.text(16, 25.7, "ten answers out", MUTED, size=12)

    panel.text(16, 29.6, f"The same row in the next {EPOCHS_SHOWN - 1} epochs", INK, size=12)
    for epoch in range(1, EPOCHS_SHOWN):
        top = 30.2 + 0.8 * epoch
        panel.boxes(0, top, 32, top + 0.55, GRID, opacity=0.4)
        panel.image(Frames(kept[:, epoch : epoch + 1] * 1.0), (0, 32), (top, top + 0.55), CLASS_A)
    return panel


def by_rate(result: Result) -> Panel:
    panel = Panel(
        f"After {result.settings.epochs} epochs",
        Axis((1, -0.02), "Drop rate, from strong to none", format=".0%"),
        ACCURACY,
        alt="Final training and test accuracy against the drop rate.",
        weight=1.25,
    )
    score_curves(panel, RATES, result.table)
    return panel


def by_epoch(result: Result) -> Panel:
    epochs = checkpoints(result.settings.epochs)
    panel = Panel(
        "Epoch by epoch",
        Axis((1, epochs[-1]), "Epoch (log scale)", log=True),
        ACCURACY,
        alt="Training and test accuracy during training, at this drop rate and with no dropout.",
        keys=[Key("faint: no dropout", MUTED, "line")],
        weight=1.25,
    )

    def curves(scores: np.ndarray, name: str, style: Style) -> None:
        panel.line(epochs, scores[-1], style, opacity=0.3)
        panel.line(epochs, Frames(scores), style)
        panel.label(Frames(scores[:, -1]), name, style)

    panel.level(result.facts["baseline"], BASELINE, "No skill")
    curves(result.training, "Training", TRAIN)
    with panel.secret():
        curves(result.test, "Test", TEST)
    return panel
