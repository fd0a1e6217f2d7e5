"""Each leak at every size: the recipe's fits, with shared preparation and scoring in numpy."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.feature_selection import f_classif, r_regression
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, StratifiedKFold, TimeSeriesSplit

from lessons.leakage import recipe
from lessons.leakage.recipe import SHUFFLED, STRATIFIED
from overfitlab.science import leaks
from overfitlab.science.datasets import Rows
from overfitlab.science.metrics import auc
from overfitlab.science.progress import tracked

Split = tuple[np.ndarray, np.ndarray]  # the numbers of the training rows and the holdout rows


@dataclass(frozen=True)
class Trial:
    """Both pipelines at one size of leak."""

    size: float
    claimed: np.ndarray  # one score per fold
    honest: np.ndarray
    truth: float
    view: dict[str, Any]  # what the picture of the leak needs, from the first fold


def accuracy_of(train: Rows, holdout: Rows) -> float:
    return np.mean(LogisticRegression().fit(*train).predict(holdout.data) == holdout.target)


def auc_of(train: Rows, holdout: Rows, model: Any = None) -> float:
    model = LogisticRegression() if model is None else model
    return float(auc(holdout.target, model.fit(*train).predict_proba(holdout.data)[:, 1]))


def parts(table: Rows, splits: Iterable[Split]) -> list[tuple[Rows, Rows]]:
    return [(table.part(train), table.part(holdout)) for train, holdout in splits]


def accuracies(folds: Iterable[tuple[Rows, Rows]]) -> np.ndarray:
    return np.array([accuracy_of(*fold) for fold in folds])


def aucs(folds: Iterable[tuple[Rows, Rows]], model: Any = None) -> np.ndarray:
    return np.array([auc_of(*fold, model) for fold in folds])


def only(table: Rows, columns: np.ndarray | slice) -> Rows:
    return Rows(table.data[:, columns], table.target)


def selection(kept: int, seed: int) -> Iterator[Trial]:
    table, fresh = leaks.noise_problem(kept, seed)
    splits = list(StratifiedKFold().split(*table))
    folds = parts(table, splits)
    # A column's merit does not depend on its rivals, so it is measured once for every size.
    merits = np.array([f_classif(*rows)[0] for rows in (table, *(train for train, _ in folds))])
    links = np.array([r_regression(*rows) for rows in folds[0]])
    for columns in recipe.COLUMNS:
        wrong, *right = np.sort(merits[:, :columns].argsort(kind="stable")[:, -kept:])
        best = only(table, wrong)
        honest = accuracies(
            (only(train, own), only(holdout, own))
            for (train, holdout), own in zip(folds, right, strict=True)
        )
        view = {"links": links, "wrong": wrong, "right": right[0]}
        yield Trial(
            columns, accuracies(parts(best, splits)), honest, accuracy_of(best, fresh), view
        )


def patients(visit_noise: float, full_size: bool, seed: int) -> Iterator[Trial]:
    for visits in tracked(recipe.FOREST_VISITS if full_size else recipe.VISITS):
        yield patients_at(visits, visit_noise, full_size, seed)


def patients_at(visits: int, visit_noise: float, full_size: bool, seed: int) -> Trial:
    model = recipe.classifier(forest=full_size)
    table, patient, fresh = leaks.clinic_problem(visits, visit_noise, seed)
    wrong = list(SHUFFLED.split(table.data))
    right = list(GroupKFold(5).split(table.data, groups=patient))
    view = {"wrong": [patient[r] for r in wrong[0]], "right": [patient[r] for r in right[0]]}
    claimed, honest = (aucs(parts(table, splits), model) for splits in (wrong, right))
    return Trial(visits, claimed, honest, auc_of(table, fresh, model), view)


def encode(known: Rows, rows: Rows) -> Rows:
    """Each row's category as its average label in `known`; if unseen, the overall average."""
    size = max(known.data.max(), rows.data.max()) + 1
    counts = np.bincount(known.data[:, 0], minlength=size)
    sums = np.bincount(known.data[:, 0], known.target, minlength=size)
    averages = np.divide(sums, counts, out=np.full(size, known.target.mean()), where=counts > 0)
    return Rows(averages[rows.data], rows.target)


