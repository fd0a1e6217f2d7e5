"""Limit one tree in four ways, and let the validation rows choose how far to go."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from lessons.pruning import luck, sweeps
from lessons.pruning.recipe import grow, problem
from overfitlab.result import BaseResult
from overfitlab.science.datasets import FRESH_ROWS, Rows
from overfitlab.science.diagnosis import SMALLEST_CLEAR_CHANGE, find_peak
from overfitlab.science.metrics import clearly_above
from overfitlab.science.trees import FittedTree
from overfitlab.settings import BaseSettings, setting

HEADLINE = {"helps"}
METHODS = {
    "leaf_size": "1. Minimum leaf size",
    "significance": "2. Test each split",
    "reduced_error": "3. Cut on validation rows",
    "cost_complexity": "4. A price per leaf",
}


class Settings(BaseSettings):
    STEPS = "method"

    method: Literal["leaf_size", "significance", "reduced_error", "cost_complexity"] = setting(
        "leaf_size", "Method", choices=METHODS
    )
    rows: int = setting(
        400, "Training rows", stops=(100, 200, 400, 800), help="As many again validate."
    )
    noise: float = setting(
        0.15,
        "Share of labels flipped",
        bounds=(0.0, 0.5),
        step=0.05,
        help="At 0.5 the labels are pure noise.",
    )
    corrected: bool = setting(
        False,
        "Correct for the search",
        help="Multiply each p-value by the number of splits that were tried there.",
        only_if={"method": ("significance",)},
    )


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    settings: Settings
    parts: dict[str, Rows]
    full: FittedTree
    sweep: sweeps.Sweep
    chosen: int  # the simplest position with the best validation score
    luck: luck.Luck | None


def sweep_of(
    method: str, full: FittedTree, parts: dict[str, Rows], corrected: bool
) -> sweeps.Sweep:
    if method == "leaf_size":
        return sweeps.by_leaf_size(full, parts)
    if method == "significance":
        return sweeps.by_significance(full, parts, corrected)
    if method == "reduced_error":
        return sweeps.by_reduced_error(full, parts)
    return sweeps.by_cost_complexity(full)


def compare(limited: np.ndarray, full: np.ndarray) -> str:
    if clearly_above(limited, full, SMALLEST_CLEAR_CHANGE):
        return "helps"
    return "hurts" if clearly_above(full, limited, SMALLEST_CLEAR_CHANGE) else "no_difference"


def third(share: float) -> str:
    return "few" if share < 1 / 3 else "most" if share > 2 / 3 else "middling"


def run(settings: Settings) -> Result:
    parts = problem(settings.rows, settings.noise, settings.seed)
    full = FittedTree(grow(parts))
    sweep = sweep_of(settings.method, full, parts, settings.corrected)
    right = {name: sweep.right(part) for name, part in parts.items()}
    table = pd.DataFrame(
        {
            sweep.column: sweep.values,
            "leaves": [len(tree.leaves) for tree in sweep.trees],
            **{name: marks.mean(axis=1) for name, marks in right.items()},
            "baseline": np.mean(parts["validation"].target == full.predictions[0]),
        }
    )
    chosen = int(table.validation.argmax())
    # The validation rows made the choice, so only fresh rows can judge it.
    finding = compare(right["truth"][chosen], right["truth"][-1])
    found, answer, noise_search = facts(table, chosen), finding, None
    if settings.method == "leaf_size":
        answer = find_peak(right["validation"]).shape
    elif settings.method == "significance":
        noise_search = luck.search_noise(settings.seed)
        answer = third(noise_search.passed[-1] / luck.TABLES)
        found |= luck_facts(noise_search)
    elif settings.method == "reduced_error":
        answer = third(1 - table.leaves[chosen] / full.leaves)
    return Result(
        table=table,
        finding=finding,
        answer=answer,
        notes=("method",),
        facts=found,
        settings=settings,
        parts=parts,
        full=full,
        sweep=sweep,
        chosen=chosen,
        luck=noise_search,
    )


def facts(table: pd.DataFrame, chosen: int) -> dict[str, Any]:
    found: dict[str, Any] = {"fresh_rows": FRESH_ROWS}
    for place, row in {"first": 0, "chosen": chosen, "full": len(table) - 1}.items():
        found[f"{place}_value"] = table.iloc[:, 0].tolist()[row]
        leaves = table.leaves[row]
        found[f"{place}_size"] = f"{leaves} {'leaf' if leaves == 1 else 'leaves'}"
        found |= {f"{place}_{name}": f"{table[name][row]:.1%}" for name in table.columns[2:]}
    return found


def luck_facts(search: luck.Luck) -> dict[str, int]:
    return {
        "tables": luck.TABLES,
        "noise_rows": luck.ROWS,
        "noise_columns": luck.COLUMNS,
        "tried": int(luck.TRIED[-1]),
        "passed_one": int(search.passed[0]),
        "passed": int(search.passed[-1]),
        "passed_corrected": int(search.passed_corrected[-1]),
    }
