"""Both learning curves, and the moons as rows are added."""

import numpy as np

from lessons.learning_curves.experiment import MODELS, Curve, Result, points
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.scores import score_curves
from overfitlab.drawing.styles import ACCENT, CLASSES, MUTED, TRAIN, VALIDATION

NAMES = {"wide": "30 columns", "moons": "Moons"}
MOST_DOTS = 1280  # More would only hide the boundary.


def draw(result: Result, words: Words) -> Stage:
    settings, curves = result.settings, result.curves
    sizes = curves["wide"].table.rows
    moons = learning_curve(curves["moons"], f"Moons: {MODELS[settings.moons_model].lower()}")
    with moons.secret():
        moons.level(result.ceiling, MUTED, "Ceiling")
    wide = learning_curve(curves["wide"], f"30 columns: {MODELS[settings.wide_model].lower()}")
    step = "Last step" if settings.full_size else "Last doubling"
    captions = [words.caption("first", rows=sizes[0])] + [
        words.caption(
            "step",
            before=sizes[left.earlier],
            rows=size,
            wide=words.caption(left.verdict),
            moons=words.caption(right.verdict),
        )
        for size, left, right in zip(
            sizes[1:], curves["wide"].readings, curves["moons"].readings, strict=True
        )
    ]
    return Stage(
        rows=[[wide, moons, boundary(curves["moons"])]],
        slider=Slider(
            "Training rows",
            sizes,
            [f"{size:,} rows" for size in sizes],
            start=min(2, len(sizes) - 1),
            ends=("few", "many"),
        ),
        readouts=[
            readout for name, curve in curves.items() for readout in readouts(name, curve, step)
        ],
        caption=Frames(captions),
        teaser=words.caption("teaser"),
    )


def readouts(problem: str, curve: Curve, step: str) -> list[Readout]:
    table = curve.table
    return [
        Readout(
            NAMES[problem],
            Frames(f"{score:.1%}" for score in table.holdout),
            VALIDATION,
            "holdout accuracy",
            secret=True,
        ),
        Readout(
            step,
            Frames(["…", *(points(reading.gain) for reading in curve.readings)]),
            note=f"points on {NAMES[problem].lower()}",
            secret=True,
        ),
    ]


def learning_curve(curve: Curve, title: str) -> Panel:
    table, sizes = curve.table, curve.table.rows
    ticks = {size: f"{size:,}" for size in sizes[::-2]}
    panel = Panel(
        title,
        Axis((sizes.min(), sizes.max()), "Training rows (log scale)", log=True, ticks=ticks),
        # Both problems share one scale, so that their slopes can be compared.
        Axis((0.44, 1.02), "Accuracy (higher is better)", format=".0%"),
        alt=f"{title}. Training and holdout accuracy against the number of training rows.",
        weight=1.3,
    )
    low, high = curve.scores.groupby("rows").min(), curve.scores.groupby("rows").max()
    panel.band(sizes, low.training, high.training, TRAIN)
    with panel.secret():
        panel.band(sizes, low.holdout, high.holdout, VALIDATION, opacity=0.22)
        # A stair under the last doubling: along by the rows added, up by what they bought.
        stairs = [(0, 0), *((r.earlier, now) for now, r in enumerate(curve.readings, start=1))]
        panel.line(
            Frames(sizes[[then, now, now]] for then, now in stairs),
            Frames(table.holdout[[then, then, now]] for then, now in stairs),
            ACCENT.thin(3),
        )
    score_curves(panel, sizes, table)
    return panel


def boundary(curve: Curve) -> Panel:
    across, up = (-1.8, 2.8), (-1.5, 2.0)
    panel = Panel(
        "The moons model",
        Axis(across, "x", grid=False),
        Axis(up, "y", grid=False, margin=34),
        alt="The training rows so far, over the regions in which the model predicts each class.",
        keys=[Key("A", CLASSES[0], "circle"), Key("B", CLASSES[1], "triangle")],
    )
    x, y = np.meshgrid(np.linspace(*across, 110), np.linspace(*up, 90))
    cells = np.c_[x.ravel(), y.ravel()]
    regions = Frames(model.predict(cells).reshape(x.shape) for model in curve.models)
    panel.boxes(across[0], up[0], across[1], up[1], CLASSES[0].soft, under=True)
    panel.image(regions, across, up, CLASSES[1].soft, smooth=True, under=True)

    shown = np.minimum(curve.table.rows, MOST_DOTS)
    data, target = curve.train.part(slice(MOST_DOTS))
    for label, style in enumerate(CLASSES):
        own = target == label
        x, y = data[own].T.round(2)
        panel.dots(
            x,
            y,
            style,
            size=Frames(np.clip(90 / np.sqrt(shown), 3, 10)),
            shape="triangle" if label else "circle",
            count=Frames(own[:size].sum() for size in shown),
        )
    return panel
