"""The tree's regions, the tree itself and the fitting graph, at every size."""

import numpy as np

from lessons.fitting_graph.experiment import Result, score_text
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.scores import score_curves, shade_zones
from overfitlab.drawing.styles import CLASSES, INK, MUTED, PAPER, TRAIN, TRUTH, VALIDATION
from overfitlab.drawing.trees import Diagram, draw_branches, paint_regions, wave_map

LABELLED_LEAVES = 6  # Beyond this, the questions no longer fit on the tree.


def draw(result: Result, words: Words) -> Stage:
    table, peak = result.table, result.peak
    regression = result.settings.data == "diabetes"
    per_leaf = len(result.train.target) / table.leaves

    def scores(column: str) -> Frames:
        return Frames(score_text(score, regression) for score in table[column])

    readouts = [
        Readout("Rows per leaf", Frames(f"{rows:.1f}" for rows in per_leaf), note="on average"),
        Readout("Training", scores("training"), TRAIN, "rows it learnt from"),
        Readout("Holdout", scores("holdout"), VALIDATION, "rows kept back", secret=True),
    ]
    if "truth" in table:
        readouts.append(Readout("Truth", scores("truth"), TRUTH, "fresh rows", secret=True))
    picture = regions(result) if result.settings.data == "wave" else rows_per_leaf(result)
    return Stage(
        rows=[[picture, graph(result), diagram(result)]],
        slider=Slider(
            "Tree size",
            table.leaves,
            [f"{leaves:,} leaves, {2 * leaves - 1:,} nodes" for leaves in table.leaves],
            start=min(2, len(table) - 1),
            ends=("simple", "complex"),
        ),
        readouts=readouts,
        caption=Frames(
            words.caption(
                peak.zone(i) if peak.rises or peak.falls else "no_difference",
                leaves=leaves,
                **result.facts,
            )
            for i, leaves in enumerate(table.leaves)
        ),
        teaser=words.caption("teaser"),
    )


def graph(result: Result) -> Panel:
    table, settings = result.table, result.settings
    regression = settings.data == "diabetes"
    lowest = table.iloc[:, 2:].to_numpy().min()
    panel = Panel(
        "The fitting graph",
        Axis((2, max(table.leaves.max(), 3)), "Leaves (log scale)", log=True),
        Axis(
            (lowest - 0.14 * (1.04 - lowest), 1 + 0.09 * (1.04 - lowest)),
            "R² (higher is better)" if regression else "Accuracy (higher is better)",
            format=".1f" if regression else ".0%",
        ),
        alt="Training and holdout scores against the number of leaves.",
        weight=1.75,
    )
    score_curves(panel, table.leaves, table)
    with panel.secret():
        shade_zones(panel, table.leaves, table.holdout, result.peak)
        if settings.applies("noise") and settings.noise:
            panel.level(1 - settings.noise, MUTED, "Noise ceiling")
    return panel


def regions(result: Result) -> Panel:
    panel, tree = wave_map(result.train), result.tree
    # The first 2k - 1 rectangles show the tree with k leaves.
    paint_regions(panel, tree.regions(), tree.predictions, count=Frames(result.table.nodes))
    return panel


def rows_per_leaf(result: Result) -> Panel:
    """Many columns cannot be drawn as a map, so show how the rows are divided instead."""
    tree = result.tree
    rows, depths = tree.nodes.n_node_samples, tree.depths()
    regression = result.settings.data == "diabetes"
    names = ("below average", "above") if regression else ("A", "B")
    panel = Panel(
        "How the rows are split",
        Axis((0, rows[0]), "Training rows", grid=False),
        Axis((depths.max() + 1, 0), "Questions asked", grid=False, format="d", margin=34),
        alt="Each node as a bar as wide as its training rows, under its parent's bar.",
        keys=[Key(name, style) for name, style in zip(names, CLASSES, strict=True)],
        weight=1.15,
    )
    left = tree.spans(rows)
    panel.boxes(
        left,
        depths,
        left + rows,
        depths + 1,
        CLASSES,
        palette=leaning(result),
        outline=PAPER.thin(0.5),
        count=Frames(result.table.nodes),
    )
    return panel


def leaning(result: Result) -> np.ndarray:
    """Each node's class; for a regression, whether it predicts more than the average."""
    predictions = result.tree.predictions
    above = predictions > predictions[0]
    return (above if result.settings.data == "diabetes" else predictions).astype(int)


def diagram(result: Result) -> Panel:
    tree, sizes = result.tree, result.table.leaves
    panel = Panel(
        "The tree",
        Axis((-0.03, 1.03)),
        Axis((1.1, -0.08)),
        alt="The tree's questions as branches, with a point for each leaf.",
        weight=0.95,
    )
    depths, answers = tree.depths(), leaning(result)

    def lay_out(size: int) -> Diagram:
        x, is_leaf = tree.layout(size)
        nodes = np.arange(len(x))
        y = depths[nodes] / max(depths[nodes].max(), 3)
        pixels = np.full(len(x), round(np.clip(45 / np.sqrt(size), 3, 15)))
        return Diagram(x.round(3), y.round(3), tree.parent, answers, pixels, nodes, nodes[is_leaf])

    diagrams = [lay_out(size) for size in sizes]
    draw_branches(panel, diagrams, MUTED)

    def question(node: int) -> str:
        column, threshold = tree.nodes.feature[node], tree.nodes.threshold[node]
        name = "xy"[column] if result.settings.data == "wave" else f"x{column + 1}"
        return f"{name} ≤ {threshold:.2f}?"

    asked = [
        np.setdiff1d(d.nodes, d.leaves) if len(d.leaves) <= LABELLED_LEAVES else d.nodes[:0]
        for d in diagrams
    ]
    panel.text(
        Frames(d.x[nodes] for d, nodes in zip(diagrams, asked, strict=True)),
        Frames(d.y[nodes] for d, nodes in zip(diagrams, asked, strict=True)),
        Frames([question(int(node)) for node in nodes] for nodes in asked),
        INK,
        bold=True,
    )
    panel.text(0.5, 1.08, "yes goes left, no goes right", MUTED, size=12)
    return panel
