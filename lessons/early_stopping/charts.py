"""Where each patience stops, what that saves, and how good the kept model is."""

import numpy as np

from lessons.early_stopping.experiment import Result
from lessons.early_stopping.replay import replay
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.scores import UNSEEN
from overfitlab.drawing.styles import ACCENT, BASELINE, INK, MUTED, TRAIN, TRUTH, VALIDATION

LOSS = "Log loss (lower is better)"


def draw(result: Result, words: Words) -> Stage:
    table, losses = result.table, result.curves["validation"]
    given_up = (table.validation - losses.min()).to_numpy()
    saved = (len(losses) - table.stopped_at).to_numpy()

    def caption(row: dict[str, float]) -> str:
        if row["stopped_at"] - row["kept"] < row["patience"]:
            key = "ran_out"
        elif row["kept"] == losses.idxmin():
            key = "found"
        else:
            key = "missed" if losses.idxmin() > row["stopped_at"] else "too_small"
        return words.caption(key, **row, lowest=losses.idxmin())

    judge = result.facts["judge"]
    return Stage(
        rows=[[loss_curve(result), bargain(saved, given_up, len(losses)), report(result)]],
        slider=Slider(
            "Patience",
            table.patience,
            [f"wait {rounds} round{'s' * (rounds > 1)}" for rounds in table.patience],
            start=result.usual,
            ends=("hasty", "patient"),
        ),
        readouts=[
            Readout("Rounds saved", Frames(map(str, saved)), note=f"of {len(losses)}"),
            Readout(
                "Round kept",
                Frames(map(str, table.kept)),
                ACCENT,
                Frames(f"stopped at {stop}" for stop in table.stopped_at),
                secret=True,
            ),
            Readout(
                "Loss given up",
                Frames(f"{loss:.4f}" for loss in given_up),
                VALIDATION,
                "against the lowest",
                secret=True,
            ),
            Readout(
                f"{judge.capitalize()} loss",
                Frames(f"{loss:.3f}" for loss in table[judge]),
                UNSEEN[judge],
                f"no stopping: {result.facts['unstopped_loss']:.3f}",
                secret=True,
            ),
        ],
        caption=Frames(map(caption, table.to_dict("records"))),
        teaser=words.caption("teaser"),
        asides={"replay": replay(result, words)},
    )


def loss_curve(result: Result) -> Panel:
    table, curves = result.table, result.curves
    losses, last = curves["validation"], len(curves["validation"])
    # Training loss heads for zero. Following it would flatten the wiggles that patience is for.
    lowest = min(curve.min() for name, curve in curves.items() if name != "training")
    bottom = lowest - 0.08
    top = np.clip(losses.max(), result.baseline, result.baseline + 0.15) + 0.04
    panel = Panel(
        "Round by round",
        Axis((1, last), "Round (log scale)", log=True),
        Axis((bottom, top), LOSS, format=".2f"),
        alt="Loss by round, with the round kept, the wait, the stop and the rounds never run.",
        keys=[Key("waiting", ACCENT.soft), Key("never run", MUTED, "line")],
        weight=1.9,
    )
    kept, stop = Frames(table.kept), Frames(table.stopped_at)
    panel.level(result.baseline, BASELINE, "No skill")
    training = curves["training"]
    panel.line(training.index, training, TRAIN)
    leaves_at = training.index[training > bottom][-1]
    panel.text(leaves_at, bottom, "Training", TRAIN, bold=True, align="right", dx=-22, dy=-9)
    panel.rule(stop, INK)
    panel.text(stop, top, "stop", INK, bold=True, align="left", dx=4, dy=8)
    # Before the prediction, show no more than the usual patience would have seen.
    seen = np.minimum(table.stopped_at, table.stopped_at[result.usual])
    panel.line(losses.index, losses, VALIDATION, count=Frames(seen))
    with panel.secret():
        panel.boxes(kept, bottom, stop, top, ACCENT.soft, under=True)
        panel.line(losses.index, losses, MUTED.thin(1.5), under=True)
        panel.line(losses.index, losses, VALIDATION, count=stop)
        panel.label(losses[last], "Validation", VALIDATION)
        if "truth" in curves:
            panel.curve(curves["truth"].index, curves["truth"], TRUTH.thin(1.5), "Truth")
        at_kept = Frames(table.validation)
        panel.dots(kept, at_kept, ACCENT, size=15, hollow=True)
        panel.text(kept, at_kept, "kept", ACCENT, bold=True, align="right", dx=-3, dy=18)
    return panel


def bargain(saved: np.ndarray, given_up: np.ndarray, rounds: int) -> Panel:
    most = max(given_up.max(), 0.01)
    panel = Panel(
        "What haste costs",
        # Reversed, so that more patience lies to the right here too.
        Axis((1.04 * rounds, -0.04 * rounds), "Rounds saved"),
        Axis((-0.08 * most, 1.15 * most), "Loss given up (lower is better)", margin=54),
        alt="Rounds saved against validation loss given up, with a point for each patience.",
    )
    with panel.secret():
        panel.curve(saved, given_up, VALIDATION.thin(1.5))
        panel.dots(saved, given_up, VALIDATION, size=6)
        panel.dots(Frames(saved), Frames(given_up), ACCENT, size=15, hollow=True)
    return panel


def report(result: Result) -> Panel:
    table = result.table
    shown = [name for name in UNSEEN if name in table]
    unstopped = [result.curves[name].iloc[-1] for name in shown]
    losses = np.r_[table[shown].to_numpy().ravel(), unstopped, result.baseline]
    room = 0.14 * np.ptp(losses)
    names: dict[float, str] = dict(enumerate(name.capitalize() for name in shown))
    panel = Panel(
        "The report",
        Axis((-0.5, len(shown) - 0.5), "Scored on", ticks=names, grid=False),
        Axis((losses.min() - room, losses.max() + room), LOSS, format=".2f"),
        alt="The loss on each set of unseen rows, for the kept round and with no stopping.",
        keys=[Key("kept", INK, "circle"), Key("no stopping", INK, "diamond")],
        weight=1.35,
    )
    panel.level(result.baseline, BASELINE, "No skill")
    with panel.secret():
        for place, (name, last) in enumerate(zip(shown, unstopped, strict=True)):
            style, kept = UNSEEN[name], Frames(table[name])
            panel.segments(place, last, place, kept, style.thin(1.5))
            panel.dots(place, last, style, size=9, shape="diamond")
            panel.dots(place, kept, style, size=12)
            texts = Frames(f"{loss:.3f}" for loss in table[name])
            panel.text(place, kept, texts, style, bold=True, dy=16)
    return panel
