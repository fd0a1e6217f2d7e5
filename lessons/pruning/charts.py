"""The tree losing its branches, the scores, and what is left of the map."""

from contextlib import AbstractContextManager, nullcontext

import numpy as np

from lessons.pruning.asides import bill, luck_stage
from lessons.pruning.experiment import Result
from lessons.pruning.sweeps import Limited
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.penalties import short_number
from overfitlab.drawing.scores import score_curves
from overfitlab.drawing.styles import ACCENT, INK, MUTED, TRAIN, TRUTH, VALIDATION
from overfitlab.drawing.trees import Diagram, draw_branches, paint_regions, wave_map
from overfitlab.science.pruning import deepest_first, validation_mistakes
from overfitlab.science.trees import FittedTree

HEIGHT = 280
# For each slider: its name, how a value reads, and what its left end means.
SLIDERS = {
    "min_leaf": ("Minimum leaf size", "at least {} per leaf", "strict"),
    "level": ("Highest p allowed", "p ≤ {}", "strict"),
    "checked": ("Splits checked", "{} checked", "pruned"),
    "price": ("Price per leaf", "α = {}", "costly"),
}


def draw(result: Result, words: Words) -> Stage:
    table, sweep = result.table, result.sweep
    name, pattern, left_end = SLIDERS[sweep.column]

    def percent(column: str) -> Frames:
        return Frames(f"{score:.1%}" for score in table[column])

    third = bill(result, HEIGHT) if sweep.column == "price" else regions(result)
    return Stage(
        rows=[[branches(result), graph(result), third]],
        slider=Slider(
            name,
            sweep.values,
            [pattern.format(short_number(value)) for value in sweep.values],
            start=len(table) - 1,
            ends=(left_end, "full tree"),
        ),
        readouts=[
            Readout(
                "Leaves",
                Frames(map(str, table.leaves)),
                note=f"full tree: {result.full.leaves}",
                secret=sweep.column == "checked",
            ),
            Readout("Training", percent("training"), TRAIN, "rows that grow it"),
            Readout(
                "Validation", percent("validation"), VALIDATION, "rows that choose", secret=True
            ),
            Readout("Truth", percent("truth"), TRUTH, "fresh rows", secret=True),
        ],
        caption=Frames(captions(result, words)),
        teaser=words.caption("teaser"),
        asides={"luck": luck_stage(result.luck, words)} if result.luck else {},
    )


def captions(result: Result, words: Words) -> list[str]:
    sweep, model = result.sweep, result.full.model
    if sweep.column != "checked":
        return [
            words.caption("cut" if len(tree.cuts) else "whole", value=short_number(value))
            for value, tree in zip(sweep.values, sweep.trees, strict=True)
        ]
    as_leaf, as_branch = validation_mistakes(model, result.parts["validation"])
    return [
        words.caption(
            "cut" if as_leaf[node] <= as_branch[node] else "kept",
            as_leaf=as_leaf[node],
            as_branch=as_branch[node],
        )
        for node in deepest_first(model)[sweep.values[:-1] - 1]
    ] + [words.caption("whole")]


def places(tree: FittedTree) -> tuple[np.ndarray, np.ndarray]:
    """Each node's x and y. It sits over the middle of its share of the training rows."""
    rows = tree.nodes.n_node_samples
    return ((tree.spans(rows) + rows / 2) / rows[0]).round(3), tree.depths()


def branches(result: Result) -> Panel:
    full, limited, column = result.full, result.sweep.trees, result.sweep.column
    place = {tree: places(tree) for tree in {full, *(each.tree for each in limited)}}
    deepest = max(y.max() for _, y in place.values())
    panel = Panel(
        "The tree",
        Axis((-0.03, 1.03)),
        Axis((deepest + 0.6, -0.6)),
        alt="The limited tree in bold, over the faded branches of the full tree.",
        keys=[
            Key("kept", INK, "line"),
            Key("gone", MUTED, "line"),
            Key("forbidden" if column == "min_leaf" else "cut", ACCENT, "cross"),
        ],
        weight=1.25,
        height=HEIGHT,
    )
    x, y = place[full]
    panel.segments(x[full.parent], y[full.parent], x, y, MUTED, opacity=0.45, under=True)
    tips = full.nodes.children_left < 0
    panel.dots(x[tips], y[tips], MUTED, size=3.5, opacity=0.45, under=True)

    def lay_out(each: Limited) -> Diagram:
        tree = each.tree
        pixels = (4 + 20 * np.sqrt(tree.nodes.n_node_samples / result.settings.rows)).astype(int)
        return Diagram(*place[tree], tree.parent, tree.predictions, pixels, each.kept, each.leaves)

    with secret_if_asked(panel, result):
        draw_branches(panel, [lay_out(each) for each in limited], INK)
        below = 0 if column == "min_leaf" else 0.045 * (deepest + 1)  # Clear of the new leaf.
        cuts = Frames(x[t.cuts] for t in limited), Frames(y[t.cuts] + below for t in limited)
        panel.dots(*cuts, ACCENT, size=9, shape="cross")
        if column == "checked":
            latest = deepest_first(full.model)[result.sweep.values - 1]
            shown = Frames((result.sweep.values > 0).astype(int))
            ring = Frames(x[latest]), Frames(y[latest])
            panel.dots(*ring, VALIDATION, size=22, hollow=True, opacity=shown)
    return panel


def secret_if_asked(panel: Panel, result: Result) -> AbstractContextManager[None]:
    """One step's prediction is how much of the tree goes, so there the limited tree is hidden."""
    return panel.secret() if result.sweep.column == "checked" else nullcontext()


def graph(result: Result) -> Panel:
    table, sweep = result.table, result.sweep
    ticks = {
        "level": {1e-6: "0.000001", 0.001: "0.001", 0.05: "0.05", 1: "1"},
        "price": {0.1: "0.1", 0.01: "0.01", 0.001: "0.001"},
    }
    log = sweep.column != "checked"
    panel = Panel(
        "The fitting graph",
        Axis(
            (sweep.values[0], sweep.values[-1]),
            SLIDERS[sweep.column][0] + (" (log scale)" if log else ""),
            log=log,
            ticks=ticks.get(sweep.column),
        ),
        Axis(
            (table.iloc[:, 2:].to_numpy().min() - 0.04, 1.03),
            "Accuracy (higher is better)",
            format=".0%",
        ),
        alt="Training, validation and true accuracy, from the strictest limit to the full tree.",
        keys=[Key("chosen", ACCENT, "ring")],
        weight=1.5,
        height=HEIGHT,
    )
    score_curves(panel, sweep.values, table)
    with panel.secret():
        best = result.chosen
        panel.dots(
            sweep.values[best], table.validation[best], ACCENT, size=17, hollow=True, clip=False
        )
    return panel


def regions(result: Result) -> Panel:
    limited = result.sweep.trees
    panel = wave_map(result.parts["training"], height=HEIGHT)
    corners = {tree: tree.regions() for tree in {each.tree for each in limited}}
    with secret_if_asked(panel, result):
        paint_regions(
            panel,
            Frames(corners[t.tree][t.leaves] for t in limited),
            Frames(t.tree.predictions[t.leaves] for t in limited),
        )
    return panel
