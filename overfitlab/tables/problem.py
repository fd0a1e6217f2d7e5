"""A table and its answers, turned into rows that a model can learn from."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.feature_selection import SelectKBest, r_regression
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from overfitlab.science.datasets import Rows
from overfitlab.science.metrics import row_r2
from overfitlab.science.ranking import row_auc
from overfitlab.tables.answers import Answers
from overfitlab.tables.model import Table, TableError, quoted
from overfitlab.tables.splitting import Split, Structure, sample_rows, seal

FEWEST_ROWS, MOST_ROWS, MOST_CELLS = 30, 6000, 1_000_000
MOST_CLASSES, MOST_CATEGORIES, MOST_INPUTS = 30, 20, 200


class Fold(NamedTuple):
    train: Rows
    held: Rows
    split: Split


@dataclass
class Problem:
    answers: Answers
    columns: pd.DataFrame  # every usable column as numbers; a category is its code
    categories: list[str]
    inputs: list[str]  # the columns that the answers allow
    target: np.ndarray
    classes: int  # 0 for a regression
    structure: Structure
    copies: bool  # whether the structure's units are sets of identical rows
    work: np.ndarray  # the rows outside the test set
    test: np.ndarray
    known_rows: int

    @property
    def metric(self) -> str:
        return {0: "R²", 2: "AUC"}.get(self.classes, "accuracy")

    def encoder(self, names: list[str]) -> Pipeline:
        """Everything that is learnt from the rows before a model sees them."""
        one_hot = OneHotEncoder(
            max_categories=MOST_CATEGORIES,
            min_frequency=0.005,
            handle_unknown="infrequent_if_exist",
            sparse_output=False,
        )
        filler = SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True)
        worded = np.isin(names, self.categories)
        parts = ColumnTransformer([("words", one_hot, worded), ("numbers", filler, ~worded)])
        return make_pipeline(parts, StandardScaler())

    def fold(self, split: Split, names: list[str] | None = None, peek: bool = False) -> Fold:
        """Prepared rows. The preparation learns from the training rows alone, unless we `peek`."""
        names = names or self.inputs
        raw, learnt = self.columns[names].to_numpy(), np.concatenate(split) if peek else split[0]
        encoder = self.encoder(names)
        inputs = encoder.fit_transform(raw[learnt])
        kept = np.ones(inputs.shape[1], dtype=bool)
        if len(kept) > MOST_INPUTS:
            kept = (
                SelectKBest(self.relevance, k=MOST_INPUTS)
                .fit(inputs, self.target[learnt])
                .get_support()
            )
        # Clipped, so that one wild cell in a held-out row cannot swamp a linear model's score.
        train, held = (
            Rows(encoder.transform(raw[rows])[:, kept].clip(-10, 10), self.target[rows])
            for rows in split
        )
        return Fold(train, held, split)

    def relevance(self, inputs: np.ndarray, target: np.ndarray) -> np.ndarray:
        wanted = [target == label for label in range(self.classes)] or [target]
        return np.max([np.abs(r_regression(inputs, one.astype(float))) for one in wanted], axis=0)

    def row_scores(self, target: np.ndarray, outputs: np.ndarray) -> np.ndarray:
        """Each row's share of the score. Outputs are amounts, chances of class 1, or classes."""
        if self.classes > 2:
            return (outputs == target).astype(float)
        if self.classes == 2:
            return row_auc(target, outputs) if np.ptp(target) else np.full(outputs.shape, 0.5)
        # One yardstick for every fold, so that a calm stretch of rows is not marked more harshly.
        return row_r2(target, outputs, np.var(self.target[self.work]))

    def no_skill(self, fold: Fold) -> np.ndarray:
        target = fold.train.target
        guess = np.bincount(target).argmax() if self.classes else target.mean()
        return self.row_scores(fold.held.target, np.full(len(fold.held.target), guess))


