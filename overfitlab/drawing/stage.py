"""The slider, read-outs and panels that move together."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from overfitlab.drawing.encoding import Frames, pack
from overfitlab.drawing.panel import Panel
from overfitlab.drawing.styles import INK, Style


@dataclass(frozen=True)
class Slider:
    label: str
    values: Any  # one distinct number per position; a link stores this, not the position
    texts: Sequence[str]  # what the learner reads and hears at each position
    start: int = 0
    ends: tuple[str, str] = ("", "")  # what left and right mean


@dataclass(frozen=True)
class Readout:
    label: str
    text: str | Frames
    style: Style = INK
    note: str | Frames = ""
    secret: bool = False  # shown as "?" until the learner has predicted


@dataclass(frozen=True)
class Stage:
    rows: Sequence[Sequence[Panel]]  # panels side by side; on a phone they stack
    slider: Slider | None = None
    readouts: Sequence[Readout] = ()
    caption: str | Frames = ""  # what the picture shows at this position
    teaser: str | Frames = ""  # the caption until the learner has predicted
    asides: dict[str, "Stage"] = field(default_factory=dict)  # more pictures, further down

    def pack(self) -> str:
        # Slider values are sent unrounded, so that a link finds its position exactly.
        slider = self.slider and vars(self.slider) | {"values": [*map(float, self.slider.values)]}
        return pack(
            {
                "rows": [[panel.describe() for panel in row] for row in self.rows],
                "slider": slider,
                "readouts": [vars(readout) for readout in self.readouts],
                "caption": self.caption,
                "teaser": self.teaser,
            }
        )
