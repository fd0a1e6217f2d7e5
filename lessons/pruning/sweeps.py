"""Each method's tree at every slider position. Three of the four need only the full tree."""

from dataclasses import dataclass

import numpy as np

from lessons.pruning.recipe import LEVELS, PRICES, grow, leaf_sizes, stages
from overfitlab.science import pruning
from overfitlab.science.datasets import Rows
from overfitlab.science.trees import FittedTree


@dataclass(frozen=True)
class Limited:
    """The tree at one slider position."""

    tree: FittedTree  # the full tree, unless the limit means growing another
    holder: np.ndarray  # each of its nodes, or the cut node that has taken its place
    cuts: np.ndarray  # the highest splits of the full tree that the limit removes

    @property
    def kept(self) -> np.ndarray:
        return np.flatnonzero(self.holder == np.arange(len(self.holder)))

    @property
    def leaves(self) -> np.ndarray:
        return np.unique(self.holder[self.tree.nodes.children_left < 0])


@dataclass(frozen=True)
class Sweep:
    column: str  # the slider's name in the table
    values: np.ndarray
    trees: list[Limited]

    def right(self, rows: Rows) -> np.ndarray:
        """Whether each tree gets each row right, as [position, row]."""
        data = rows.data.astype(np.float32)  # What scikit-learn would convert to on every call.
        reached = {tree: tree.model.apply(data) for tree in {each.tree for each in self.trees}}
        return np.array(
            [t.tree.predictions[t.holder][reached[t.tree]] == rows.target for t in self.trees]
        )


def cut_back(full: FittedTree, cuts: np.ndarray) -> list[Limited]:
    nodes = np.arange(full.nodes.node_count)
    return [
        Limited(full, holder, np.unique(holder[holder != nodes]))
        for holder in pruning.holders(full.model, cuts)
    ]


def by_leaf_size(full: FittedTree, parts: dict[str, Rows]) -> Sweep:
    """A tree that may not make a split takes the next best, so each size is grown afresh."""
    sizes, nodes = leaf_sizes(len(parts["training"].target)), full.nodes
    rows = nodes.n_node_samples
    smaller_side = np.minimum(rows[nodes.children_left], rows[nodes.children_right])
    trees = []
    for size, refused in zip(sizes, cut_back(full, smaller_side < sizes[:, None]), strict=True):
        tree = FittedTree(grow(parts, min_samples_leaf=size)) if size > 1 else full
        trees.append(Limited(tree, np.arange(tree.nodes.node_count), refused.cuts))
    return Sweep("min_leaf", sizes, trees)


def by_significance(full: FittedTree, parts: dict[str, Rows], corrected: bool) -> Sweep:
    p_values = pruning.split_p_values(full.model, parts["training"], corrected)
    return Sweep("level", LEVELS, cut_back(full, p_values > LEVELS[:, None]))


def by_reduced_error(full: FittedTree, parts: dict[str, Rows]) -> Sweep:
    as_leaf, as_branch = pruning.validation_mistakes(full.model, parts["validation"])
    order = pruning.deepest_first(full.model)
    turn = np.full(full.nodes.node_count, len(order))
    turn[order] = np.arange(len(order))
    checked = stages(len(order))
    cuts = (as_leaf <= as_branch) & (turn < checked[:, None])
    return Sweep("checked", checked, cut_back(full, cuts))


def by_cost_complexity(full: FittedTree) -> Sweep:
    return Sweep("price", PRICES, cut_back(full, pruning.cost_complexity_cuts(full.model, PRICES)))
