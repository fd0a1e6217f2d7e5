"""Every size of a decision tree from a single fit."""

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from overfitlab.science.datasets import Rows


def tree_sizes(most: int, count: int = 60) -> np.ndarray:
    """Leaf counts from 2 to `most`, evenly spaced on a log scale."""
    return np.unique(np.geomspace(2, max(most, 2), count).round().astype(int))


class FittedTree:
    """The shape of a fitted scikit-learn tree. A node's number is always above its parent's."""

    def __init__(self, model: DecisionTreeClassifier | DecisionTreeRegressor) -> None:
        self.model, self.nodes = model, model.tree_
        self.leaves: int = model.get_n_leaves()
        regression = isinstance(model, DecisionTreeRegressor)
        values = self.nodes.value[:, 0]
        self.predictions = values[:, 0] if regression else self.model.classes_[values.argmax(1)]
        self.parent = np.zeros(self.nodes.node_count, dtype=int)
        (splits,) = np.nonzero(self.nodes.children_left > 0)
        self.parent[self.nodes.children_left[splits]] = splits
        self.parent[self.nodes.children_right[splits]] = splits

    def depths(self) -> np.ndarray:
        return self.nodes.compute_node_depths() - 1

    def regions(self) -> np.ndarray:
        """Each node's rectangle in the unit square, as [node, low or high corner, column]."""
        corners = np.tile([[0.0, 0.0], [1.0, 1.0]], (self.nodes.node_count, 1, 1))
        for node, parent in enumerate(self.parent[1:], start=1):
            corners[node] = corners[parent]
            moved = int(node == self.nodes.children_left[parent])
            corners[node, moved, self.nodes.feature[parent]] = self.nodes.threshold[parent]
        return corners

    def spans(self, widths: np.ndarray) -> np.ndarray:
        """Each node's left edge, when nodes this wide are laid out under their parents."""
        left = np.zeros(len(widths))
        for node, parent in enumerate(self.parent[1 : len(widths)], start=1):
            sibling = self.nodes.children_left[parent]
            left[node] = left[parent] + (0 if node == sibling else widths[sibling])
        return left


class GrownTree(FittedTree):
    """A tree grown best split first, which can be read as it stood at any number of leaves.

    Given `max_leaf_nodes`, scikit-learn always splits the most promising leaf next and numbers
    nodes as it makes them. So the tree with k leaves is just the first 2k - 1 nodes of this one.
    """

    def __init__(
        self, train: Rows, regression: bool = False, max_leaves: int | None = None
    ) -> None:
        kind = DecisionTreeRegressor if regression else DecisionTreeClassifier
        model = kind(max_leaf_nodes=max_leaves or len(train.target), random_state=0)
        super().__init__(model.fit(*train))

    def stand_ins(self, sizes: np.ndarray) -> np.ndarray:
        """For each size and each node, the leaf that holds that node's rows at that size."""
        holder = np.tile(np.arange(self.nodes.node_count), (len(sizes), 1))
        while (unborn := holder >= 2 * sizes[:, None] - 1).any():
            holder[unborn] = self.parent[holder[unborn]]
        return holder

    def predict(self, data: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """One row of predictions for each size."""
        return self.predictions[self.stand_ins(sizes)][:, self.model.apply(data)]

    def layout(self, size: int) -> tuple[np.ndarray, np.ndarray]:
        """At this size: each node's place from 0 to 1, left to right, and whether it is a leaf."""
        count = 2 * size - 1
        children = self.nodes.children_left[:count]
        is_leaf = (children < 0) | (children >= count)
        below = is_leaf.astype(float)
        for node in range(count - 1, 0, -1):
            below[self.parent[node]] += below[node]
        return (self.spans(below) + below / 2) / size, is_leaf
