"""Bias, variance and noise of polynomials fitted to a sine wave."""

from benchmarks.reference import Row, Table
from lessons.bias_variance.experiment import Settings, run


def compute(seed: int) -> list[Row]:
    rows: list[Row] = []
    for row in run(Settings(seed=seed, full_size=True)).table.to_dict("records"):
        # The published table is not corrected for the limited number of samples.
        variance = row["total"] - row["noise"] - row["raw_bias2"]
        errors = row["raw_bias2"], variance, row["noise"], row["total"], row["measured"]
        rows.append([row["degree"], *(round(error, 4) for error in errors)])
    return rows


TABLES = {
    "bias_variance": Table(
        columns=["degree", "bias2", "variance", "noise", "sum", "test_mse"],
        published=[
            [0, 0.495, 0.023, 0.09, 0.608, 0.607],
            [1, 0.204, 0.021, 0.09, 0.315, 0.314],
            [3, 0.005, 0.017, 0.09, 0.112, 0.113],
            [5, 0.0, 0.074, 0.09, 0.165, 0.164],
            [7, 0.004, 0.573, 0.09, 0.667, 0.669],
            [9, 0.022, 6.499, 0.09, 6.611, 6.607],
        ],
        tolerance={"bias2": 0.001, "variance": 0.001, "noise": 0, "sum": 0.001, "test_mse": 0.001},
        compute=compute,
        quick=True,
    )
}
