"""Score a wrong and a right pipeline at every size of one leak, and say whether they differ."""

import inspect
from bisect import bisect_right
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from sklearn import config_context

from lessons.leakage import sweeps
from lessons.leakage.recipe import score_table
from lessons.leakage.sweeps import Trial
from overfitlab.result import BaseResult
from overfitlab.science.leaks import NEW_ROWS
from overfitlab.science.metrics import standard_error
from overfitlab.settings import BaseSettings, setting

# That scaling first changes next to nothing is a result too, and only that step can report it.
HEADLINE = {"inflated", "negligible"}
SMALLEST_CLEAR_LIFT = 0.05
NEGLIGIBLE = 0.01
SIZES = {
    "selection": "columns",
    "patients": "visits",
    "encoding": "postcodes",
    "oversampling": "copies",
    "hindsight": "surveyed",
    "scaling": "held_out",
}


class Settings(BaseSettings):
    STEPS = "leak"

    leak: Literal["selection", "patients", "encoding", "oversampling", "hindsight", "scaling"] = (
        setting(
            "selection",
            "Leak",
            choices={
                "selection": "1. Picking columns",
                "patients": "2. Same patient",
                "encoding": "3. Target encoding",
                "oversampling": "4. Oversampling",
                "hindsight": "5. Hindsight",
                "scaling": "6. Scaling",
            },
        )
    )
    kept: int = setting(20, "Columns kept", stops=(2, 5, 10, 20), only_if={"leak": ("selection",)})
    visit_noise: float = setting(
        0.4,
        "Change between visits",
        stops=(0.1, 0.2, 0.4, 0.7, 1.0, 2.0),
        help="At 1, a patient's numbers vary as much between visits as between patients.",
        only_if={"leak": ("patients",)},
    )
    full_size: bool = setting(
        False,
        "Full size",
        help="A forest of 200 trees in place of nearest neighbours. It takes a while.",
        only_if={"leak": ("patients",)},
    )

    @property
    def metric(self) -> str:
        return "accuracy" if self.leak in ("selection", "hindsight") else "AUC"

    def score_text(self, score: float) -> str:
        return f"{score:.3f}" if self.metric == "AUC" else f"{score:.1%}"


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    settings: Settings
    trials: list[Trial]


def inflated(claimed: np.ndarray, honest: np.ndarray) -> bool:
    """Whether the claim is clearly higher. The folds often differ, so they are not paired."""
    luck = np.hypot(standard_error(claimed), standard_error(honest))
    return bool(claimed.mean() - honest.mean() > max(SMALLEST_CLEAR_LIFT, 2 * luck))


def run(settings: Settings) -> Result:
    sweep = getattr(sweeps, settings.leak)
    arguments = {name: getattr(settings, name) for name in inspect.signature(sweep).parameters}
    # On tables this small, checking the input costs a good part of each fit.
    with config_context(assume_finite=True, skip_parameter_validation=True):
        trials: list[Trial] = list(sweep(**arguments))
    rows = [(t.size, t.claimed.mean(), t.honest.mean(), t.truth) for t in trials]
    table = score_table(SIZES[settings.leak], rows)

    last = trials[-1]
    lifts = (table.claimed - table.honest).to_numpy()
    finding = "inflated" if inflated(last.claimed, last.honest) else "no_difference"
    if settings.leak == "scaling" and np.abs(lifts).max() < NEGLIGIBLE:
        finding = "negligible"
    scores = {"claimed": last.claimed.mean(), "honest": last.honest.mean(), "truth": last.truth}
    if settings.leak == "hindsight":
        splitters = {"shuffled": last.claimed} | sweeps.stricter_splits(last.view["old"])
        scores |= {name: folds.mean() for name, folds in splitters.items()}
        caught = (name for name, folds in splitters.items() if not inflated(folds, last.honest))
        answer = next(caught, "none")
    elif settings.leak == "selection":
        answer = ("chance", "better", "high")[bisect_right((0.55, 0.8), scores["claimed"])]
    else:
        answer = ("tiny", "small", "large", "huge")[bisect_right((0.01, 0.1, 0.25), lifts[-1])]

    facts: dict[str, Any] = {name: settings.score_text(score) for name, score in scores.items()}
    facts |= {
        "score": settings.metric,
        "baseline": settings.score_text(0.5),
        "least": trials[0].size,
        "most": last.size,
        "widest": f"{np.abs(lifts).max():.4f}",
        "fresh_rows": NEW_ROWS,
        "model": "A forest" if settings.full_size else "A vote of the 10 most similar rows",
    }
    return Result(
        table=table,
        finding=finding,
        answer=answer,
        notes=("mechanism", "truth"),
        facts=facts,
        settings=settings,
        trials=trials,
    )
