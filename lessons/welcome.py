"""The picture on the home page: one small sample, fitted with ever more bends."""

import numpy as np

from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.styles import ACCENT, BASELINE, TRAIN, TRUTH
from overfitlab.science.datasets import FRESH_ROWS
from overfitlab.science.polynomials import TRUE_CURVES, PolynomialFits, curve_samples

TOP_DEGREE = 15  # enough to pass through all 16 points


def draw() -> str:
    rng = np.random.default_rng(4)
    train = curve_samples(rng, rows=16, spread="even").part(0)
    fresh = curve_samples(rng, rows=FRESH_ROWS).part(0)
    fits, degrees = PolynomialFits(train, TOP_DEGREE), np.arange(TOP_DEGREE + 1)
    training = np.sqrt(fits.training_error)
    truth = np.sqrt(((fits.predict(fresh.data) - fresh.target) ** 2).mean(axis=1))

    across = np.linspace(0, 1, 200)
    picture = Panel(
        "A curve through 16 points",
        Axis((-0.02, 1.02)),
        Axis((-2, 2)),
        alt="Sixteen points near a wave, and a fitted curve that bends more as the slider moves.",
        keys=[Key("the model", ACCENT, "line"), Key("the real pattern", TRUTH, "line")],
        weight=1.3,
        height=270,
    )
    picture.line(across, TRUE_CURVES["sine"](across), TRUTH.thin(1.5))
    picture.line(across, Frames(fits.predict(across)), ACCENT.thin(3.5))
    picture.dots(*train, TRAIN, size=10)

    errors = Panel(
        "How wrong it is",
        Axis((0, TOP_DEGREE), "Flexibility (polynomial degree)"),
        Axis((0, 1.4 * truth[0]), "Error (lower is better)"),
        alt="Error on the sixteen points and on new points, against the model's flexibility.",
        height=270,
    )
    errors.rule(Frames(degrees))
    errors.level(truth[0], BASELINE, "No skill")
    errors.curve(degrees, training, TRAIN, "Its 16 points", cursor=True)
    errors.curve(degrees, truth, TRUTH, "New points", cursor=True)

    def caption(degree: int) -> str:
        if truth[degree] <= 1.1 * truth.min():
            return "About right: the curve follows the pattern and ignores the scatter."
        if degree < truth.argmin():
            return "Too stiff: the curve cannot follow the pattern."
        return "Overfitting: the curve chases its own points, and does worse on new ones."

    return Stage(
        rows=[[picture, errors]],
        slider=Slider(
            "Flexibility", degrees, [f"degree {d}" for d in degrees], 0, ("stiff", "bendy")
        ),
        readouts=[
            Readout("Error on its own points", Frames(f"{e:.2f}" for e in training), TRAIN),
            Readout("Error on new points", Frames(f"{e:.2f}" for e in truth), TRUTH),
        ],
        caption=Frames(map(caption, range(TOP_DEGREE + 1))),
    ).pack()
