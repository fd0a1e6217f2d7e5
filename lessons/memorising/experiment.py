"""Fill a lookup table row by row, then set three decision trees beside it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from lessons.memorising.recipe import table_sizes
from overfitlab.result import BaseResult
from overfitlab.science.churn import BILLS, DAYS, STAYS, customers
from overfitlab.science.datasets import FRESH_ROWS, Rows
from overfitlab.science.diagnosis import SMALLEST_CLEAR_CHANGE
from overfitlab.science.metrics import clearly_above
from overfitlab.science.trees import GrownTree
from overfitlab.settings import BaseSettings, setting

HEADLINE = {"never_found"}
HARDLY_ANY = 0.02  # The share of holdout rows found in the table.
SMALL_TREES = (2, 8)  # Leaves.


class Settings(BaseSettings):
    rows: int = setting(
        400, "Training rows", stops=(100, 200, 400, 800), help="As many again are kept back."
    )
    noise: float = setting(0.15, "Share who break the pattern", bounds=(0.0, 0.3), step=0.05)
    rounded: bool = setting(
        False, "Round the records", help="To the nearest 200 days and the nearest £10."
    )


class Lookups(NamedTuple):
    """What the table does with some rows, as [table size, row]."""

    found: np.ndarray
    predicted: np.ndarray
    right: np.ndarray


@dataclass(frozen=True)
class Trees:
    """Two small trees and a fully grown one."""

    grown: GrownTree
    scores: pd.DataFrame  # leaves, training, holdout, truth and diagnosis of each
    beats_table: bool  # the fully grown one, clearly, on the holdout rows


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    train: Rows
    holdout: Rows
    on_train: Lookups
    on_holdout: Lookups
    trees: Trees | None


def look_up(train: Rows, rows: Rows, sizes: np.ndarray) -> Lookups:
    """The table only grows, so one search of the full table answers for every size."""
    places: dict[tuple[float, ...], int] = {}
    for index, row in enumerate(train.data.tolist()):
        places.setdefault(tuple(row), index)
    missing = len(train.target)
    place = np.array([places.get(tuple(row), missing) for row in rows.data.tolist()])
    found = place < sizes[:, None]
    predicted = np.where(found, np.append(train.target, STAYS)[place], STAYS)
    return Lookups(found, predicted, predicted == rows.target)


def on_unit_square(rows: Rows) -> Rows:
    """A change of units, which makes no difference to a tree and suits the maps."""
    low, high = np.transpose([DAYS, BILLS])
    return Rows((rows.data - low) / (high - low), rows.target)


def diagnose(right: np.ndarray) -> list[str]:
    """Judge each model against the best, from `right[model, holdout row]`, simplest first."""
    best = int(right.mean(axis=1).argmax())
    diagnoses = ["underfit"] * best + ["about_right"] + ["overfit"] * (len(right) - best - 1)
    return [
        name
        if i == best or clearly_above(right[best], right[i], SMALLEST_CLEAR_CHANGE)
        else "close"
        for i, name in enumerate(diagnoses)
    ]


def grow_trees(parts: tuple[Rows, Rows, Rows], table_right: np.ndarray) -> Trees:
    scaled = dict(zip(("training", "holdout", "truth"), map(on_unit_square, parts), strict=True))
    tree = GrownTree(scaled["training"])
    sizes = np.minimum([*SMALL_TREES, tree.leaves], tree.leaves)
    right = {name: tree.predict(part.data, sizes) == part.target for name, part in scaled.items()}
    scores = pd.DataFrame({name: marks.mean(axis=1) for name, marks in right.items()})
    return Trees(
        tree,
        scores.assign(leaves=sizes, diagnosis=diagnose(right["holdout"])),
        clearly_above(right["holdout"][-1], table_right, SMALLEST_CLEAR_CHANGE),
    )


def verdict(on_holdout: Lookups) -> tuple[str, str]:
    """The finding and the prediction's answer: the full table against the empty one."""
    empty, full = on_holdout.right[[0, -1]]
    if clearly_above(full, empty, SMALLEST_CLEAR_CHANGE):
        return "helps", "perfect" if full.all() else "rises"
    if clearly_above(empty, full, SMALLEST_CLEAR_CHANGE):
        return "hurts", "falls"
    return "never_found" if on_holdout.found[-1].mean() <= HARDLY_ANY else "unclear", "level"


def run(settings: Settings) -> Result:
    train, holdout, fresh = parts = customers(**settings.model_dump())
    sizes = table_sizes(settings.rows)
    on_train, on_holdout, on_fresh = (look_up(train, part, sizes) for part in parts)
    table = pd.DataFrame(
        {
            "stored": sizes,
            "training": on_train.right.mean(axis=1),
            "holdout": on_holdout.right.mean(axis=1),
            "truth": on_fresh.right.mean(axis=1),
            "baseline": np.mean(holdout.target == STAYS),
        }
    )
    last = table.iloc[-1]
    facts = {name: f"{last[name]:.1%}" for name in table.columns[1:]} | {
        "all_rows": settings.rows,
        "found": int(on_holdout.found[-1].sum()),
        "gap": f"{100 * (last.training - last.holdout):z.1f}",
        "fresh_rows": FRESH_ROWS,
    }
    # Rounded rows repeat with different answers, so a tree could not memorise them either.
    trees = None if settings.rounded else grow_trees((train, holdout, fresh), on_holdout.right[-1])
    if trees:
        full = trees.scores.iloc[-1]
        facts |= {f"tree_{name}": f"{full[name]:.1%}" for name in ("training", "holdout")}
    finding, answer = verdict(on_holdout)
    return Result(
        table=table,
        finding=finding,
        answer=answer,
        notes=("gap", "rounded") if settings.rounded else ("gap",),
        facts=facts,
        train=train,
        holdout=holdout,
        on_train=on_train,
        on_holdout=on_holdout,
        trees=trees,
    )
