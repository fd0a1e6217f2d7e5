"""Rules for cutting a fitted two-class tree. A cut node becomes a leaf, and all below it goes.

scikit-learn numbers a node before its children, so a loop over the nodes runs from the root
outwards, and the reverse loop runs from the leaves inwards.
"""

import numpy as np
from scipy.stats import hypergeom
from sklearn.tree import DecisionTreeClassifier

from overfitlab.science.datasets import Rows


def split_nodes(model: DecisionTreeClassifier) -> np.ndarray:
    return np.flatnonzero(model.tree_.children_left > 0)


def class_counts(model: DecisionTreeClassifier, rows: Rows) -> np.ndarray:
    """How many of these rows pass through each node, as [node, class]."""
    return model.decision_path(rows.data).T @ np.eye(2, dtype=int)[rows.target]


def holders(model: DecisionTreeClassifier, cut: np.ndarray) -> np.ndarray:
    """For each node, the highest cut node above it, or else itself. `cut` is [..., node]."""
    tree = model.tree_
    holder = np.broadcast_to(np.arange(tree.node_count), cut.shape).copy()
    for node in split_nodes(model):
        gone = cut[..., node] | (holder[..., node] != node)
        for child in (tree.children_left[node], tree.children_right[node]):
            holder[..., child] = np.where(gone, holder[..., node], child)
    return holder


def fisher_p(rows: np.ndarray, ones: np.ndarray, left: np.ndarray, hits: np.ndarray) -> np.ndarray:
    """Fisher's exact test, by doubling the smaller tail, of a split of `rows` rows.

    `ones` of them are class 1, `left` of them go left, and `hits` are both.
    """
    tails = hypergeom.cdf(hits, rows, ones, left), hypergeom.sf(hits - 1, rows, ones, left)
    return np.minimum(2 * np.minimum(*tails), 1)


def split_p_values(model: DecisionTreeClassifier, train: Rows, corrected: bool) -> np.ndarray:
    """Each node's p-value, from the training rows. A leaf has 1."""
    counts, splits = class_counts(model, train), split_nodes(model)
    node, left = counts[splits], counts[model.tree_.children_left[splits]]
    p = np.ones(len(counts))
    p[splits] = fisher_p(node.sum(axis=1), node[:, 1], left.sum(axis=1), left[:, 1])
    if corrected:  # Bonferroni: each column offered a split between every two neighbouring rows.
        p[splits] *= train.data.shape[1] * (node.sum(axis=1) - 1)
    return np.minimum(p, 1)


def deepest_first(model: DecisionTreeClassifier) -> np.ndarray:
    splits = split_nodes(model)
    return splits[np.argsort(-model.tree_.compute_node_depths()[splits], kind="stable")]


def validation_mistakes(
    model: DecisionTreeClassifier, validation: Rows
) -> tuple[np.ndarray, np.ndarray]:
    """Each node's mistakes as a leaf, and as a branch that has been pruned further down."""
    tree = model.tree_
    wrong_class = 1 - tree.value[:, 0].argmax(axis=1)
    as_leaf = class_counts(model, validation)[np.arange(tree.node_count), wrong_class]
    as_branch = as_leaf.copy()
    for node in split_nodes(model)[::-1]:
        children = [tree.children_left[node], tree.children_right[node]]
        as_branch[node] = np.minimum(as_leaf[children], as_branch[children]).sum()
    return as_leaf, as_branch


def leaf_impurity(model: DecisionTreeClassifier) -> np.ndarray:
    """What each node would add to the tree's Gini impurity as a leaf."""
    tree = model.tree_
    return tree.impurity * tree.n_node_samples / tree.n_node_samples[0]


def cost_complexity_cuts(model: DecisionTreeClassifier, prices: np.ndarray) -> np.ndarray:
    """The cuts that a refit with each `ccp_alpha` would make, as [price, node]."""
    tree = model.tree_
    cost = leaf_impurity(model) + prices[:, None]
    cut = np.zeros(cost.shape, dtype=bool)
    for node in split_nodes(model)[::-1]:
        as_branch = cost[:, tree.children_left[node]] + cost[:, tree.children_right[node]]
        cut[:, node] = cost[:, node] <= as_branch
        cost[:, node] = np.minimum(cost[:, node], as_branch)
    return cut
