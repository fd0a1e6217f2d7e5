"""Runs the course on one problem. Every step is computed when it is first asked for."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from overfitlab.science.learning import doublings
from overfitlab.science.progress import tracked
from overfitlab.science.stopping import stop_early
from overfitlab.tables.families import Family, families
from overfitlab.tables.model import TableError
from overfitlab.tables.problem import Fold, Problem
from overfitlab.tables.splitting import Structure, folds

PATIENCE = 4  # looks without an improvement; a look is every fifth round
SCORED_TRAINING_ROWS = 2000


@dataclass(frozen=True)
class Sweep:
    values: np.ndarray
    training: np.ndarray
    row_scores: np.ndarray  # [value, row], each row scored in the fold that held it out

    @property
    def validation(self) -> np.ndarray:
        return self.row_scores.mean(axis=1)


class Study:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.families = families(len(problem.work), problem.classes)
        self.sweeps: dict[str, Sweep] = {}

    def make_folds(
        self,
        structure: Structure,
        seed: int = 0,
        names: list[str] | None = None,
        peek: bool = False,
    ) -> list[Fold]:
        work, rng = self.problem.work, np.random.default_rng([self.problem.answers.seed, seed])
        splits = folds(structure.part(work), rng, shift=0.025 * seed * (-1) ** seed)
        if len(splits) < 2:
            raise TableError(
                "This split gives fewer than two folds. Check the group and time columns."
            )
        return [self.problem.fold((work[train], work[held]), names, peek) for train, held in splits]

    @cached_property
    def folds(self) -> list[Fold]:
        return self.make_folds(self.problem.structure)

    @cached_property
    def baseline(self) -> np.ndarray:
        return np.concatenate([self.problem.no_skill(fold) for fold in self.folds])

    def cross_validate(self, family: Family, values: np.ndarray, parts: list[Fold]) -> Sweep:
        training, held_out = [], []
        for train, held, _ in tracked(parts):
            seen = train.part(slice(None, None, 1 + len(train.target) // SCORED_TRAINING_ROWS))
            data = np.vstack([seen.data, held.data])
            if np.ptp(train.target):
                outputs = family.fit(train, values, self.problem.classes)(data)
            else:  # With one value to learn from, every model says the same.
                outputs = np.full((len(values), len(data)), train.target[0])
            own, others = np.split(outputs, [len(seen.target)], axis=1)
            training.append(self.problem.row_scores(seen.target, own).mean(axis=1))
            held_out.append(self.problem.row_scores(held.target, others))
        return Sweep(values, np.mean(training, axis=0), np.hstack(held_out))

    def sweep(self, key: str) -> Sweep:
        if key not in self.sweeps:
            family = self.families[key]
            self.sweeps[key] = self.cross_validate(family, family.values, self.folds)
        return self.sweeps[key]

    def chosen(self, key: str) -> int:
        """The best setting of a family; for boosting, the one that early stopping keeps."""
        scores = self.sweep(key).validation
        if key == "boosting":
            start = min(
                4, len(scores) - 1
            )  # The first looks are one round apart, so wait them out.
            return start + stop_early(-scores[start:], PATIENCE).kept - 1
        return int(scores.argmax())

    @cached_property
    def best(self) -> tuple[str, int]:
        key = max(self.families, key=lambda key: self.sweep(key).validation[self.chosen(key)])
        return key, self.chosen(key)

    def score_best(self, parts: list[Fold]) -> Sweep:
        family = self.families[self.best[0]]
        return self.cross_validate(family, family.values[[self.best[1]]], parts)

    @cached_property
    def learning_curve(self) -> Sweep:
        """The best model on a half, a quarter and an eighth of each fold's training rows."""
        rng, sweep = np.random.default_rng(self.problem.answers.seed), self.sweep(self.best[0])
        orders = [self.problem.structure.part(fold.split[0]).order(rng) for fold in self.folds]
        most = round(np.mean([len(order) for order in orders]))
        sizes = doublings(most, 4)[-4:] if most >= 8 else np.array([most // 2, most])
        points = [
            self.score_best(
                [
                    fold._replace(train=fold.train.part(order[: max(len(order) * size // most, 2)]))
                    for fold, order in zip(self.folds, orders, strict=True)
                ]
            )
            for size in sizes[:-1]
        ]
        training = [*(point.training[0] for point in points), sweep.training[self.best[1]]]
        held_out = [*(point.row_scores[0] for point in points), sweep.row_scores[self.best[1]]]
        return Sweep(sizes, np.array(training), np.array(held_out))

    @cached_property
    def other_seeds(self) -> list[float]:
        """The best model's score when the folds are drawn in other ways."""
        drawn = (self.make_folds(self.problem.structure, seed) for seed in (1, 2))
        return [float(self.score_best(parts).validation[0]) for parts in drawn]

    @cached_property
    def careless(self) -> dict[str, float]:
        """What a hurried analyst would report: shuffled rows, prepared before they are split."""
        problem, structure, scores = self.problem, self.problem.structure, {}
        shortcuts = {"shuffled": problem.inputs, "careless": list(problem.columns)}
        if (structure.units is None and structure.moments is None) or len(
            problem.inputs
        ) == problem.columns.shape[1]:
            del shortcuts["shuffled"]  # It would be one of the other two scores again.
        # Flexible models gain most from a leak, so the analyst tries those afresh.
        suspect = problem.answers.group or problem.answers.time or problem.answers.left_out
        tried = [self.families[key] for key in ["tree", "boosting"][: 2 if suspect else 1]]
        for name, columns in shortcuts.items():
            parts = self.make_folds(structure.careless(), names=columns, peek=True)
            sweeps = [self.cross_validate(family, family.values, parts) for family in tried]
            scores[name] = float(max(s.validation.max() for s in [*sweeps, self.score_best(parts)]))
        return scores

    @cached_property
    def test(self) -> dict[str, float]:
        """Opens the sealed rows: the best model, fitted on all the rest."""
        fold = self.problem.fold((self.problem.work, self.problem.test))
        rows = self.score_best([fold]).row_scores[0]
        margin = 2 * clustered_error(rows, self.problem.structure.clusters()[self.problem.test])
        baseline = self.problem.no_skill(fold).mean()
        return {"score": float(rows.mean()), "margin": margin, "baseline": float(baseline)}

    def error(self, row_scores: np.ndarray) -> float:
        held = np.concatenate([fold.split[1] for fold in self.folds])
        return clustered_error(row_scores, self.problem.structure.clusters()[held])

    def frame(self, sweep: Sweep, setting: str) -> pd.DataFrame:
        columns = {"training": sweep.training, "validation": sweep.validation}
        return pd.DataFrame({setting: sweep.values, **columns, "baseline": self.baseline.mean()})

    def tables(self) -> dict[str, pd.DataFrame]:
        found = {key: self.frame(self.sweep(key), f.setting) for key, f in self.families.items()}
        return found | {"learning": self.frame(self.learning_curve, "rows")}

    def scores(self) -> dict[str, float]:
        sweep, at = self.sweep(self.best[0]), self.best[1]
        seeds = [sweep.validation[at], *self.other_seeds]
        scores = {
            "baseline": self.baseline.mean(),
            "training": sweep.training[at],
            "honest": sweep.validation[at],
            "margin": 2 * self.error(sweep.row_scores[at]),
            "lowest_seed": min(seeds),
            "highest_seed": max(seeds),
        }
        return {name: float(score) for name, score in scores.items()} | self.careless


def clustered_error(row_scores: np.ndarray, clusters: np.ndarray) -> float:
    """The standard error of a mean, where rows of one cluster share their luck."""
    totals = np.bincount(
        np.unique(clusters, return_inverse=True)[1], row_scores - row_scores.mean()
    )
    if len(totals) < 2:
        totals = row_scores - row_scores.mean()
    return float(np.sqrt((totals**2).sum() * len(totals) / (len(totals) - 1)) / len(row_scores))
