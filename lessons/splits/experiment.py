"""Cross-validate one table with every splitter, and judge the one that the learner picked."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from lessons.splits.scoring import combine, predict, score
from overfitlab.result import BaseResult
from overfitlab.science.metrics import standard_error
from overfitlab.science.structured import SPLITTERS, Structured, deal, structured_table
from overfitlab.settings import BaseSettings, setting

HEADLINE = {"truth_better"}
SMALLEST_CLEAR_ACCURACY = 0.05
SMALLEST_CLEAR_ERROR_SHARE = 0.15
# Real data has no truth, so the splitter that suits it and the usual mistake are compared.
SUITED_AND_USUAL = {
    "iris": ("stratified", "plain"),
    "gapminder": ("group", "shuffled"),
    "stocks": ("forward", "shuffled"),
}
TASKS = {
    "rare": "Of 200 machine parts, 8 are faulty. We want to spot faults in new parts.",
    "sorted": "A file lists 240 beans, sorted by variety. We want the variety of new beans.",
    "patients": "Sixty patients made six visits each. We want to diagnose new patients.",
    "time": "We have 600 days of five sensors, and want a factory's output in the next 100.",
    "iris": "A file lists 150 irises, sorted by species. We want the species of new flowers.",
    "gapminder": "We have 142 countries at 12 dates, and want the continent of an unseen country.",
    "stocks": "We have 105 weeks of share prices, and want Microsoft's from five others, later on.",
}


class Settings(BaseSettings):
    data: Literal["rare", "sorted", "patients", "time", "iris", "gapminder", "stocks"] = setting(
        "time",
        "Data (the last three are real)",
        choices={
            "rare": "Rare",
            "sorted": "Sorted",
            "patients": "Patients",
            "time": "Time",
            "iris": "Iris",
            "gapminder": "Gapminder",
            "stocks": "Stocks",
        },
    )
    splitter: Literal["plain", "shuffled", "stratified", "group", "forward"] = setting(
        "shuffled", "Splitter", choices={name: name.capitalize() for name in SPLITTERS}
    )
    folds: int = setting(5, "Folds", bounds=(3, 8), step=1)

    @property
    def metric(self) -> str:
        special = {"rare": "balanced accuracy", "time": "RMSE", "stocks": "RMSE"}
        return special.get(self.data, "accuracy")

    def score_text(self, value: float) -> str:
        return f"{value:.2f}" if self.metric == "RMSE" else f"{value:.1%}"


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    settings: Settings
    problem: Structured
    rounds: list[tuple[np.ndarray, np.ndarray]]  # of the chosen splitter
    meetings: pd.DataFrame
    scores: dict[str, np.ndarray]  # every splitter's score in each round


def meetings(problem: Structured, train: np.ndarray, held: np.ndarray) -> dict[str, float]:
    """How one round's validation rows stand to its training rows. Each is 0 if it cannot arise."""
    target, group, time = problem.table.target, problem.group, problem.time
    found = dict.fromkeys(("unseen_class", "absent_class", "shared_group", "later_rows"), 0.0)
    if not problem.regression:
        found["unseen_class"] = np.isin(target[held], target[train], invert=True).mean()
        found["absent_class"] = len(np.setdiff1d(target, target[held]))
    if group is not None:
        found["shared_group"] = np.isin(group[held], group[train]).mean()
    if time is not None:
        found["later_rows"] = (time[held] < time[train].max()).mean()
    return found


def compare(own: np.ndarray, other: np.ndarray, metric: str) -> str:
    """Whether the rounds' mean score looks better than the truth (one number) or other rounds."""
    luck = np.linalg.norm([standard_error(scores) for scores in (own, other) if len(scores) > 1])
    lead, least = own.mean() - other.mean(), SMALLEST_CLEAR_ACCURACY
    if metric == "RMSE":
        lead, least = -lead, SMALLEST_CLEAR_ERROR_SHARE * other.mean()
    if abs(lead) <= max(least, 2 * float(luck)):
        return "unclear"
    return "better" if lead > 0 else "worse"


def run(settings: Settings) -> Result:
    problem, metric = structured_table(settings.data, settings.seed), settings.metric
    rows, fresh = problem.table, problem.fresh
    dealt = {name: deal(problem, name, settings.folds, settings.seed) for name in SPLITTERS}

    def round_score(train: np.ndarray, held: np.ndarray) -> float:
        return score(metric, rows.target[held], predict(rows.part(train), rows.data[held]))

    scores = {name: np.array([round_score(*split) for split in dealt[name]]) for name in dealt}
    table = pd.DataFrame(
        [(name, i + 1, value) for name in scores for i, value in enumerate(scores[name])],
        columns=["splitter", "round", "validation"],
    )
    if fresh is None:
        suited, usual = SUITED_AND_USUAL[settings.data]
        rival = usual if settings.splitter == suited else suited
        yardstick, other = f"{rival} folds", scores[rival]
    else:
        truth = score(metric, fresh.target, predict(rows, fresh.data))
        table["truth"], yardstick, other = truth, "the truth", np.array([truth])
    table["baseline"] = score(metric, (fresh or rows).target, combine(rows.target))

    own, rounds = scores[settings.splitter], dealt[settings.splitter]
    met = pd.DataFrame([meetings(problem, *split) for split in rounds])
    answer = compare(own, other, metric)
    values = {"estimate": own.mean(), "other": other.mean(), "baseline": table.baseline[0]}
    values |= {"lowest": own.min(), "highest": own.max()}
    facts: dict[str, Any] = {name: settings.score_text(value) for name, value in values.items()}
    facts |= {
        "task": TASKS[settings.data],
        "score": metric,
        "meaning": "RMSE, the typical size of an error" if metric == "RMSE" else metric,
        "yardstick": yardstick,
        "least": f"{SMALLEST_CLEAR_ERROR_SHARE:.0%}"
        if metric == "RMSE"
        else f"{100 * SMALLEST_CLEAR_ACCURACY:.0f} points",
        "unseen_rounds": int((met.unseen_class > 0).sum()),
        "absent_rounds": int((met.absent_class > 0).sum()),
        "shared_group": f"{met.shared_group.mean():.1%}",
        "later_rows": f"{met.later_rows.mean():.1%}",
        "first_training": len(rounds[0][0]),
        "rows": len(rows.target),
    }
    arose = [name for name in met.columns if met[name].any()]
    return Result(
        table=table,
        finding=f"{'real' if fresh is None else 'truth'}_{answer}",
        answer=answer,
        notes=(*arose, *splitter_notes(problem, settings.splitter), settings.data),
        facts=facts,
        settings=settings,
        problem=problem,
        rounds=rounds,
        meetings=met,
        scores=scores,
    )


def splitter_notes(problem: Structured, splitter: str) -> list[str]:
    """What the splitter costs, and what it does when the table lacks the thing it goes by."""
    holds = {
        "no_classes": splitter == "stratified" and problem.regression,
        "no_groups": splitter == "group" and problem.group is None,
        "no_dates": splitter == "forward" and problem.time is None,
        "short_past": splitter == "forward",
    }
    return [note for note, true in holds.items() if true]
