"""Columns picked before the split, and one patient on both sides of it."""

from benchmarks.reference import Row, Table
from lessons.leakage.experiment import Settings, run
from lessons.leakage.sweeps import patients_at


def leak(seed: int) -> list[Row]:
    last = run(Settings(leak="selection", seed=seed)).table.iloc[-1]
    return [["leaky", round(float(last.claimed), 4)], ["honest", round(float(last.honest), 4)]]


def groups(seed: int) -> list[Row]:
    trial = patients_at(visits=8, visit_noise=0.4, full_size=True, seed=seed)
    return [
        [split, round(float(folds.mean()), 4), round(float(folds.std()), 4)]
        for split, folds in (("shuffled", trial.claimed), ("grouped", trial.honest))
    ]


TABLES = {
    "leak": Table(
        ["variant", "accuracy"],
        [["leaky", 0.685], ["honest", 0.503]],
        {"accuracy": 0.003},
        leak,
        quick=True,
    ),
    "groups": Table(
        ["split", "auc_mean", "auc_sd"],
        [["shuffled", 0.947, 0.016], ["grouped", 0.735, 0.044]],
        {"auc_mean": 0.005, "auc_sd": 0.005},
        groups,
    ),
}
