"""The rows, the model and the numbers of trees at which it is scored."""

from overfitlab.science.boosting import Booster, boosted_trees
from overfitlab.science.datasets import Rows
from overfitlab.science.noisy_data import noisy_table

SIZES = (1, 2, 3, 5, 7, *range(10, 50, 5), *range(50, 100, 10), 100, 125, 150, *range(200, 501, 50))


def splits(rows: int, noise: float, full_size: bool, seed: int) -> dict[str, Rows]:
    table = noisy_table(seed) if full_size else noisy_table(seed, columns=12, redrawn=noise)
    return {
        "training": table.part(slice(700 if full_size else rows)),
        "validation": table.part(slice(7000 if full_size else 9000, None)),
        "truth": table.part(slice(2000, 7000)),
    }


def model_of(trees: int, depth: int, full_size: bool) -> Booster:
    return boosted_trees(trees, depth=4 if full_size else depth, exact=full_size)
