"""L1 against L2 on 200 columns, and L2 on five folds."""

from benchmarks.reference import Row, Table
from lessons.l1_l2.experiment import Settings, run
from lessons.l1_l2.side_experiments import l2_on_folds

L1_L2: list[Row] = [
    ["L2", 1e-05, 0.9, 0.648, 0.252, 200],
    ["L2", 0.001, 0.911, 0.647, 0.264, 200],
    ["L2", 0.01, 0.941, 0.644, 0.297, 200],
    ["L2", 0.1, 0.974, 0.637, 0.337, 200],
    ["L2", 1, 0.998, 0.628, 0.37, 200],
    ["L2", 10, 1.0, 0.623, 0.377, 200],
    ["L1", 0.01, 0.5, 0.5, 0.0, 0],
    ["L1", 0.1, 0.876, 0.728, 0.148, 54],
    ["L1", 1, 0.991, 0.646, 0.345, 167],
    ["L1", 10, 1.0, 0.632, 0.368, 179],
]
L2_CV: list[Row] = [
    [0.01, 0.764, 0.019],
    [0.1, 0.74, 0.018],
    [1, 0.734, 0.019],
    [10, 0.733, 0.019],
    [100, 0.733, 0.019],
]


def l1_l2(seed: int) -> list[Row]:
    sweeps = run(Settings(seed=seed, full_size=True)).sweeps
    rows: list[Row] = []
    for penalty, c, *_ in L1_L2:
        row = sweeps[penalty].table.set_index("C").loc[c]
        scores = (row.training, row.validation, row.training - row.validation)
        rows.append([penalty, c, *(round(float(score), 4) for score in scores), int(row.used)])
    return rows


def l2_cv(seed: int) -> list[Row]:
    return l2_on_folds(seed).round(4).to_numpy().tolist()


TABLES = {
    "l1_l2": Table(
        ["penalty", "C", "train_auc", "val_auc", "gap", "columns"],
        L1_L2,
        {"train_auc": 0.002, "val_auc": 0.002, "gap": 0.003, "columns": 2},
        l1_l2,
        quick=True,
    ),
    "l2_cv": Table(
        ["C", "auc_mean", "auc_sd"], L2_CV, {"auc_mean": 0.002, "auc_sd": 0.002}, l2_cv, quick=True
    ),
}
