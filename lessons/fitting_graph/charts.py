"""The tree's regions, the tree itself and the fitting graph, at every size."""

import numpy as np

from lessons.fitting_graph.experiment import Result, score_text
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.scores import score_curves, shade_zones
from overfitlab.drawing.styles import (
    CLASSES,
    INK,
    MUTED,
    PAPER,
    TRAIN,
    TRUTH,
    VALIDATION,
)
from overfitlab.science.datasets import wave_boundary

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
            (lowest - 0.1 * (1.04 - lowest), 1 + 0.09 * (1.04 - lowest)),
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
    tree, train = result.tree, result.train
    panel = Panel(
        "What it predicts",
        Axis((0, 1), "x", grid=False),
        Axis((0, 1), "y", grid=False, margin=34),
        alt="Training rows, over the rectangles in which the tree predicts each class.",
        keys=[
            Key("A", CLASSES[0], "circle"),
            Key("B", CLASSES[1], "triangle"),
            Key("true boundary", TRUTH, "line"),
        ],
        weight=1.15,
    )
    # Children are painted over their parent, so the first 2k - 1 boxes show the k-leaf tree.
    low, high = tree.regions().transpose(1, 2, 0)
    panel.boxes(
        low[0],
        low[1],
        high[0],
        high[1],
        [style.soft for style in CLASSES],
        palette=tree.predictions,
        outline=PAPER.thin(),
        count=Frames(result.table.nodes),
        under=True,
    )
    size = float(np.clip(110 / np.sqrt(len(train.target)), 2.5, 7))
    for label, style in enumerate(CLASSES):
        x, y = train.data[train.target == label].T
        panel.dots(x, y, style, size=size, shape="triangle" if label else "circle")
    across = np.linspace(0, 1, 100)
    panel.line(across, wave_boundary(across), TRUTH)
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
    x, is_leaf = zip(*(tree.layout(size) for size in sizes), strict=True)
    depths, classes = tree.depths(), leaning(result)
    y = [depths[: len(nodes)] / max(depths[: len(nodes)].max(), 3) for nodes in x]

    def ends(values: tuple[np.ndarray, ...] | list[np.ndarray], parents: bool) -> Frames:
        return Frames((v[tree.parent[: len(v)]] if parents else v).round(3) for v in values)

    panel.segments(ends(x, True), ends(y, True), ends(x, False), ends(y, False), MUTED)
    for label, style in enumerate(CLASSES):
        own = [leaf & (classes[: len(leaf)] == label) for leaf in is_leaf]
        panel.dots(
            Frames(across[mask].round(3) for across, mask in zip(x, own, strict=True)),
            Frames(down[mask].round(3) for down, mask in zip(y, own, strict=True)),
            style,
            size=Frames(np.clip(45 / np.sqrt(sizes), 3, 15)),
            shape="triangle" if label else "circle",
        )

    def question(node: int) -> str:
        column, threshold = tree.nodes.feature[node], tree.nodes.threshold[node]
        name = "xy"[column] if result.settings.data == "wave" else f"x{column + 1}"
        return f"{name} ≤ {threshold:.2f}?"

    asked = [
        np.flatnonzero(~leaf) if size <= LABELLED_LEAVES else np.array([], dtype=int)
        for size, leaf in zip(sizes, is_leaf, strict=True)
    ]
    panel.text(
        Frames(across[nodes] for across, nodes in zip(x, asked, strict=True)),
        Frames(down[nodes] for down, nodes in zip(y, asked, strict=True)),
        Frames([question(int(node)) for node in nodes] for nodes in asked),
        INK,
        bold=True,
    )
    panel.text(0.5, 1.08, "yes goes left, no goes right", MUTED, size=12)
    return panel
