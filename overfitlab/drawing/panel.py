"""One chart: a Plotly figure with fixed axes, and the canvas marks that go with it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import plotly.graph_objects as go

from overfitlab.drawing.encoding import Frames, numbers
from overfitlab.drawing.marks import Canvas, Shape
from overfitlab.drawing.styles import GRID, INK, MUTED, PAPER, Style


@dataclass(frozen=True)
class Axis:
    """An axis that stays still while the slider moves. With no title it is not drawn."""

    range: tuple[float, float]  # left to right, or bottom to top; it may run downwards
    title: str | None = None
    log: bool = False
    format: str = ""  # a d3 format for ticks and hover, such as ".0%"
    ticks: Mapping[float, str] | None = None  # "<br>" in a label starts a second line
    margin: int | None = None  # pixels for ticks and title, where long labels need more
    grid: bool = True

    def pixels(self) -> int:
        if self.margin is not None:
            return self.margin
        if self.title is None:
            return 4
        return 60 if any("<br>" in label for label in (self.ticks or {}).values()) else 46

    def layout(self) -> dict[str, Any]:
        ticks = self.ticks if self.ticks is not None or not self.log else _log_ticks(*self.range)
        return {
            "visible": self.title is not None,
            "title": {"text": self.title, "standoff": 6, "font": {"size": 13}},
            "type": "log" if self.log else "linear",
            "range": [math.log10(end) if self.log else float(end) for end in self.range],
            "fixedrange": True,
            "tickformat": self.format,
            "tickangle": 0,
            "nticks": 7,
            "showgrid": self.grid,
            "gridcolor": GRID.colour,
            "griddash": "1px,3px",
            "zeroline": False,
            "showline": True,
            "linecolor": MUTED.colour,
        } | ({} if ticks is None else {"tickvals": list(ticks), "ticktext": list(ticks.values())})


def _log_ticks(*ends: float) -> dict[float, str]:
    low, high = sorted(ends)
    decades = math.log10(high / low)
    multiples = (1, 2, 5) if decades <= 2.2 else (1, 3) if decades <= 3.2 else (1,)
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1, 1 + (decades > 7))
    values = [multiple * 10.0**power for power in powers for multiple in multiples]
    return {value: f"{value:,g}" for value in values if low <= value <= high}


@dataclass(frozen=True)
class Key:
    """An entry beside a panel's title, for things that cannot be labelled directly."""

    label: str
    style: Style
    shape: Shape | Literal["line", "ring"] = "square"


class Panel(Canvas):
    def __init__(
        self,
        title: str | Frames,
        x: Axis,
        y: Axis,
        *,
        alt: str,
        keys: Sequence[Key] = (),
        weight: float = 1.0,
        height: int = 300,
        equal: bool = False,
    ) -> None:
        """`alt` describes the picture to a screen reader; `weight` is its share of the row's
        width; `equal` gives a unit of x and a unit of y the same length.
        """
        super().__init__()
        self.x, self.y = x, y
        self.traces: list[dict[str, Any]] = []
        self._frame = {
            "title": title,
            "alt": alt,
            "keys": [vars(key) for key in keys],
            "weight": weight,
            "height": height,
            "equal": equal,
        }

    def add(self, trace: go.Scatter | go.Bar) -> None:
        """Any Plotly trace that does not move."""
        self.traces.append(trace.to_plotly_json() | {"meta": {"secret": self._secret}})

    def curve(self, x: Any, y: Any, style: Style, label: str = "", *, cursor: Any = None) -> None:
        """A still line, labelled at its right end. A dot follows the slider along it: `cursor` is
        True for point i at position i, or else the index of the point for each position.
        """
        x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
        dash = ",".join(f"{pixels}px" for pixels in style.dash) or "solid"
        value = "%{y:.1%}" if self.y.format.endswith("%") else "%{y:.3~f}"
        trace = go.Scatter(
            mode="lines",
            name=label,
            line={"color": style.colour, "width": style.width, "dash": dash},
            hovertemplate=f"{label} {value}<extra></extra>" if label else None,
            hoverinfo=None if label else "skip",
        )
        self.add(trace)
        # Plotly would check each number in turn, which costs more than some of the fits.
        self.traces[-1] |= {"x": numbers(x), "y": numbers(y)}
        if label:
            self.label(y[-1], label, style)
        if cursor is not None:
            chosen = slice(None) if cursor is True else cursor
            self.dots(Frames(x[chosen]), Frames(y[chosen]), style, size=10)

    def level(self, y: float, style: Style, label: str = "") -> None:
        """A horizontal reference, such as the no-skill baseline."""
        self.curve(self.x.range, (y, y), style, label)

    def band(self, x: Any, low: Any, high: Any, style: Style, opacity: float = 0.15) -> None:
        """The area between two curves."""
        x = np.asarray(x, dtype=float)
        outline = np.r_[np.asarray(low), np.asarray(high)[::-1]]
        self.line(np.r_[x, x[::-1]], outline, style, fill=True, opacity=opacity, under=True)

    def describe(self) -> dict[str, Any]:
        layout = {
            "xaxis": self.x.layout(),
            "yaxis": self.y.layout(),
            "margin": {"l": self.y.pixels() + 8 * bool(self.y.title), "b": self.x.pixels()},
            "font": {"color": INK.colour, "size": 12},
            "hoverlabel": {"bgcolor": PAPER.colour, "font": {"color": INK.colour}},
        }
        return self._frame | {"layout": layout, "traces": self.traces, "marks": self.marks}
