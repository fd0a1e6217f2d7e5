"""Two pictures of a decision tree: the map of what it predicts, and the diagram of its branches."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from overfitlab.drawing.encoding import Frames
from overfitlab.drawing.marks import Shape
from overfitlab.drawing.panel import Axis, Key, Panel
from overfitlab.drawing.styles import CLASSES, PAPER, TRUTH, Style
from overfitlab.science.datasets import Rows, wave_boundary

SHAPES: tuple[Shape, Shape] = ("circle", "triangle")  # One for each class.


def class_keys(names: Sequence[str] = ("A", "B")) -> list[Key]:
    return [Key(*entry) for entry in zip(names, CLASSES, SHAPES, strict=True)]


def plot_rows(panel: Panel, rows: Rows, size: float, **options: Any) -> None:
    """Rows of two columns, each with its class's colour and shape."""
    for label, (style, shape) in enumerate(zip(CLASSES, SHAPES, strict=True)):
        x, y = rows.data[rows.target == label].round(3).T
        panel.dots(x, y, style, size=size, shape=shape, **options)


def edges(regions: np.ndarray | Frames) -> tuple[Any, Any, Any, Any]:
    """The left, bottom, right and top of rectangles from `FittedTree.regions`."""
    if isinstance(regions, Frames):
        x0, y0, x1, y1 = map(Frames, zip(*map(edges, regions.values), strict=True))
    else:
        x0, y0, x1, y1 = regions.reshape(-1, 4).round(3).T
    return x0, y0, x1, y1


def paint_regions(panel: Panel, regions: np.ndarray | Frames, answers: Any, **options: Any) -> None:
    """Tint each rectangle by its answer, in order, so that children cover their parent."""
    tints = [style.soft for style in CLASSES]
    panel.boxes(
        *edges(regions), tints, palette=answers, outline=PAPER.thin(), under=True, **options
    )


def wave_map(train: Rows, **options: Any) -> Panel:
    """The wave's training rows and true boundary, ready for `paint_regions`."""
    panel = Panel(
        "What it predicts",
        Axis((0, 1), "x", grid=False),
        Axis((0, 1), "y", grid=False, margin=34),
        alt="Training rows, over the rectangles in which the tree predicts each class.",
        keys=[*class_keys(), Key("true boundary", TRUTH, "line")],
        weight=1.15,
        **options,
    )
    plot_rows(panel, train, float(np.clip(110 / np.sqrt(len(train.target)), 2.5, 7)))
    across = np.linspace(0, 1, 100)
    panel.line(across, wave_boundary(across), TRUTH)
    return panel


class Diagram(NamedTuple):
    """A tree laid out for one slider position. The first five arrays are indexed by node."""

    x: np.ndarray
    y: np.ndarray
    parent: np.ndarray
    answers: np.ndarray
    sizes: np.ndarray  # in pixels, were the node a leaf
    nodes: np.ndarray  # the nodes to draw
    leaves: np.ndarray  # and those of them at which a branch ends


def draw_branches(panel: Panel, diagrams: Sequence[Diagram], style: Style) -> None:
    """A line from each node to its parent, and a mark for each leaf's answer."""
    panel.segments(
        Frames(tree.x[tree.parent[tree.nodes]] for tree in diagrams),
        Frames(tree.y[tree.parent[tree.nodes]] for tree in diagrams),
        Frames(tree.x[tree.nodes] for tree in diagrams),
        Frames(tree.y[tree.nodes] for tree in diagrams),
        style,
    )
    for label, (colour, shape) in enumerate(zip(CLASSES, SHAPES, strict=True)):
        own = [(tree, tree.leaves[tree.answers[tree.leaves] == label]) for tree in diagrams]
        panel.dots(
            Frames(tree.x[leaves] for tree, leaves in own),
            Frames(tree.y[leaves] for tree, leaves in own),
            colour,
            size=Frames(tree.sizes[leaves] for tree, leaves in own),
            shape=shape,
        )
