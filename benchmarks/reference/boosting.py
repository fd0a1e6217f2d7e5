"""Five hundred boosted trees on 700 noisy rows: accuracy holds while log loss climbs."""

from benchmarks.reference import Row, Table
from lessons.overconfidence.experiment import Settings, run

TREES = [10, 25, 50, 100, 200, 500]


def compute(seed: int) -> list[Row]:
    table = run(Settings(full_size=True, seed=seed)).table.set_index("trees")
    table["gap"] = table.training_accuracy - table.validation_accuracy
    scores = table[["training_accuracy", "validation_accuracy", "gap", "validation"]].round(4)
    return [[trees, *scores.loc[trees].tolist()] for trees in TREES]


TABLES = {
    "boosting": Table(
        columns=["trees", "train_acc", "val_acc", "gap", "val_log_loss"],
        published=[
            [10, 0.873, 0.774, 0.099, 0.521],
            [25, 0.913, 0.787, 0.126, 0.478],
            [50, 0.961, 0.785, 0.176, 0.476],
            [100, 0.999, 0.783, 0.216, 0.488],
            [200, 1.0, 0.781, 0.219, 0.528],
            [500, 1.0, 0.788, 0.212, 0.717],
        ],
        tolerance={"train_acc": 0.005, "val_acc": 0.005, "gap": 0.005, "val_log_loss": 0.01},
        compute=compute,
    )
}
