"""Four fixes for one overfitted boosted model, by accuracy."""

from benchmarks.reference import Row, Table
from lessons.levers.experiment import Settings
from lessons.levers.problem import lever_problem

# Each published variant's lever and rounds.
VARIANTS = {
    "baseline": ("no_fix", 500),
    "early_stop": ("early_stop", 37),
    "depth_2": ("shallow", 500),
    "slow_subsampled": ("slow", 500),
    "more_data": ("more_data", 500),
}


def compute(seed: int) -> list[Row]:
    problem = lever_problem(**Settings(full_size=True, seed=seed).model_dump())
    rows: list[Row] = []
    for variant, (lever, rounds) in VARIANTS.items():
        model = problem.model(lever, rounds).fit(*problem.train(lever))
        train = model.score(*problem.train(lever))
        validation = model.score(*problem.unseen["validation"])
        scores = (train, validation, train - validation)
        rows.append([variant, *(round(float(score), 4) for score in scores)])
    return rows


TABLES = {
    "levers": Table(
        columns=["variant", "train", "val", "gap"],
        published=[
            ["baseline", 1.0, 0.788, 0.212],
            ["early_stop", 0.946, 0.786, 0.159],
            ["depth_2", 0.999, 0.765, 0.234],
            ["slow_subsampled", 1.0, 0.79, 0.21],
            ["more_data", 0.974, 0.842, 0.132],
        ],
        tolerance={"train": 0.005, "val": 0.005, "gap": 0.005},
        compute=compute,
    )
}
