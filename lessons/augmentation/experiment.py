"""Add altered copies of the training digits, one kind at a time, and score each model."""

from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np
import pandas as pd

from lessons.augmentation.recipe import flexible_model, linear_model
from overfitlab.result import BaseResult
from overfitlab.science.augmenting import FLIPS, SHIFTS, augment, placed_digits
from overfitlab.science.datasets import Rows
from overfitlab.science.digits import verdict
from overfitlab.science.support_vectors import prefix_predictions
from overfitlab.settings import BaseSettings, setting

HEADLINE = {"shifts_helps", "flips_hurts", "linear_hurts"}


class Settings(BaseSettings):
    STEPS: ClassVar[str] = "case"

    case: Literal["shifts", "flips", "linear"] = setting(
        "shifts",
        "Step",
        choices={
            "shifts": "1. Shift them",
            "flips": "2. Flip them",
            "linear": "3. Another model",
        },
    )
    rows: int = setting(
        100, "Original digits", stops=(20, 50, 100, 200), help="The rest are test rows."
    )
    centred: bool = setting(False, "Leave the digits centred", only_if={"case": ("shifts",)})
    off_centre: bool = setting(False, "Put the digits off centre", only_if={"case": ("linear",)})

    @property
    def scattered(self) -> bool:
        return {"shifts": not self.centred, "flips": False, "linear": self.off_centre}[self.case]


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    settings: Settings
    changes: list[str]
    train: Rows  # the originals, then each set of copies
    test: Rows
    by_digit: np.ndarray  # test accuracy by [copies, digit]
    weights: list[np.ndarray]  # for logistic regression, each model's [digit, pixel]
    verdicts: list[str]  # for each number of copies, how it compares with none


def linear_fits(
    train: Rows, sizes: list[int], others: np.ndarray
) -> tuple[list[np.ndarray], list[tuple[np.ndarray, np.ndarray]]]:
    """For each size, the weights fitted to that many rows, and answers for those and `others`."""
    # Centring the pixels changes only the intercepts, and the solver needs far fewer steps.
    centre = train.data.mean(axis=0)
    data, others = train.data - centre, others - centre
    model = linear_model().set_params(warm_start=True)
    weights, answers = [], []
    for size in sizes:
        model.fit(data[:size], train.target[:size])
        weights.append(model.coef_.copy())
        answers.append((model.predict(data[:size]), model.predict(others)))
    return weights, answers


def run(settings: Settings) -> Result:
    originals, test = placed_digits(settings.rows, settings.scattered, settings.seed)
    changes = list(FLIPS if settings.case == "flips" else SHIFTS)
    train = augment(originals, changes)
    sizes = [settings.rows * (copies + 1) for copies in range(len(changes) + 1)]
    if settings.case == "linear":
        weights, answers = linear_fits(train, sizes, test.data)
    else:
        weights, answers = [], list(prefix_predictions(flexible_model(), train, sizes, test.data))

    right = np.array([on_test == test.target for _, on_test in answers])
    table = pd.DataFrame(
        {
            "copies": range(len(sizes)),
            "training": [np.mean(own == train.target[: len(own)]) for own, _ in answers],
            "test": right.mean(axis=1),
            "baseline": np.mean(test.target == np.bincount(originals.target).argmax()),
        }
    )
    by_digit = np.array([right[:, test.target == digit].mean(axis=1) for digit in range(10)]).T
    verdicts = [verdict(row, right[0]) for row in right]
    worst = int((by_digit[-1] - by_digit[0]).argmin())

    notes = ["off_centre" if settings.scattered else "centred", "source"]
    if verdicts[-1] == "hurts":
        notes.insert(0, "worst_digit")
    if table.test.iloc[-1] > table.training.iloc[-1]:
        notes.insert(-1, "negative_gap")
    facts = {
        "placed": "up to a pixel off centre" if settings.scattered else "neatly centred",
        "test_rows": len(test.target),
        "all_rows": sizes[-1],
        "all_copies": len(changes),
        "baseline": table.baseline[0],
        "worst": worst,
    }
    for name, row in {"plain": 0, "full": len(changes)}.items():
        facts[f"{name}_training"] = table.training[row]
        facts[f"{name}_test"] = table.test[row]
        facts[f"{name}_worst"] = by_digit[row, worst]
    return Result(
        table=table,
        finding=f"{settings.case}_{verdicts[-1]}",
        answer=verdicts[-1],
        notes=tuple(notes),
        facts=facts,
        settings=settings,
        changes=changes,
        train=train,
        test=test,
        by_digit=by_digit,
        weights=weights,
        verdicts=verdicts,
    )
