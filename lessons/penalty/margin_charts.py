"""Two classifiers under one penalty: their boundaries, their losses and their scores."""

import numpy as np

from lessons.penalty.experiment import Result, margin_widths, own_class_scores, support_vectors
from lessons.penalty.recipe import MARGIN_LAMBDAS
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Stage
from overfitlab.drawing.penalties import penalty_axis, penalty_slider
from overfitlab.drawing.scores import score_curves
from overfitlab.drawing.styles import ACCENT, CLASSES, INK, MUTED, TRAIN, TRUTH, VALIDATION
from overfitlab.science.linear import LinearPath

NAMES = {"hinge": "SVM", "logistic": "Logistic"}
STYLES = {"hinge": ACCENT.thin(3.5), "logistic": INK}
FAR = 20  # Lines run well past the edge of the picture.


def draw(result: Result, words: Words) -> Stage:
    c_values, svm = 1 / MARGIN_LAMBDAS, result.fits["hinge"]
    supports = support_vectors(svm, result.train).sum(axis=1)
    rows = len(result.train.target)
    readouts = [
        Readout("Margin width", Frames(f"{w:.2f}" for w in margin_widths(svm)), note="of the SVM"),
        Readout("Support vectors", Frames(map(str, supports)), note=f"of {rows} rows"),
    ]
    for loss, name in NAMES.items():
        texts = Frames(
            f"{score:.1%}" for score in result.table.validation[result.table.loss == loss]
        )
        readouts.append(Readout(name, texts, VALIDATION, "validation accuracy", secret=True))
    return Stage(
        rows=[[boundaries(result), losses(result), accuracy(result, c_values)]],
        slider=penalty_slider(c_values, start=9),
        readouts=readouts,
        caption=Frames(
            words.caption("some" if count < rows else "all", supports=count) for count in supports
        ),
        teaser=words.caption("teaser"),
    )


def line_at(fit: LinearPath, score: float) -> np.ndarray:
    """[axis, model, end]: two far-apart points on the line where each model gives this score."""
    size = np.linalg.norm(fit.weights, axis=1)
    across = fit.weights.T / size
    middle, along = across * (score - fit.intercepts) / size, across[::-1] * [[-FAR], [FAR]]
    return np.stack([middle - along, middle + along], axis=-1)


def boundaries(result: Result) -> Panel:
    svm, train = result.fits["hinge"], result.train
    wide, high = np.abs(train.data).max(axis=0) + 0.4
    high = max(high, 0.8 * wide)
    panel = Panel(
        "Boundaries",
        Axis((-wide, wide)),
        Axis((-high, high)),
        alt="Training rows of two classes, both boundaries, and the SVM's margin and support "
        "vectors.",
        keys=[Key(name, STYLES[loss], "line") for loss, name in NAMES.items()],
        equal=True,
    )
    panel.boxes(-wide, -high, wide, high, None, outline=MUTED, opacity=0.5, under=True)
    strip = np.concatenate([line_at(svm, -1), line_at(svm, 1)[..., ::-1]], axis=-1)
    x, y = map(Frames, strip)
    panel.line(x, y, ACCENT, fill=True, opacity=0.18)
    for loss, style in STYLES.items():
        x, y = map(Frames, line_at(result.fits[loss], 0))
        panel.line(x, y, style)
    for label, style in enumerate(CLASSES):
        across, up = train.data[train.target == label].T
        panel.dots(across, up, style, size=7, shape="triangle" if label else "circle")
    across, up = train.data.T
    ringed = Frames(support_vectors(svm, train).astype(int))
    panel.dots(across, up, ACCENT, size=15, hollow=True, opacity=ringed)
    return panel


def accuracy(result: Result, c_values: np.ndarray) -> Panel:
    """The SVM's scores, over logistic regression's in fainter lines."""
    svm, logistic = (result.table[result.table.loss == loss] for loss in NAMES)
    panel = Panel(
        "The SVM's scores",
        penalty_axis(c_values),
        Axis((0.45, 1.03), "Accuracy (higher is better)", format=".0%"),
        alt="Both models' accuracy as the penalty goes from strong to weak.",
        keys=[Key("faint: logistic", MUTED, "line")],
        weight=1.3,
    )
    score_curves(panel, c_values, svm)
    panel.line(c_values, logistic.training.to_numpy(), TRAIN, opacity=0.35, under=True)
    with panel.secret():
        for scores, style in ((logistic.validation, VALIDATION), (logistic.truth, TRUTH)):
            panel.line(c_values, scores.to_numpy(), style, opacity=0.35, under=True)
    return panel


def losses(result: Result) -> Panel:
    panel = Panel(
        "What each row costs",
        Axis((-2.5, 4), "Score for the row's own class"),
        Axis((-0.15, 3.6), "Loss (lower is better)", margin=34, format="d"),
        alt="Hinge and logistic loss against a row's score, with a point for each training row.",
    )
    panel.boxes(-1, -1, 1, 4, ACCENT, opacity=0.18, under=True)
    panel.rule(0, INK.thin(), under=True)
    panel.text(0, 3.4, "wrong side", MUTED, align="right", dx=-5)
    panel.text(0, 3.4, "right side", MUTED, align="left", dx=5)
    grid = np.linspace(-2.5, 4, 66)
    for loss, style in STYLES.items():
        scores = own_class_scores(result.fits[loss], result.train)
        panel.curve(grid, row_loss(loss, grid), style.thin(2))
        costs = Frames(row_loss(loss, scores).round(2))
        panel.dots(
            Frames(scores.round(2)), costs, style.thin(1.5), size=7, hollow=loss == "logistic"
        )
    panel.text(-1.5, 2.6, "hinge (SVM)", ACCENT, bold=True, align="left", dx=6)
    panel.text(1.2, 0.3, "logistic", INK, bold=True, align="left", dy=-14)
    return panel


def row_loss(loss: str, scores: np.ndarray) -> np.ndarray:
    return np.maximum(0, 1 - scores) if loss == "hinge" else np.logaddexp(0, -scores)
