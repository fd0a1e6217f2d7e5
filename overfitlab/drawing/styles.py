"""One visual language for every page. The colours themselves are in .streamlit/config.toml."""

from dataclasses import dataclass, replace
from typing import Literal, Self


@dataclass(frozen=True)
class Style:
    hue: str
    dash: tuple[int, ...] = ()  # pixels on, pixels off
    width: float = 2.5
    tone: Literal["color", "background-color"] = "color"

    @property
    def colour(self) -> str:
        """A CSS variable, which the browser resolves for the light or the dark theme."""
        return f"var(--st-{self.hue}-{self.tone})"

    @property
    def soft(self) -> Self:
        """The same hue as an opaque tint, for areas that carry text or points."""
        return replace(self, tone="background-color")

    def thin(self, width: float = 1.0) -> Self:
        return replace(self, width=width)

    def solid(self) -> Self:
        return replace(self, dash=())


# Each kind of score keeps one colour and one line style.
TRAIN = Style("blue")
VALIDATION = Style("orange", (8, 4))
TEST = Style("violet", (10, 4, 2, 4))
TRUTH = Style("text", (2, 3))
BASELINE = Style("gray", (14, 5), 1.25)

# Classes, and any other two things that are compared. Give them different shapes or labels too.
CLASS_A = Style("green")
CLASS_B = Style("red")
CLASSES = (CLASS_A, CLASS_B)

ACCENT = Style("yellow")  # the thing to look at: the best point, the model on screen
INK = Style("text", width=1.5)
MUTED = Style("gray", width=1.0)
GRID = Style("border", width=1.0)
PAPER = Style("background")
