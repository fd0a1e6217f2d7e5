"""Maps of the customers: the table beside a fully grown tree, and the three diagnoses."""

import numpy as np

from lessons.memorising.experiment import Result, Trees, on_unit_square
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Panel, Readout, Slider, Stage
from overfitlab.drawing.styles import CLASSES, INK, MUTED, TRAIN, TRUTH, VALIDATION
from overfitlab.drawing.trees import class_keys, edges, paint_regions, plot_rows
from overfitlab.science.churn import BILLS, DAYS, STAYS

ANSWERS = ("stays", "leaves")
FOLLOWED = 30  # Holdout customers on the slider.


def customer_text(row: np.ndarray) -> str:
    return f"{row[0]:,.0f} days, £{row[1]:.2f}"


def asides(result: Result, words: Words) -> dict[str, Stage]:
    if not (trees := result.trees):
        return {}
    return {
        "tree_wins" if trees.beats_table else "tree_does_not_win": follow(result, trees, words),
        "diagnoses": diagnoses(result, trees, words),
    }


def customer_map(title: str, result: Result, trees: Trees, leaves: int | None) -> Panel:
    """The training rows over the answers of a tree with this many leaves, or else of the table."""
    places = (0, 0.5, 1)
    days = {place: f"{np.interp(place, (0, 1), DAYS):,.0f}" for place in places}
    bills = {place: f"£{np.interp(place, (0, 1), BILLS):.0f}" for place in places}
    panel = Panel(
        title,
        Axis((0, 1.03), "Days as a customer", ticks=days, grid=False),
        Axis((0, 1), "Monthly bill", ticks=bills, grid=False),
        alt=f"{title}: the training rows, over a map coloured by the model's answer.",
        keys=class_keys(ANSWERS),
    )
    if leaves is None:
        panel.boxes(0, 0, 1, 1, CLASSES[STAYS].soft, under=True)
    else:
        nodes = slice(2 * leaves - 1)
        paint_regions(panel, trees.grown.regions()[nodes], trees.grown.predictions[nodes])
    plot_rows(panel, on_unit_square(result.train), size=5, under=True)
    return panel


def follow(result: Result, trees: Trees, words: Words) -> Stage:
    """One holdout customer at a time, put to both models."""
    tree, holdout = trees.grown, result.holdout
    points = on_unit_square(holdout).data[:FOLLOWED]
    leaf = tree.model.apply(points)
    table_map = customer_map("The full table", result, trees, None)
    tree_map = customer_map("The fully grown tree", result, trees, tree.leaves)
    tree_map.boxes(*edges(Frames(tree.regions()[leaf])), None, outline=INK)
    for panel in (table_map, tree_map):
        x, y = Frames(points[:, 0]), Frames(points[:, 1])
        panel.dots(x, y, INK, size=19, shape="diamond")
        panel.dots(x, y, VALIDATION, size=14, shape="diamond")

    def says(label: str, answers: np.ndarray) -> Readout:
        right = answers[:FOLLOWED] == holdout.target[:FOLLOWED]
        text = Frames(ANSWERS[answer] for answer in answers[:FOLLOWED])
        return Readout(label, text, note=Frames("right" if mark else "wrong" for mark in right))

    return Stage(
        rows=[[table_map, tree_map]],
        slider=Slider(
            "New customer",
            range(1, FOLLOWED + 1),
            [customer_text(row) for row in holdout.data[:FOLLOWED]],
            start=int(np.argmax(tree.predictions[leaf] + holdout.target[:FOLLOWED])),
        ),
        readouts=[
            says("Table says", result.on_holdout.predicted[-1]),
            says("Tree says", tree.predictions[leaf]),
            Readout("Table", result.facts["holdout"], VALIDATION, "holdout accuracy"),
            Readout("Tree", result.facts["tree_holdout"], VALIDATION, "holdout accuracy"),
        ],
        caption=Frames(
            words.caption("box_of_one" if rows == 1 else "box", rows=rows)
            for rows in tree.nodes.n_node_samples[leaf]
        ),
    )


def diagnoses(result: Result, trees: Trees, words: Words) -> Stage:
    maps, bars = [], []
    for tree in trees.scores.to_dict("records"):
        title = f"{tree['leaves']} boxes: {words.caption(tree['diagnosis'])}"
        maps.append(customer_map(title, result, trees, tree["leaves"]))
        panel = Panel(
            f"Accuracy with {tree['leaves']} boxes",
            Axis((-0.32, 1.22)),
            Axis((3.6, -0.6)),
            alt="Training, holdout, true and no-skill accuracy as bars. Longer is better.",
            height=100,
        )
        scores = np.array(
            [tree["training"], tree["holdout"], tree["truth"], result.table.baseline[0]]
        )
        lines, styles = np.arange(4), [TRAIN, VALIDATION, TRUTH, MUTED]
        panel.boxes(0, lines - 0.3, scores, lines + 0.3, styles)
        names = ["Training", "Holdout", "Truth", "No skill"]
        panel.text(0, lines, names, styles, align="right", dx=-6)
        panel.text(scores, lines, [f"{score:.1%}" for score in scores], align="left", dx=6)
        bars.append(panel)
    return Stage(rows=[maps, bars], caption=words.caption("diagnoses"))
