"""One overfitted model, and the single change that each lever makes to it."""

from typing import NamedTuple

from sklearn.ensemble import GradientBoostingClassifier

from overfitlab.science.datasets import Rows, wave
from overfitlab.science.noisy_data import noisy_table

LEVERS = {
    "no_fix": "No fix",
    "early_stop": "Stop early",
    "penalty": "Penalty",
    "more_data": "More data",
    "shallow": "Smaller trees",
    "slow": "Slow down",
}


class Problem(NamedTuple):
    pool: Rows  # every row that "more data" trains on; the others take the first few
    rows: int
    unseen: dict[str, Rows]
    rounds: tuple[int, ...]
    rate: float
    patience: int

    def train(self, lever: str) -> Rows:
        return self.pool if lever == "more_data" else self.pool.part(slice(self.rows))

    def model(self, lever: str, rounds: int) -> GradientBoostingClassifier:
        changes: dict[str, dict[str, float]] = {
            # The price of a leaf is one unit of the tree's total squared error.
            "penalty": {"ccp_alpha": 1 / self.rows},
            "shallow": {"max_depth": 2},
            "slow": {"learning_rate": self.rate / 5, "subsample": 0.5},
        }
        model = GradientBoostingClassifier(
            n_estimators=rounds, max_depth=4, learning_rate=self.rate, random_state=0
        )
        return model.set_params(**changes.get(lever, {}))

    def cost(self, lever: str, rounds: int) -> float:
        """Rows sorted while growing the trees: each level of each tree handles its rows once."""
        model = self.model(lever, rounds)
        return len(self.train(lever).target) * model.subsample * model.max_depth * rounds


def lever_problem(rows: int, noise: float, times: int, full_size: bool, seed: int) -> Problem:
    if full_size:
        # The published table has no rows to spare for a truth line.
        table = noisy_table(seed)
        unseen = {"validation": table.part(slice(7000, None))}
        rounds = (1, 2, 5, 10, 15, 25, 37, 50, 75, 100, 150, 200, 300, 500)
        return Problem(table.part(slice(7000)), 700, unseen, rounds, rate=0.1, patience=50)
    table = wave(12_000, noise, seed)
    unseen = {"validation": table.part(slice(4000, 6000)), "truth": table.part(slice(6000, None))}
    rounds = (1, 2, 3, 4, 6, 8, 10, 13, 16, 20, 25, 30, 40, 50)
    return Problem(table.part(slice(rows * times)), rows, unseen, rounds, rate=0.2, patience=10)
