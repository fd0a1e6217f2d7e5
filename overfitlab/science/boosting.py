"""Boosted trees for two classes, read after every round from a single fit."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier, HistGradientBoostingClassifier

from overfitlab.science.datasets import Rows
from overfitlab.science.metrics import row_log_loss
from overfitlab.science.progress import report

Booster: TypeAlias = GradientBoostingClassifier | HistGradientBoostingClassifier


def boosted_trees(
    rounds: int, depth: int, rate: float = 0.1, *, exact: bool = False, subsample: float = 1.0
) -> Booster:
    """An unfitted model that adds one tree each round, and never stops early by itself.

    By default columns are cut into 63 bins, which is several times faster and allows missing
    values. `exact` tries every split instead. Only that kind can subsample, so subsampling uses it.
    """
    shared = {"max_depth": depth, "learning_rate": rate, "random_state": 0}
    if exact or subsample < 1:
        return GradientBoostingClassifier(n_estimators=rounds, subsample=subsample, **shared)
    return HistGradientBoostingClassifier(
        max_iter=rounds, max_bins=63, min_samples_leaf=1, early_stopping=False, **shared
    )


def fit_boosting(model: Booster, train: Rows, start: float = 0.0, end: float = 1.0) -> Booster:
    """Fit, as the part of the whole job from `start` to `end` on the progress bar."""
    report(start)
    if isinstance(model, HistGradientBoostingClassifier):
        return model.fit(*train)

    def monitor(done: int, *_: object) -> None:
        report(start + (end - start) * done / model.n_estimators)

    return model.fit(*train, monitor=monitor)


def _stages(model: Booster, data: np.ndarray, rounds: Iterable[int] | None) -> Iterator[np.ndarray]:
    if len(model.classes_) != 2:
        raise ValueError(f"log-odds need two classes, not {len(model.classes_)}")
    wanted = None if rounds is None else set(rounds)
    for done, logits in enumerate(model.staged_decision_function(data), start=1):
        if wanted is None or done in wanted:
            yield logits.ravel()
        if wanted and done == max(wanted):
            return


def staged_logits(
    model: Booster, data: np.ndarray, rounds: Iterable[int] | None = None
) -> np.ndarray:
    """Log-odds of class 1 as [round, row], after every round or just these, counted from 1.

    A later tree never changes an earlier one, so each is what a fit of that many rounds gives.
    Rounds come in rising order, once each.
    """
    return np.array(list(_stages(model, data, rounds)))


def staged_log_loss(model: Booster, rows: Rows, rounds: Iterable[int] | None = None) -> np.ndarray:
    """Log loss after the same rounds as `staged_logits`, holding one round in memory at a time."""
    stages = _stages(model, rows.data, rounds)
    return np.array([row_log_loss(rows.target, logits).mean() for logits in stages])
