"""Two classifiers under one penalty: their boundaries, their losses and their scores."""

import numpy as np
from scipy.special import expit

from lessons.penalty.experiment import ON_THE_EDGE, Result, margin_widths, own_class_scores
from lessons.penalty.recipe import MARGIN_LAMBDAS
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Stage
from overfitlab.drawing.penalties import penalty_slider, score_panel
from overfitlab.drawing.styles import ACCENT, CLASSES, INK, MUTED, VALIDATION
from overfitlab.science.linear import LinearPath

NAMES = {"hinge": "SVM", "logistic": "Logistic"}
FAR = 20  # Lines run well past the edge of the picture.


def draw(result: Result, words: Words) -> Stage:
    c_values, svm = 1 / MARGIN_LAMBDAS, result.fits["hinge"]
    supports = (own_class_scores(svm, result.train) < ON_THE_EDGE).sum(axis=1)
    rows = len(result.train.target)
    readouts = [
        Readout("Margin width", Frames(f"{w:.2f}" for w in margin_widths(svm)), note="of the SVM"),
        Readout("Support vectors", Frames(map(str, supports)), note=f"of {rows} rows"),
    ]
    accuracy = Axis((0.45, 1.03), "Accuracy (higher is better)", format=".0%")
    graphs = []
    for loss, name in NAMES.items():
        table = result.table[result.table.loss == loss]
        scores = Frames(f"{score:.1%}" for score in table.validation)
        readouts.append(Readout(name, scores, VALIDATION, "validation accuracy", secret=True))
        graphs.append(score_panel(f"{name} accuracy", c_values, table, y=accuracy))
    return Stage(
        rows=[[*(boundary(result, loss) for loss in NAMES), losses(result)], graphs],
        slider=penalty_slider(c_values, start=9),
        readouts=readouts,
        caption=Frames(
            words.caption("some" if count < rows else "all", supports=count, others=rows - count)
            for count in supports
        ),
        teaser=words.caption("teaser"),
    )


def line_at(fit: LinearPath, score: float) -> np.ndarray:
    """[axis, model, end]: two far-apart points on the line where each model gives this score."""
    size = np.linalg.norm(fit.weights, axis=1)
    across = fit.weights.T / size
    middle, along = across * (score - fit.intercepts) / size, across[::-1] * [[-FAR], [FAR]]
    return np.stack([middle - along, middle + along], axis=-1)


def boundary(result: Result, loss: str) -> Panel:
    fit, train = result.fits[loss], result.train
    wide, high = np.abs(train.data).max(axis=0) + 0.4
    panel = Panel(
        "SVM" if loss == "hinge" else "Logistic regression",
        Axis((-wide, wide)),
        Axis((-max(high, 0.9 * wide), max(high, 0.9 * wide))),
        alt="Training rows of two classes and the boundary. Rings mark the rows that pull on it.",
        keys=[Key("margin", ACCENT)] * (loss == "hinge") + [Key("pulls on the line", INK, "ring")],
        equal=True,
    )
    (left, right), (bottom, top) = panel.x.range, panel.y.range
    panel.boxes(left, bottom, right, top, None, outline=MUTED, opacity=0.5, under=True)
    scores = own_class_scores(fit, train)
    if loss == "hinge":
        strip = np.concatenate([line_at(fit, -1), line_at(fit, 1)[..., ::-1]], axis=-1)
        x, y = map(Frames, strip)
        panel.line(x, y, ACCENT, fill=True, opacity=0.18)
        panel.line(x, y, ACCENT.thin(1.5))
        pull = (scores < ON_THE_EDGE).astype(float)
    else:
        pull = expit(-scores)  # The slope of the logistic loss.
    x, y = map(Frames, line_at(fit, 0))
    panel.line(x, y, INK.thin(2))
    for label, style in enumerate(CLASSES):
        across, up = train.data[train.target == label].T
        panel.dots(across, up, style, size=7, shape="triangle" if label else "circle")
    across, up = train.data.T
    panel.dots(across, up, INK, size=15, hollow=True, opacity=Frames(pull.round(2)))
    return panel


def losses(result: Result) -> Panel:
    panel = Panel(
        "What each row costs",
        Axis((-2.5, 4), "Score for the row's own class"),
        Axis((-0.15, 3.6), "Loss (lower is better)", margin=34, format="d"),
        alt="Hinge and logistic loss against a row's score, with a point for each training row.",
        weight=1.2,
    )
    panel.boxes(-1, -1, 1, 4, ACCENT, opacity=0.18, under=True)
    panel.rule(0, INK.thin(), under=True)
    panel.text(0, 3.4, "wrong side", MUTED, align="right", dx=-5)
    panel.text(0, 3.4, "right side", MUTED, align="left", dx=5)
    grid = np.linspace(-2.5, 4, 66)
    for loss, style in (("hinge", ACCENT), ("logistic", INK)):
        scores = own_class_scores(result.fits[loss], result.train)
        panel.curve(grid, row_loss(loss, grid), style)
        costs = Frames(row_loss(loss, scores).round(2))
        panel.dots(Frames(scores.round(2)), costs, style, size=7, hollow=loss == "logistic")
    panel.text(-1.5, 2.6, "hinge (SVM)", ACCENT, bold=True, align="left", dx=6)
    panel.text(1.2, 0.3, "logistic", INK, bold=True, align="left", dy=-14)
    return panel


def row_loss(loss: str, scores: np.ndarray) -> np.ndarray:
    return np.maximum(0, 1 - scores) if loss == "hinge" else np.logaddexp(0, -scores)
