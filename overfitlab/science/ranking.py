"""AUC row by row, so that it has a standard error like any other average."""

import numpy as np
from scipy.stats import rankdata


def row_auc(target: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Each row's share of the AUC. The mean is the AUC, and its standard error is DeLong's."""
    positive = np.asarray(target) == 1
    ranks = rankdata(scores, axis=-1)
    shares = np.empty(ranks.shape)
    for own in (positive, ~positive):
        # A row's rank among all, less its rank in its class, counts the other class below it.
        below = (ranks[..., own] - rankdata(scores[..., own], axis=-1)) / (~own).sum()
        in_order = below if own is positive else 1 - below
        auc = in_order.mean(axis=-1, keepdims=True)
        shares[..., own] = auc + (in_order - auc) / own.mean()
    return shares
