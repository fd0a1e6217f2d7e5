"""Forests of depth 6 and 10 on the same 600 rows, under eight shuffles of the folds."""

from benchmarks.reference import Row, Table
from lessons.cv_lottery.experiment import Settings, run


def cv_seeds(seed: int) -> list[Row]:
    table = run(Settings(seed=seed, full_size=True)).table
    return [
        [fold_seed, round(shallow, 4), round(deep, 4), 6 if shallow > deep else 10]
        for fold_seed, (shallow, deep) in enumerate(table[["shallow", "deep"]].to_numpy().tolist())
    ]


TABLES = {
    "cv_seeds": Table(
        columns=["fold_seed", "auc_depth_6", "auc_depth_10", "winning_depth"],
        published=[
            [0, 0.9218, 0.9194, 6],
            [1, 0.9238, 0.922, 6],
            [2, 0.9242, 0.925, 10],
            [3, 0.9251, 0.9219, 6],
            [4, 0.9271, 0.9279, 10],
            [5, 0.9251, 0.9235, 6],
            [6, 0.9267, 0.926, 6],
            [7, 0.9242, 0.9253, 10],
        ],
        tolerance={"auc_depth_6": 0.001, "auc_depth_10": 0.001},
        compute=cv_seeds,
    )
}