def cross_encode(train: Rows) -> Rows:
    """As `TargetEncoder.fit_transform` does it: no training row is coded with its own label."""
    coded = np.empty(train.data.shape)
    for others, own in SHUFFLED.split(train.data):
        coded[own] = encode(train.part(others), train.part(own)).data
    return Rows(coded, train.target)


def encoding(seed: int) -> Iterator[Trial]:
    for postcodes in recipe.POSTCODES:
        table, fresh = leaks.postcode_problem(postcodes, seed)
        splits, coded = list(StratifiedKFold().split(*table)), encode(table, table)
        wrong = parts(coded, splits)
        right = [(cross_encode(train), encode(train, held)) for train, held in parts(table, splits)]
        view = {"wrong": wrong[0][1], "right": right[0][1], "rows": len(table.target)}
        yield Trial(postcodes, aucs(wrong), aucs(right), auc_of(coded, encode(table, fresh)), view)


def oversampling(seed: int) -> Iterator[Trial]:
    table, fresh = leaks.fraud_problem(seed)
    model, splits = recipe.classifier(), list(STRATIFIED.split(*table))
    # Each row's number goes through the same copying, to show where its copies land.
    numbered = Rows(np.arange(len(table.target)), table.target)
    for copies in recipe.COPIES:
        copied = leaks.oversample(table, copies)
        wrong = list(STRATIFIED.split(*copied))
        right = [(leaks.oversample(train, copies), held) for train, held in parts(table, splits)]
        train, held = parts(numbered, splits[:1])[0]
        sides = {
            "wrong": parts(leaks.oversample(numbered, copies), wrong[:1])[0],
            "right": (leaks.oversample(train, copies), held),
        }
        view = {side: [rows.data[rows.target == 1] for rows in sides[side]] for side in sides}
        claimed, honest = aucs(parts(copied, wrong), model), aucs(right, model)
        yield Trial(copies, claimed, honest, auc_of(copied, fresh, model), view)


def hindsight(seed: int) -> Iterator[Trial]:
    # Only the survey column changes with the slider, so the right pipeline is scored once.
    known = only(leaks.churn_problem(0.0, seed)[0], slice(-1))
    splits = list(SHUFFLED.split(known.data))
    honest = accuracies(parts(known, splits))
    for surveyed in recipe.SURVEYED:
        table, fresh = leaks.churn_problem(surveyed, seed)
        claimed, view = accuracies(parts(table, splits)), {"old": table, "new": fresh}
        yield Trial(surveyed, claimed, honest, accuracy_of(table, fresh), view)


def stricter_splits(table: Rows) -> dict[str, np.ndarray]:
    """Fold scores when customers are split by shop (of 20), and in the order of the table."""
    shop = np.arange(len(table.target)) % 20
    return {
        "grouped": accuracies(parts(table, GroupKFold(5).split(table.data, groups=shop))),
        "forward": accuracies(parts(table, TimeSeriesSplit(5).split(table.data))),
    }


def scale(known: Rows, rows: Rows) -> Rows:
    return Rows((rows.data - known.data.mean(axis=0)) / known.data.std(axis=0), rows.target)


def scaling(seed: int) -> Iterator[Trial]:
    table, fresh = leaks.units_problem(seed)
    scaled = scale(table, table)
    truth = auc_of(scaled, scale(table, fresh))
    for k in recipe.FOLDS:
        splits = list(StratifiedKFold(k).split(*table))
        wrong = parts(scaled, splits)
        right = [(scale(train, train), scale(train, held)) for train, held in parts(table, splits)]
        view = {"wrong": wrong[0][1].data, "right": right[0][1].data}
        yield Trial(1 / k, aucs(wrong), aucs(right), truth, view)