def as_column(values: pd.Series) -> pd.Series:
    if values.dtype.kind == "M":
        return (values - pd.Timestamp(0)) / pd.Timedelta(days=1)
    return values.clip(-1e30, 1e30) if values.dtype.kind == "f" else values.cat.codes.astype(float)


def pose(table: Table, answers: Answers) -> Problem:
    frame = table.frame.assign()
    for name, code in answers.codes:
        frame[name] = frame[name].mask(frame[name] == code)
    frame = frame.dropna(subset=[answers.target, *filter(None, [answers.time])])
    usable = [
        n
        for n, kind in table.types.items()
        if n != answers.target and kind != "text" and frame[n].nunique(dropna=False) > 1
    ]
    inputs = [name for name in usable if name not in (answers.group, *answers.left_out)]
    if len(frame) < FEWEST_ROWS:
        raise TableError(
            f"Only {len(frame)} rows can be used, and a fair score needs at least {FEWEST_ROWS}."
        )
    if not inputs:
        raise TableError(
            "Every column is left out, constant or free text, so there is nothing to learn from."
        )
    target, classes = encode_target(frame[answers.target], answers.task)
    structure, copies = find_structure(frame, answers, inputs, target)

    rng = np.random.default_rng(answers.seed)
    most = max(min(MOST_ROWS, MOST_CELLS // len(usable), 2 * MOST_ROWS // max(classes, 2)), 1000)
    rows = sample_rows(structure, most, rng)
    structure = structure.part(rows)
    work, test = seal(structure, rng)
    if len(work) < FEWEST_ROWS / 2 or len(test) < 2 or np.ptp(target[rows][work]) == 0:
        raise TableError(
            "This split leaves too little to learn from or to test on. "
            "Check the group and time columns."
        )
    columns = pd.DataFrame({name: as_column(frame[name].iloc[rows]) for name in usable})
    worded = [name for name in usable if table.types[name] == "category"]
    return Problem(
        answers,
        columns,
        worded,
        inputs,
        target[rows],
        classes,
        structure,
        copies,
        work,
        test,
        len(frame),
    )


def encode_target(values: pd.Series, task: str) -> tuple[np.ndarray, int]:
    if task == "regression":
        numbers = as_column(values).to_numpy()
        return (numbers - numbers.mean()) / (numbers.std() or 1), 0  # R² ignores the unit.
    codes, labels = pd.factorize(values, sort=True)
    if len(labels) > MOST_CLASSES:
        raise TableError(
            f"{quoted(values.name)} has {len(labels):,} classes, and the limit is {MOST_CLASSES}."
        )
    return codes, len(labels)


def find_structure(
    frame: pd.DataFrame, answers: Answers, inputs: list[str], target: np.ndarray
) -> tuple[Structure, bool]:
    strata = (
        target
        if answers.task == "classification"
        else (pd.Series(target).rank(pct=True) * 9.99).to_numpy(int)
    )
    moments = pd.factorize(frame[answers.time], sort=True)[0] if answers.time else None
    if answers.group:
        units = pd.factorize(frame[answers.group], use_na_sentinel=False)[0]
        if units.max() < 5:
            raise TableError(
                f"{quoted(answers.group)} has {units.max() + 1} groups. "
                "Five folds and a test set need six."
            )
        return Structure(strata, units, moments), False
    twins = pd.factorize(pd.util.hash_pandas_object(frame[inputs], index=False))[0]
    # Where most rows have a twin, the columns are just coarse, and new rows will have twins too.
    distinct = twins.max() + 1
    copies = (
        moments is None
        and distinct < len(twins)
        and (distinct > len(twins) / 2 or _agree(twins, target))
    )
    return Structure(strata, twins if copies else None, moments), copies


def _agree(twins: np.ndarray, target: np.ndarray) -> bool:
    """Many different rows, each of whose copies has the same target: a table pasted in again."""
    return twins.max() >= 50 and bool(pd.Series(target).groupby(twins).nunique().max() == 1)
