"""Add columns until the fit is perfect, then search for the ones worth keeping."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from overfitlab.result import BaseResult
from overfitlab.science.datasets import Rows
from overfitlab.science.extra_columns import (
    REAL_COLUMNS,
    TEST_ROWS,
    TRUTH_ROWS,
    padded_problem,
    search_problem,
)
from overfitlab.science.linear import LinearPath
from overfitlab.science.metrics import clearly_above, row_r2
from overfitlab.science.selection import Search, growing_fits, stepwise
from overfitlab.settings import BaseSettings, setting

HEADLINE = {"collapses", "helps"}
CLEAR_CHANGE = 0.02
ADDING, SEARCHING = {"part": ("add",)}, {"part": ("forward", "backward")}


class Settings(BaseSettings):
    STEPS = "part"

    part: Literal["add", "forward", "backward"] = setting(
        "add",
        "Step",
        choices={
            "add": "1. Add columns",
            "forward": "2. Forward selection",
            "backward": "3. Backward elimination",
        },
    )
    extra: Literal["junk", "squares", "ratios"] = setting(
        "junk",
        "Columns to add",
        choices={"junk": "Junk", "squares": "Squares and products", "ratios": "Ratios"},
        only_if=ADDING,
    )
    rows: int = setting(40, "Training rows", bounds=(15, 45), step=5, only_if=ADDING)
    junk: int = setting(22, "Junk columns", bounds=(2, 26), step=4, only_if=SEARCHING)
    validation_rows: int = setting(
        50, "Validation rows", stops=(15, 30, 50, 100, 300, 1000), only_if=SEARCHING
    )
    signal: float = setting(
        0.8,
        "Strength of the pattern",
        bounds=(0.0, 0.9),
        step=0.1,
        help="The R² that the true weights would score. At 0 the target is pure noise.",
    )


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    settings: Settings
    parts: dict[str, Rows]
    fits: LinearPath  # model k has k columns
    real: np.ndarray
    search: Search | None = None


def r2_text(score: float) -> str:
    return f"{score:z,.{2 if score > -100 else 0}f}".replace("-", "−")


def row_scores(fits: LinearPath, parts: dict[str, Rows]) -> dict[str, np.ndarray]:
    return {name: row_r2(rows.target, fits.scores(rows.data)) for name, rows in parts.items()}


def score_facts(table: pd.DataFrame, **places: int) -> dict[str, Any]:
    return {"test_rows": TEST_ROWS, "fresh_rows": TRUTH_ROWS} | {
        f"{place}_{column}": r2_text(table[column][row])
        for place, row in places.items()
        for column in table.select_dtypes("float")
    }


def run(settings: Settings) -> Result:
    return add_columns(settings) if settings.part == "add" else choose_columns(settings)


def add_columns(settings: Settings) -> Result:
    train, holdout, fresh = padded_problem(
        settings.rows, settings.extra, settings.signal, settings.seed
    )
    parts = {"training": train, "holdout": holdout, "truth": fresh}
    columns = np.arange(train.data.shape[1])
    fits = growing_fits(train, columns)
    by_row = row_scores(fits, parts)
    no_skill, real_only, full = by_row["holdout"][[0, REAL_COLUMNS, -1]]
    table = pd.DataFrame({name: s[REAL_COLUMNS:].mean(axis=1) for name, s in by_row.items()})
    table = table.assign(baseline=no_skill.mean()).reset_index(names="added")

    finding = "holds"
    if clearly_above(real_only, full, CLEAR_CHANGE):
        finding = "collapses" if clearly_above(no_skill, full, CLEAR_CHANGE) else "falls"
    last = len(table) - 1
    return Result(
        table=table,
        finding=finding,
        answer=finding,
        notes=("junk" if settings.extra == "junk" else "derived", "truth"),
        facts=score_facts(table, first=0, full=last) | {"most_added": last},
        settings=settings,
        parts=parts,
        fits=fits,
        real=columns < REAL_COLUMNS,
    )


def choose_columns(settings: Settings) -> Result:
    parts, real = search_problem(
        settings.junk, settings.validation_rows, settings.signal, settings.seed
    )
    forward = settings.part == "forward"
    search = stepwise(parts["training"], parts["validation"], forward)
    fits = growing_fits(parts["training"], search.order)
    by_row = row_scores(fits, parts)
    table = pd.DataFrame(
        {"columns": np.arange(len(real) + 1), "real": np.r_[0, real[search.order].cumsum()]}
        | {name: scores.mean(axis=1) for name, scores in by_row.items()}
    ).assign(baseline=by_row["test"][0].mean())

    best = int(table.validation.argmax())
    no_skill, chosen, full = by_row["test"][[0, best, -1]]
    finding = "helps" if clearly_above(chosen, full, CLEAR_CHANGE) else "no_difference"
    if clearly_above(full, chosen, CLEAR_CHANGE):
        finding = "hurts"
    kept_real = int(table.real[best])
    kept_junk = best - kept_real
    # Each search is asked about its own kind of wrong move: junk let in, or real columns let go.
    mistakes = kept_junk if forward else REAL_COLUMNS - kept_real
    flatters = table.validation[best] - table.truth[best] > CLEAR_CHANGE
    notes = ["kept" if settings.signal else "no_pattern", "flatters" if flatters else "fair"]
    if not clearly_above(chosen, no_skill, CLEAR_CHANGE):
        notes.append("no_skill")
    return Result(
        table=table,
        finding=finding,
        answer="none" if mistakes == 0 else "little" if mistakes <= 2 else "more",
        notes=(*notes, "peeking"),
        facts=score_facts(table, best=best, full=len(real))
        | {"best": best, "total": len(real), "kept_real": kept_real, "kept_junk": kept_junk}
        | {"tried": int(np.isfinite(search.trials).sum())},
        settings=settings,
        parts=parts,
        fits=fits,
        real=real,
        search=search,
    )
