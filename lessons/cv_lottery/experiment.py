"""Cross-validate two depths of forest on one table, changing nothing but the shuffle."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from lessons.cv_lottery.recipe import DEPTHS, FULL_SIZE_TREES, TREES, by_shuffle
from overfitlab.result import BaseResult
from overfitlab.science.comparison import Interval, corrected_interval
from overfitlab.science.datasets import FRESH_ROWS
from overfitlab.science.lottery_data import lottery_problem
from overfitlab.science.metrics import auc
from overfitlab.science.progress import tracked
from overfitlab.science.quick_forest import QuickForest
from overfitlab.settings import BaseSettings, setting

HEADLINE = {"lottery"}
QUICK = {"full_size": (False,)}


class Settings(BaseSettings):
    pair: Literal["close", "far"] = setting(
        "close", "Depths", choices={"close": "6 against 10", "far": "1 against 10"}
    )
    rows: int = setting(200, "Rows", stops=(100, 200, 400, 800), only_if=QUICK)
    folds: int = setting(5, "Folds", stops=(3, 5, 10), only_if=QUICK)
    full_size: bool = setting(
        False, "Full size", help="600 rows and 200 trees. It takes about half a minute."
    )

    @property
    def slow(self) -> bool:
        return self.full_size or self.rows * self.folds > 4000


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    settings: Settings
    splits: list[tuple[np.ndarray, np.ndarray]]  # training and validation rows, round by round
    scores: pd.DataFrame  # one row for each round
    winners: np.ndarray  # for each shuffle: 1 for the shallow forest, -1 for the deep, 0 for a tie
    corrected: Interval
    naive: Interval  # as if the rounds shared no rows
    truth: float | None  # the difference on fresh rows


def signed(difference: float) -> str:
    return f"{difference:+z.3f}".replace("-", "−").replace("+0.000", "0.000")


def run(settings: Settings) -> Result:
    sample, splitters, fresh = lottery_problem(**settings.model_dump(exclude={"pair"}))
    trees = FULL_SIZE_TREES if settings.full_size else TREES
    splits = [split for splitter in splitters for split in splitter.split(*sample)]
    folds = len(splits) // len(splitters)
    rounds = []
    for number, (train, validation) in enumerate(tracked(splits)):
        scored_on = {"": sample.part(validation)} | ({"_truth": fresh[number]} if fresh else {})
        found: dict[str, Any] = {"shuffle": number // folds + 1}
        for name, depth in DEPTHS[settings.pair].items():
            forest = QuickForest(trees, depth).fit(*sample.part(train))
            for suffix, (data, target) in scored_on.items():
                found[name + suffix] = auc(target, forest.predict_proba(data)[:, 1])
        rounds.append(found)

    scores = pd.DataFrame(rounds)
    table = by_shuffle(scores)
    winners = np.sign(table.difference.round(12)).to_numpy(dtype=int)
    corrected = Interval(*table[["mean_so_far", "margin"]].iloc[-1])
    naive = corrected_interval((scores.shallow - scores.deep).to_numpy(), holdout_ratio=0)
    truth = (scores.shallow_truth - scores.deep_truth).mean() if fresh else None

    changes = len(set(winners)) > 1
    notes = ["fooled"] if naive.clear and not corrected.clear else []
    if truth is None:
        notes.append("full_size")
    else:
        notes.append("covered" if corrected.low <= truth <= corrected.high else "missed")
    if (winners == 0).any():
        notes.append("tie")
    shape = {"rows": len(sample.target), "folds": folds, "rounds": len(splits), "trees": trees}
    return Result(
        table=table,
        finding="clear" if corrected.clear else "lottery" if changes else "streak",
        answer="changes" if changes else "shallow" if winners[0] > 0 else "deep",
        notes=tuple(notes),
        facts=facts(scores, winners, corrected, DEPTHS[settings.pair])
        | shape
        | {"naive_margin": f"{naive.margin:.3f}"}
        | ({} if truth is None else {"truth": signed(truth)}),
        settings=settings,
        splits=splits,
        scores=scores,
        winners=winners,
        corrected=corrected,
        naive=naive,
        truth=truth,
    )


def facts(
    scores: pd.DataFrame, winners: np.ndarray, interval: Interval, depths: dict[str, int]
) -> dict[str, Any]:
    means = {f"{column}_auc": f"{scores[column].mean():.3f}" for column in scores.columns[1:]}
    return {
        **depths,
        **means,
        "shuffles": len(winners),
        "shallow_wins": int((winners > 0).sum()),
        "deep_wins": int((winners < 0).sum()),
        "leader": depths["shallow" if interval.mean > 0 else "deep"],
        "difference": signed(interval.mean),
        "margin": f"{interval.margin:.3f}",
        "low": signed(interval.low),
        "high": signed(interval.high),
        "unpaired_spread": f"{np.hypot(scores.shallow.std(), scores.deep.std()):.3f}",
        "paired_spread": f"{(scores.shallow - scores.deep).std():.3f}",
        "fresh_rows": FRESH_ROWS,
    }
