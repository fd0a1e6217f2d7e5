"""One fit, many fits and the parts of their error, at every degree."""

from typing import Any

import numpy as np

from lessons.bias_variance.experiment import (
    CLEARLY_WORSE,
    Result,
    bias_is_unclear,
    error_text,
)
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.styles import (
    ACCENT,
    BASELINE,
    CLASS_A,
    CLASS_B,
    INK,
    MUTED,
    TEST,
    TRAIN,
    TRUTH,
)
from overfitlab.science.polynomials import X_GRID

BIAS, VARIANCE, NOISE = CLASS_B, CLASS_A, MUTED
FITS_DRAWN = 20
REACH = 2.2  # of the y axis, either side of zero
SHAPES = {0: "flat", 1: "a straight line", 2: "one bend"}


def draw(result: Result, words: Words) -> Stage:
    table = result.table
    unclear = bias_is_unclear(table)

    def errors(column: str) -> Frames:
        return Frames(map(error_text, table[column]))

    def caption(row: int) -> str:
        if table.total[row] <= CLEARLY_WORSE * table.total[result.best]:
            key = "near_best"
        else:
            key = "bias" if table.bias2[row] > table.variance[row] else "variance"
        return words.caption(key, degree=table.degree[row], **result.facts)

    return Stage(
        rows=[[one_fit(result), many_fits(result), stacked_error(result)]],
        slider=Slider(
            "Degree",
            table.degree,
            [f"{d}: {SHAPES.get(d, f'up to {d - 1} bends')}" for d in table.degree],
            start=1,
            ends=("stiff", "flexible"),
        ),
        readouts=[
            Readout(
                "Bias²",
                Frames(np.where(unclear, "unclear", errors("bias2").values).tolist()),
                BIAS,
                Frames(
                    "lost in the variance" if lost else "the average misses" for lost in unclear
                ),
                secret=True,
            ),
            Readout("+ Variance", errors("variance"), VARIANCE, "the fits disagree", secret=True),
            Readout("+ Noise", errors("noise"), NOISE, "chance in new labels", secret=True),
            Readout(
                "= Error",
                errors("total"),
                TRUTH,
                Frames(f"measured: {text}" for text in errors("measured").values),
                secret=True,
            ),
        ],
        caption=Frames(map(caption, range(len(table)))),
        teaser=words.caption("teaser"),
    )


def drawable(curves: np.ndarray) -> np.ndarray:
    """A wild fit leaves the picture, and does not stretch it."""
    return np.clip(curves, -5 * REACH, 5 * REACH).round(2)


def curve_panel(title: str, **options: Any) -> Panel:
    x = Axis((0, 1), "x", grid=False)
    return Panel(title, x, Axis((-REACH, REACH), "y", grid=False, margin=34), **options)


def one_fit(result: Result) -> Panel:
    panel = curve_panel(
        "One sample",
        alt="One sample's training rows, the polynomial fitted to them and the true curve.",
        keys=[Key("its fit", VARIANCE, "line"), Key("true curve", TRUTH, "line")],
    )
    x, y = zip(*result.first_samples, strict=True)
    panel.dots(Frames(x), Frames(y), TRAIN, size=7 if len(x[0]) <= 50 else 4)
    panel.line(X_GRID, Frames(drawable(result.fits[:, 0])), VARIANCE)
    panel.line(X_GRID, result.truth, TRUTH)
    return panel


def many_fits(result: Result) -> Panel:
    samples = result.fits.shape[1]
    panel = curve_panel(
        f"{FITS_DRAWN} of the fits",
        alt="Many samples' fits, with the average fit and the true curve.",
        keys=[Key(f"average of {samples}", BIAS, "line")],
    )
    average = drawable(result.fits.mean(axis=1))
    miss = Frames(np.r_[curve, result.truth[::-1]] for curve in average)
    panel.line(np.r_[X_GRID, X_GRID[::-1]], miss, BIAS, fill=True, opacity=0.15)
    panel.line(X_GRID, Frames(drawable(result.fits[:, :FITS_DRAWN])), VARIANCE.thin(), opacity=0.5)
    panel.line(X_GRID, Frames(average), BIAS)
    panel.line(X_GRID, result.truth, TRUTH)
    return panel


def short(error: float) -> str:
    """Narrow enough to stand over a bar on a phone."""
    for size, suffix in ((1e9, "bn"), (1e6, "m"), (1e3, "k")):
        if error >= size:
            return f"{error / size:.0f}{suffix}"
    return f"{error:.1f}" if error < 10 else f"{error:.0f}"


def stacked_error(result: Result) -> Panel:
    table = result.table
    degree, total = table.degree.to_numpy(), table.total.to_numpy()
    # Variance has no upper limit, so the flat fit sets the scale and taller bars are cut off.
    cut = 1.25 * total[0]
    panel = Panel(
        "Error on new rows",
        Axis(
            (-0.6, degree[-1] + 0.6), "Degree", ticks={int(d): str(d) for d in degree}, grid=False
        ),
        Axis((0, 1.16 * cut), "Squared error (lower is better)", format=".1f"),
        alt="For each degree, a bar of noise, squared bias and variance, and the training error.",
        keys=[
            Key("bias²", BIAS),
            Key("variance", VARIANCE),
            Key("noise", NOISE),
            Key("measured", TEST, "diamond"),
        ],
        weight=1.7,
    )
    left, right = degree - 0.38, degree + 0.38
    panel.boxes(
        Frames(degree - 0.5), 0, Frames(degree + 0.5), panel.y.range[1], ACCENT.soft, under=True
    )
    panel.level(total[0], BASELINE, "No skill")
    panel.curve(degree, table.training, TRAIN, "Training", cursor=True)
    with panel.secret():
        bias2 = table.bias2.mask(bias_is_unclear(table), 0)
        edges = np.minimum([0 * total, table.noise, table.noise + bias2, total], cut)
        for low, high, style in zip(edges[:-1], edges[1:], (NOISE, BIAS, VARIANCE), strict=True):
            panel.boxes(left, low, right, high, style, opacity=0.6, under=True)
        tall = total > cut
        panel.segments(left[~tall], total[~tall], right[~tall], total[~tall], TRUTH)
        panel.dots(degree[~tall], table.measured[~tall], TEST, size=7, shape="diamond")
        panel.text(degree[tall], cut, "▲", VARIANCE, size=11, dy=-6)
        panel.text(degree[tall], cut, [short(error) for error in total[tall]], INK, size=11, dy=-19)
        best = result.best
        panel.text(degree[best], total[best], "best", ACCENT, bold=True, size=12, dy=-14)
    return panel
