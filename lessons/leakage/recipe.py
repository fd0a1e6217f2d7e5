"""Six leaks in plain scikit-learn. The page shows the blocks headed "Wrong" and "Right".

In each, the truth is the wrong pipeline's model, fitted on the whole table, on fresh rows.
"""

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import get_scorer
from sklearn.model_selection import GroupKFold, KFold, StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, TargetEncoder

from overfitlab.science.leaks import (
    churn_problem,
    clinic_problem,
    fraud_problem,
    noise_problem,
    oversample,
    postcode_problem,
    units_problem,
)

COLUMNS = (20, 30, 50, 100, 200, 400, 800)
VISITS = (1, 2, 3, 4, 6, 8)
FOREST_VISITS = (1, 3, 8)
POSTCODES = (2, 5, 10, 30, 100, 300)
COPIES = (1, 2, 3, 4, 6, 9)
SURVEYED = (0.0, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9)
FOLDS = (10, 7, 5, 4, 3, 2)

SHUFFLED = KFold(5, shuffle=True, random_state=0)
STRATIFIED = StratifiedKFold(5, shuffle=True, random_state=0)
AUC = get_scorer("roc_auc")


def classifier(forest: bool = False) -> BaseEstimator:
    if forest:
        return RandomForestClassifier(n_estimators=200, random_state=0)
    return KNeighborsClassifier(n_neighbors=10, algorithm="brute")


def score_table(size: str, rows: list[tuple]) -> pd.DataFrame:
    """Guessing at random scores 0.5, in accuracy and in AUC."""
    return pd.DataFrame(rows, columns=[size, "claimed", "honest", "truth"]).assign(baseline=0.5)


def selection(kept: int, seed: int) -> pd.DataFrame:
    (every_column, target), fresh = noise_problem(kept, seed)
    model, rows = LogisticRegression(), []
    for columns in COLUMNS:
        data = every_column[:, :columns]

        # Wrong: the columns are chosen with every row's label.
        best = SelectKBest(k=kept).fit_transform(data, target)
        claimed = cross_val_score(model, best, target)

        # Right: a pipeline chooses again inside each fold.
        pipeline = make_pipeline(SelectKBest(k=kept), model)
        honest = cross_val_score(pipeline, data, target)

        truth = model.fit(best, target).score(*fresh)
        rows.append((columns, claimed.mean(), honest.mean(), truth))
    return score_table("columns", rows)


def patients(visit_noise: float, full_size: bool, seed: int) -> pd.DataFrame:
    model, rows = classifier(forest=full_size), []
    for visits in FOREST_VISITS if full_size else VISITS:
        table, patient, fresh = clinic_problem(visits, visit_noise, seed)

        # Wrong: visits are dealt into folds one by one.
        folds = KFold(5, shuffle=True, random_state=0).split(table.data)
        claimed = cross_val_score(model, *table, cv=folds, scoring=AUC)

        # Right: a patient's visits stay together.
        folds = GroupKFold(5).split(table.data, groups=patient)
        honest = cross_val_score(model, *table, cv=folds, scoring=AUC)

        rows.append((visits, claimed.mean(), honest.mean(), AUC(model.fit(*table), *fresh)))
    return score_table("visits", rows)


def encoding(seed: int) -> pd.DataFrame:
    model, rows = LogisticRegression(), []
    encoder = TargetEncoder(smooth=0.0, cv=SHUFFLED)  # With no smoothing, a plain average.
    for postcodes in POSTCODES:
        (data, target), fresh = postcode_problem(postcodes, seed)

        # Wrong: each row's average includes its own label.
        coded = encoder.fit(data, target).transform(data)
        claimed = cross_val_score(model, coded, target, scoring=AUC)

        # Right: the averages come from other, training rows.
        pipeline = make_pipeline(encoder, model)
        honest = cross_val_score(pipeline, data, target, scoring=AUC)

        truth = AUC(model.fit(coded, target), encoder.transform(fresh.data), fresh.target)
        rows.append((postcodes, claimed.mean(), honest.mean(), truth))
    return score_table("postcodes", rows)


def oversampling(seed: int) -> pd.DataFrame:
    table, fresh = fraud_problem(seed)
    model, rows = classifier(), []
    for copies in COPIES:
        # Wrong: copy the frauds, then split.
        copied, claimed = oversample(table, copies), []
        for train, holdout in STRATIFIED.split(*copied):
            model.fit(*copied.part(train))
            claimed.append(AUC(model, *copied.part(holdout)))

        # Right: split, then copy the training frauds only.
        honest = []
        for train, holdout in STRATIFIED.split(*table):
            model.fit(*oversample(table.part(train), copies))
            honest.append(AUC(model, *table.part(holdout)))

        rows.append((copies, np.mean(claimed), np.mean(honest), AUC(model.fit(*copied), *fresh)))
    return score_table("copies", rows)


def hindsight(seed: int) -> pd.DataFrame:
    model, rows = LogisticRegression(), []
    for surveyed in SURVEYED:
        (data, target), fresh = churn_problem(surveyed, seed)

        # Wrong: use every column in the old records.
        claimed = cross_val_score(model, data, target, cv=SHUFFLED)

        # Right: drop the last column, the exit survey.
        known = data[:, :-1]
        honest = cross_val_score(model, known, target, cv=SHUFFLED)

        truth = model.fit(data, target).score(*fresh)
        rows.append((surveyed, claimed.mean(), honest.mean(), truth))
    return score_table("surveyed", rows)


def scaling(seed: int) -> pd.DataFrame:
    (data, target), fresh = units_problem(seed)
    model, rows = LogisticRegression(), []
    truth = AUC(make_pipeline(StandardScaler(), model).fit(data, target), *fresh)
    for k in FOLDS:
        # Wrong: the means and spreads come from every row.
        scaled = StandardScaler().fit_transform(data)
        claimed = cross_val_score(model, scaled, target, cv=k, scoring=AUC)

        # Right: they come from each fold's training rows.
        pipeline = make_pipeline(StandardScaler(), model)
        honest = cross_val_score(pipeline, data, target, cv=k, scoring=AUC)

        rows.append((1 / k, claimed.mean(), honest.mean(), truth))
    return score_table("held_out", rows)
