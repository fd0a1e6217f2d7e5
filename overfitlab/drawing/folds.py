"""Splits drawn as strips: a strip for each round, and along it a cell for each row."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from overfitlab.drawing.encoding import Frames
from overfitlab.drawing.panel import Axis, Key, Panel
from overfitlab.drawing.styles import GRID, INK, TEST, TRAIN, VALIDATION, Style

UNUSED, TRAINING, VALIDATING, TESTING = range(4)
ROLE_STYLES = (GRID, TRAIN.soft, VALIDATION, TEST)  # Held-out rows stand out in grey, too.
ROLE_KEYS = (Key("training", TRAIN.soft), Key("validation", VALIDATION), Key("test", TEST))
PADDING = 0.12  # above and below a strip, as a share of its line


def roles(splits: Iterable[Sequence[np.ndarray]], rows: int) -> np.ndarray:
    """Each row's role in each round, from (training, validation) row numbers as a splitter yields
    them. A third part holds test rows. Rows in no part are `UNUSED`.
    """
    splits = list(splits)
    grid = np.full((len(splits), rows), UNUSED)
    for strip, parts in zip(grid, splits, strict=True):
        for role, part in enumerate(parts, start=TRAINING):
            strip[np.asarray(part, dtype=int)] = role
    return grid


def strip_panel(
    title: str | Frames,
    names: Sequence[str],
    rows: int,
    *,
    alt: str,
    x_title: str = "Rows",
    keys: Sequence[Key] = ROLE_KEYS[:2],
    **options: Any,
) -> Panel:
    """An empty panel with a named line for each strip. Line i runs from y = i down to i + 1."""
    ticks = {line + 0.5: name for line, name in enumerate(names)}
    margin = 10 + 7 * max(map(len, names))
    y = Axis((len(names), 0), "", ticks=ticks, margin=margin, grid=False)
    return Panel(title, Axis((0, rows), x_title, grid=False), y, alt=alt, keys=keys, **options)


def runs(grid: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The strip, start, end and value of each stretch of equal cells."""
    grid = np.atleast_2d(grid)
    edges = np.ones((len(grid), grid.shape[1] + 1), dtype=bool)
    edges[:, 1:-1] = grid[:, 1:] != grid[:, :-1]
    strip, start = np.nonzero(edges[:, :-1])
    return strip, start, np.nonzero(edges[:, 1:])[1] + 1, grid[strip, start].astype(int)


def strips(
    panel: Panel,
    grid: np.ndarray | Frames,
    styles: Sequence[Style] = ROLE_STYLES,
    *,
    line: int = 0,
    **options: Any,
) -> None:
    """Draw `grid[strip, row]`, an index into `styles`, from this line down.

    It may hold roles, or anything else about the rows: give one strip of classes or groups its
    own styles. `Frames` of grids follow the slider, and may differ in their number of strips.
    """

    def corners(cells: np.ndarray) -> tuple[np.ndarray, ...]:
        strip, start, end, value = runs(cells)
        return start, line + strip + PADDING, end, line + strip + 1 - PADDING, value

    parts: Iterable[Any]
    if isinstance(grid, Frames):
        parts = map(Frames, zip(*map(corners, grid.values), strict=True))
    else:
        parts = corners(grid)
    x0, y0, x1, y1, palette = parts
    panel.boxes(x0, y0, x1, y1, list(styles), palette=palette, **options)


def shaded_strip(panel: Panel, values: np.ndarray, line: int, style: Style = INK) -> None:
    """A strip for a number such as time: faint at its lowest, and full at its highest."""
    share = (values - np.min(values)) / (np.ptp(values) or 1)
    span = line + PADDING, line + 1 - PADDING
    panel.image(0.1 + 0.9 * share[None], (0, len(values)), span, style)


def outline_strip(panel: Panel, lines: Iterable[int], style: Style = INK) -> None:
    """Frame one line at each slider position: the round that is being played."""
    top = np.array(list(lines))
    left, right = panel.x.range
    y0, y1 = Frames(top + PADDING / 2), Frames(top + 1 - PADDING / 2)
    panel.boxes(left, y0, right, y1, None, outline=style.thin(2), clip=False)
