"""Marks drawn on a panel's canvas, in the units of its axes.

Any argument may be `Frames`, and then follows the slider. Coordinates are one number or an array.
Every mark also takes these options:

    opacity   0 to 1; for dots and boxes, also one per item
    count     draw only the first `count` items, which sends a growing picture just once
    palette   with `style` a list of styles: each item's index into it
    under     draw beneath the Plotly traces and grid, instead of above them
    clip      False lets the mark reach into the margins
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

import numpy as np

from overfitlab.drawing.encoding import Frames
from overfitlab.drawing.styles import INK, MUTED

Shape = Literal["circle", "triangle", "square", "diamond", "cross"]


class Canvas:
    def __init__(self) -> None:
        self.marks: list[dict[str, Any]] = []
        self._secret = False

    @contextmanager
    def secret(self) -> Iterator[None]:
        """What is drawn in this block stays hidden until the learner has predicted."""
        self._secret = True
        yield
        self._secret = False

    def _mark(self, kind: str, **properties: Any) -> None:
        self.marks.append({"kind": kind, "secret": self._secret, **properties})

    def line(self, x: Any, y: Any, style: Any, *, fill: bool = False, **options: Any) -> None:
        """A line through the points, broken at NaN; with `fill`, a polygon.

        A two-dimensional `y` draws one line per row, against one `x` or a row of `x` each.
        """
        self._mark("line", x=x, y=y, style=style, fill=fill, **options)

    def segments(
        self, x0: Any, y0: Any, x1: Any, y1: Any, style: Any, *, arrow: bool = False, **options: Any
    ) -> None:
        self._mark("segments", x0=x0, y0=y0, x1=x1, y1=y1, style=style, arrow=arrow, **options)

    def dots(
        self,
        x: Any,
        y: Any,
        style: Any,
        *,
        size: Any = 9,
        shape: Shape = "circle",
        hollow: bool = False,
        **options: Any,
    ) -> None:
        """Points, `size` pixels across."""
        self._mark("dots", x=x, y=y, style=style, size=size, shape=shape, hollow=hollow, **options)

    def boxes(
        self, x0: Any, y0: Any, x1: Any, y1: Any, style: Any, *, outline: Any = None, **options: Any
    ) -> None:
        """Rectangles, painted in order. A `style` of None leaves only the outline."""
        self._mark("boxes", x0=x0, y0=y0, x1=x1, y1=y1, style=style, outline=outline, **options)

    def text(
        self,
        x: Any,
        y: Any,
        text: Any,
        style: Any = INK,
        *,
        size: float = 13,
        align: Literal["left", "center", "right"] = "center",
        **options: Any,
    ) -> None:
        """Labels. More options: `bold`; `dx` and `dy`, in pixels right and down; `wrap`, a width
        in x units to break lines at; `halo=False` on a filled box. They are kept within the
        panel, or with `inside=True`, within its axes.
        """
        self._mark("text", x=x, y=y, text=text, style=style, size=size, align=align, **options)

    def image(
        self, grid: Any, x: tuple[float, float], y: tuple[float, float], style: Any, **options: Any
    ) -> None:
        """A grid of values from 0 to 1, as the strength of one colour. Row 0 lies at `y[0]`.

        `smooth=True` blends the cells.
        """

        def levels(values: Any) -> Any:
            return np.round(np.clip(values, 0, 1) * 99).astype(np.uint8)

        cells = Frames(map(levels, grid.values)) if isinstance(grid, Frames) else levels(grid)
        self._mark("image", grid=cells, x0=x[0], x1=x[1], y0=y[0], y1=y[1], style=style, **options)

    def rule(self, x: Any, style: Any = MUTED, **options: Any) -> None:
        """A vertical line across the whole panel, such as the slider's position."""
        self._mark("rule", x=x, style=style, **options)

    def label(self, y: Any, text: Any, style: Any) -> None:
        """A line's name in the right margin. Labels that would overlap are moved apart."""
        self._mark("label", y=y, text=text, style=style)
