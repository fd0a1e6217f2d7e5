"""Training as it looks from the inside: one round at a time, with no view of the future."""

import numpy as np

from lessons.early_stopping.experiment import Result
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.styles import ACCENT, MUTED, VALIDATION
from overfitlab.science.stopping import kept_so_far


def replay(result: Result, words: Words) -> Stage:
    patience, stop = result.facts["usual_patience"], result.facts["usual_stopped_at"]
    least = result.settings.least_improvement
    losses = result.curves["validation"].to_numpy()[:stop]
    rounds, kept = np.arange(1, stop + 1), kept_so_far(losses, least)
    waited, kept_loss = rounds - kept, losses[kept - 1]

    def caption(i: int) -> str:
        if i == stop - 1:
            key = "replay_stop" if waited[i] == patience else "replay_end"
        else:
            key = "replay_wait" if waited[i] else "replay_better" if i else "replay_first"
        return words.caption(key, round=rounds[i], kept=kept[i], left=patience - waited[i])

    room = 0.12 * np.ptp(losses) + least
    bottom, top = losses.min() - room, losses.max() + room
    panel = Panel(
        "What the rule can see",
        Axis((0.5, stop + 0.5), "Round", format="d"),
        Axis((bottom, top), "Log loss (lower is better)", format=".2f"),
        alt="Validation loss up to this round, the round kept and the loss to beat.",
        keys=[
            Key("validation", VALIDATION, "circle"),
            Key("kept", ACCENT, "ring"),
            Key("to beat", MUTED, "line"),
        ],
        height=260,
    )
    panel.boxes(Frames(kept), bottom, Frames(rounds), top, ACCENT.soft, under=True)
    to_beat = Frames(kept_loss - least)
    panel.segments(Frames(kept), to_beat, stop + 0.5, to_beat, MUTED)
    panel.line(rounds, losses, VALIDATION.thin(), count=Frames(rounds))
    panel.dots(rounds, losses, VALIDATION, size=7 if stop < 80 else 3, count=Frames(rounds))
    panel.dots(Frames(kept), Frames(kept_loss), ACCENT, size=15, hollow=True)
    return Stage(
        rows=[[panel]],
        slider=Slider("Replay", rounds, [f"round {n}" for n in rounds], ends=("start", "stop")),
        readouts=[
            Readout("This round", Frames(f"{loss:.4f}" for loss in losses), VALIDATION),
            Readout(
                "Kept",
                Frames(f"{loss:.4f}" for loss in kept_loss),
                ACCENT,
                Frames(f"round {n}" for n in kept),
            ),
            Readout("Waited", Frames(f"{n} of {patience}" for n in waited)),
        ],
        caption=Frames(map(caption, range(stop))),
    )
