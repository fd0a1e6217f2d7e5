"""The map of two weights: rings of equal loss, and each penalty's shape touching one."""

import numpy as np

from lessons.penalty.experiment import Result, signed
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Stage
from overfitlab.drawing.penalties import penalty_axis, penalty_slider
from overfitlab.drawing.styles import ACCENT, CLASSES, INK, MUTED, TRAIN, TRUTH
from overfitlab.science.datasets import Rows
from overfitlab.science.penalty_data import FIRST_WEIGHT

ANGLES = np.linspace(0, 2 * np.pi, 73)
CIRCLE = np.array([np.cos(ANGLES), np.sin(ANGLES)])
DIAMOND = np.array([[1, 0, -1, 0, 1], [0, 1, 0, -1, 0]])
NAMES = {"ridge": "L2", "lasso": "L1"}
STYLES = dict(zip(NAMES, CLASSES, strict=True))


class Bowl:
    """The mean squared error of every pair of weights. It is lowest at `bottom`."""

    def __init__(self, train: Rows) -> None:
        data, target = train.data - train.data.mean(axis=0), train.target - train.target.mean()
        self.bottom = np.linalg.lstsq(data, target)[0]
        self.lowest = np.mean((target - data @ self.bottom) ** 2)
        # In these coordinates the bowl is round, and the extra loss is a squared distance.
        self.to_round = np.linalg.qr(data).R / np.sqrt(len(target))

    def distance(self, weights: np.ndarray) -> np.ndarray:
        return np.linalg.norm((weights - self.bottom) @ self.to_round.T, axis=-1)

    def loss(self, weights: np.ndarray) -> np.ndarray:
        return self.lowest + self.distance(weights) ** 2

    def ring(self, distance: float) -> np.ndarray:
        return self.bottom[:, None] + distance * np.linalg.solve(self.to_round, CIRCLE)


def draw(result: Result, words: Words) -> Stage:
    c_values, bowl = 1 / result.table["lambda"].to_numpy(), Bowl(result.train)
    readouts = []
    for kind, fit in result.fits.items():
        pairs = Frames(", ".join(map(weight_text, pair)) for pair in fit.weights)
        losses = Frames(f"{loss:.2f}" for loss in bowl.loss(fit.weights))
        readouts += [
            Readout(f"{NAMES[kind]} weights", pairs, STYLES[kind], "A, B", secret=True),
            Readout(f"{NAMES[kind]} loss", losses, TRAIN, "per training row"),
        ]
    places = ("nothing", "corner", "side")
    return Stage(
        rows=[
            [*(weight_map(result, kind, bowl) for kind in NAMES), weight_paths(result, c_values)]
        ],
        slider=penalty_slider(c_values, start=26),
        readouts=readouts,
        caption=Frames(words.caption(places[n]) for n in result.fits["lasso"].used.sum(axis=1)),
        teaser=words.caption("teaser"),
    )


def weight_text(weight: float) -> str:
    """Only an exact zero is written as 0."""
    return "0" if weight == 0 else signed(weight)


def weight_map(result: Result, kind: str, bowl: Bowl) -> Panel:
    weights, style, round_shape = result.fits[kind].weights, STYLES[kind], kind == "ridge"
    truth = (FIRST_WEIGHT, result.settings.second_weight)
    reach = max(1.6, bowl.bottom.max() + 0.25)
    panel = Panel(
        "L2: a circle" if round_shape else "L1: a diamond",
        Axis((-0.55 * reach, 1.1 * reach), "Weight A", grid=False),
        Axis((-0.65 * reach, reach), "Weight B", grid=False, margin=38),
        alt=f"Rings of equal loss, and the weights with the same {NAMES[kind]} size as the fit's.",
        keys=[Key("no penalty", TRAIN, "circle"), Key("truth", TRUTH, "cross")],
        equal=True,
    )
    rings = np.array([bowl.ring(distance) for distance in np.arange(0.25, 2, 0.25)])
    panel.line(rings[:, 0], rings[:, 1], TRAIN.thin(), opacity=0.25, under=True)
    panel.segments([-9, 0], [0, -9], [9, 0], [0, 9], MUTED, under=True)

    sizes = np.linalg.norm(weights, ord=2 if round_shape else 1, axis=1)
    outline = CIRCLE if round_shape else DIAMOND
    x, y = (Frames(np.outer(sizes, side).round(3)) for side in outline)
    panel.line(x, y, style, fill=True, opacity=0.15)
    panel.line(x, y, style.thin(2))
    with panel.secret():
        touched = np.array([bowl.ring(distance) for distance in bowl.distance(weights)]).round(3)
        panel.line(Frames(touched[:, 0]), Frames(touched[:, 1]), TRAIN.thin(2))
        panel.line(weights[:, 0], weights[:, 1], INK.thin(), opacity=0.6)
    panel.dots(bowl.bottom[0], bowl.bottom[1], TRAIN, size=8)
    panel.dots(*truth, TRUTH, size=8, shape="cross")
    with panel.secret():
        panel.dots(Frames(weights[:, 0]), Frames(weights[:, 1]), INK, size=13)
        panel.dots(Frames(weights[:, 0]), Frames(weights[:, 1]), ACCENT, size=10)
    return panel


def weight_paths(result: Result, c_values: np.ndarray) -> Panel:
    every = result.table.drop(columns="lambda").to_numpy()
    panel = Panel(
        "The weights",
        penalty_axis(c_values),
        Axis((min(every.min(), 0) - 0.1, max(every.max(), FIRST_WEIGHT) + 0.1), "Weight"),
        alt="Both weights under each penalty, as it goes from strong to weak.",
        keys=[Key("true weights", TRUTH, "line")],
        weight=1.25,
    )
    panel.rule(Frames(c_values))
    panel.level(0, MUTED)
    for weight in (FIRST_WEIGHT, result.settings.second_weight):
        panel.level(weight, TRUTH.thin(1.5))
    with panel.secret():
        for kind, fit in result.fits.items():
            for name, path in zip("AB", fit.weights.T, strict=True):
                style = STYLES[kind].thin(1.5 if kind == "ridge" else 3)
                panel.curve(c_values, path, style, f"{name}, {NAMES[kind]}", cursor=True)
    return panel
