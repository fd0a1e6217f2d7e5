"""Two scores of one model, and three views of its confidence, at every number of trees."""

import numpy as np
from scipy.special import logit

from lessons.overconfidence.experiment import SURE, Result, calibration
from lessons.overconfidence.problem import SIZES
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.scores import score_curves
from overfitlab.drawing.styles import ACCENT, CLASS_A, CLASS_B, INK, MUTED, TRUTH, VALIDATION
from overfitlab.science.calibration import reliability

TREE_AXIS = Axis(
    (1, SIZES[-1]), "Trees (log scale)", log=True, ticks={1: "1", 10: "10", 100: "100"}
)
FEWEST_IN_BIN = 10  # A share of fewer rows is mostly luck.
ROWS_SHOWN = 300
EDGE = 11.0  # Log-odds beyond this are drawn at the edge.


def draw(result: Result, words: Words) -> Stage:
    table, validation = result.table, result.validation
    confidence = validation.confidence.mean(axis=1)
    accuracies = Frames(f"{score:.1%}" for score in table.validation_accuracy)
    losses = Frames(f"{loss:.3f}" for loss in table.validation)
    return Stage(
        rows=[
            [accuracy_chart(result), loss_chart(result), reliability_diagram(result)],
            [row_by_row(result), loss_sources(result)],
        ],
        slider=Slider(
            "Trees",
            SIZES,
            [f"{trees} tree{'s' * (trees > 1)}" for trees in SIZES],
            start=SIZES.index(10),
            ends=("few", "many"),
        ),
        readouts=[
            Readout("Accuracy", accuracies, VALIDATION, "validation rows"),
            Readout("Log loss", losses, VALIDATION, "validation rows", secret=True),
            Readout(
                "Confidence", Frames(f"{c:.1%}" for c in confidence), note="on average", secret=True
            ),
            Readout(
                "Sure and wrong",
                Frames(f"{count:,}" for count in result.confident_mistakes.sum(axis=1)),
                CLASS_B,
                f"{SURE:.0%} or surer",
                secret=True,
            ),
        ],
        caption=Frames(
            words.caption(
                calibration(validation, i),
                confidence=confidence[i],
                accuracy=table.validation_accuracy[i],
            )
            for i in range(len(SIZES))
        ),
        teaser=words.caption("teaser"),
    )


def accuracy_chart(result: Result) -> Panel:
    scores = result.table.filter(like="_accuracy").rename(columns=lambda name: name.split("_")[0])
    panel = Panel(
        "Is it right?",
        TREE_AXIS,
        Axis((scores.min().min() - 0.04, 1.03), "Accuracy (higher is better)", format=".0%"),
        alt="Training, validation and true accuracy against the number of trees.",
    )
    score_curves(panel, SIZES, scores[["training", "baseline"]])
    # The prediction is about log loss, so accuracy has nothing to hide.
    panel.curve(SIZES, scores.validation, VALIDATION, "Validation", cursor=True)
    panel.curve(SIZES, scores.truth, TRUTH, "Truth", cursor=True)
    return panel


def loss_chart(result: Result) -> Panel:
    table, facts = result.table, result.facts
    top = max(1.0, 1.06 * table[["validation", "truth"]].max().max())
    panel = Panel(
        "Are its probabilities good?",
        TREE_AXIS,
        Axis((-0.03, top), "Log loss (lower is better)", format=".1f"),
        alt="Training, validation and true log loss against the number of trees.",
    )
    score_curves(panel, SIZES, table)
    with panel.secret():
        lowest = facts["best_trees"], facts["best_validation"]
        panel.dots(*lowest, ACCENT, size=17, hollow=True)
        panel.text(*lowest, "lowest", ACCENT, bold=True, dy=-20)
    return panel


