"""A forest on 30 columns (A) and logistic regression on two moons (B), up to 15,000 rows."""

from benchmarks.reference import Row, Table
from lessons.learning_curves.experiment import Settings, run


def learning_curves(seed: int) -> list[Row]:
    table = run(Settings(seed=seed, full_size=True)).table
    table["gap"] = table.training - table.holdout
    table["case"] = table.problem.map({"wide": "A", "moons": "B"})
    return table[["case", "rows", "training", "holdout", "gap"]].round(4).to_numpy().tolist()


TABLES = {
    "learning_curves": Table(
        columns=["case", "n", "train", "val", "gap"],
        published=[
            ["A", 200, 1.0, 0.697, 0.303],
            ["A", 500, 1.0, 0.796, 0.204],
            ["A", 1500, 1.0, 0.863, 0.137],
            ["A", 5000, 1.0, 0.91, 0.09],
            ["A", 15000, 1.0, 0.934, 0.066],
            ["B", 200, 0.867, 0.845, 0.022],
            ["B", 500, 0.857, 0.848, 0.009],
            ["B", 1500, 0.851, 0.85, 0.001],
            ["B", 5000, 0.851, 0.849, 0.002],
            ["B", 15000, 0.85, 0.849, 0.001],
        ],
        tolerance={"train": 0.002, "val": 0.005, "gap": 0.005},
        compute=learning_curves,
    )
}
