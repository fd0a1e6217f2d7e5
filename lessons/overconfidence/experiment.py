"""Boost once, and read the model's answers and its confidence at each number of trees."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import logit

from lessons.overconfidence.problem import SIZES, model_of, splits
from overfitlab.result import BaseResult
from overfitlab.science.boosting import fit_boosting, staged_logits
from overfitlab.science.calibration import Verdicts, verdicts
from overfitlab.science.datasets import Rows
from overfitlab.science.diagnosis import SMALLEST_CLEAR_CHANGE
from overfitlab.science.metrics import clearly_above
from overfitlab.settings import BaseSettings, setting

HEADLINE = {"hidden"}
SURE = 0.95  # A mistake made with at least this probability is a confident one.
ADJUSTABLE = {"full_size": (False,)}


class Settings(BaseSettings):
    rows: int = setting(700, "Training rows", stops=(200, 400, 700, 1200, 2000), only_if=ADJUSTABLE)
    noise: float = setting(
        0.15,
        "Share of labels redrawn",
        bounds=(0.0, 0.5),
        step=0.05,
        help="These labels are replaced by a coin flip, so about half of them change.",
        only_if=ADJUSTABLE,
    )
    depth: int = setting(
        4,
        "Depth of each tree",
        bounds=(1, 5),
        step=1,
        help="The most questions that a tree may ask about one row.",
        only_if=ADJUSTABLE,
    )
    full_size: bool = setting(
        False, "Full size", help="The reference setup: 25 columns and 3,000 validation rows."
    )


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    parts: dict[str, Rows]
    logits: dict[str, np.ndarray]  # each part's log-odds of class B, as [size, row]
    validation: Verdicts
    confident_mistakes: np.ndarray  # a mask of validation rows, as [size, row]


def run(settings: Settings) -> Result:
    parts = splits(settings.rows, settings.noise, settings.full_size, settings.seed)
    model = fit_boosting(model_of(SIZES[-1], settings.depth, settings.full_size), parts["training"])
    logits = {name: staged_logits(model, part.data, SIZES) for name, part in parts.items()}
    judged = {name: verdicts(parts[name].target, logits[name]) for name in parts}
    # No skill: give every row the training rows' share of class B.
    share = parts["training"].target.mean()
    judged["baseline"] = verdicts(parts["validation"].target, logit(share))

    table = pd.DataFrame({"trees": SIZES})
    for name, verdict in judged.items():
        table[f"{name}_accuracy"] = verdict.right.mean(axis=-1)
        table[name] = verdict.loss.mean(axis=-1)

    validation = judged["validation"]
    confident_mistakes = ~validation.right & (validation.confidence >= SURE)
    best = int(table.validation.argmin())
    finding, answer = read(validation, best)
    return Result(
        table=table,
        finding=finding,
        answer=answer,
        notes=("confidence", "truth"),
        facts=facts(table, validation, confident_mistakes, best)
        | {f"{name}_count": len(part.target) for name, part in parts.items()},
        parts=parts,
        logits=logits,
        validation=validation,
        confident_mistakes=confident_mistakes,
    )


def above(first: np.ndarray, second: np.ndarray) -> bool:
    return clearly_above(first, second, SMALLEST_CLEAR_CHANGE)


def read(validation: Verdicts, best: int) -> tuple[str, str]:
    """The finding and the prediction's answer, from the lowest loss to the last tree."""
    right, loss, _ = validation
    if not above(loss[-1], loss[best]):
        return "no_turn", "falls" if above(loss[SIZES.index(100)], loss[-1]) else "levels"
    if above(right[best], right[-1]):
        return "both_worse", "climbs"
    return "disagree" if above(right[-1], right[best]) else "hidden", "climbs"


def calibration(validation: Verdicts, position: int) -> str:
    """How average confidence compares with accuracy at one number of trees."""
    right, confidence = validation.right[position], validation.confidence[position]
    if above(confidence, right):
        return "too_sure"
    return "too_shy" if above(right, confidence) else "matched"


def facts(
    table: pd.DataFrame, validation: Verdicts, confident_mistakes: np.ndarray, best: int
) -> dict[str, Any]:
    found: dict[str, Any] = {"sure": SURE}
    for place, row in {"best": best, "last": -1}.items():
        found |= {f"{place}_{column}": table[column].iloc[row] for column in table}
        found[f"{place}_confidence"] = validation.confidence[row].mean()
        found[f"{place}_mistakes"] = int((~validation.right[row]).sum())
        found[f"{place}_sure_mistakes"] = int(confident_mistakes[row].sum())
    return found