def reliability_diagram(result: Result) -> Panel:
    ticks = {0: "0%", 0.5: "50%", 1: "100%"}
    panel = Panel(
        "Reliability diagram",
        Axis((-0.03, 1.03), "Probability it gave to B", ticks=ticks),
        Axis((0, 1.03), "Share that were B", ticks=ticks),
        alt="The share of rows that were class B against the probability that they were given.",
        keys=[Key("share of rows", MUTED)],
        weight=0.9,
    )
    panel.line([0, 1], [0, 1], MUTED)
    panel.text(0.88, 0.97, "calibrated", MUTED, align="right", size=12)
    for name, style in {"truth": TRUTH, "validation": VALIDATION}.items():
        target = result.parts[name].target
        diagrams = [reliability(target, logits) for logits in result.logits[name]]
        said = Frames(d.said[d.rows >= FEWEST_IN_BIN] for d in diagrams)
        happened = Frames(d.happened[d.rows >= FEWEST_IN_BIN] for d in diagrams)
        with panel.secret():
            panel.line(said, happened, style)
            if name == "validation":
                panel.dots(said, happened, style, size=8)
        if name == "validation":
            left = np.arange(10) / 10
            shares = Frames(d.rows / len(target) for d in diagrams)
            panel.boxes(left + 0.008, 0, left + 0.092, shares, MUTED, opacity=0.25, under=True)
    return panel


def row_by_row(result: Result) -> Panel:
    """Each row keeps its height, so it can be followed as the model grows sure of it."""
    chances = {0.001: "0.1%", 0.05: "5%", 0.5: "50%", 0.95: "95%", 0.999: "99.9%"}
    panel = Panel(
        f"{ROWS_SHOWN} validation rows, one mark each",
        Axis(
            (-EDGE - 0.3, EDGE + 0.3),
            "Probability given to the real label (ends stretched)",
            ticks={float(logit(chance)): text for chance, text in chances.items()},
        ),
        Axis((-0.04, 1.18)),
        alt="Validation rows by the probability given to their real label; mistakes lie left.",
        weight=2,
        height=220,
    )
    signs = 2 * result.parts["validation"].target[:ROWS_SHOWN] - 1
    across = np.clip(result.logits["validation"][:, :ROWS_SHOWN] * signs, -EDGE, EDGE).round(2)
    heights = np.linspace(0, 1, ROWS_SHOWN).round(3)
    right = result.validation.right[:, :ROWS_SHOWN]
    panel.boxes(-EDGE - 0.3, -0.04, -logit(SURE), 1.18, CLASS_B.soft, under=True)
    panel.rule(0, INK)
    panel.text(-EDGE, 1.1, "sure and wrong", CLASS_B, align="left", bold=True, halo=False)
    panel.text(EDGE, 1.1, "sure and right", CLASS_A, align="right", bold=True)
    with panel.secret():
        panel.dots(
            Frames(across), heights, [CLASS_B, CLASS_A], palette=Frames(right.astype(int)), size=6
        )
    return panel


def loss_sources(result: Result) -> Panel:
    right, loss, _ = result.validation
    groups = {
        "Right answers": (right, CLASS_A),
        "Other mistakes": (~right & ~result.confident_mistakes, MUTED),
        "Confident mistakes": (result.confident_mistakes, CLASS_B),
    }
    parts = np.array([(loss * mask).mean(axis=1) for mask, _ in groups.values()])
    panel = Panel(
        "Where the loss comes from",
        Axis((0, max(0.8, 1.05 * parts.max())), "Part of validation log loss", format=".1f"),
        Axis((3, 0)),
        alt="Validation log loss split between right answers and two kinds of mistake.",
        height=220,
    )
    with panel.secret():
        for place, (name, (mask, style)) in enumerate(groups.items()):
            panel.boxes(0, place + 0.48, Frames(parts[place]), place + 0.9, style)
            labels = Frames(f"{name}: {share:.0%} of rows" for share in mask.mean(axis=1))
            panel.text(0, place + 0.26, labels, align="left", dx=2)
    return panel
