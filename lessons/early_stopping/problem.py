"""The rows that the lesson learns from, stops on and reports on."""

from sklearn.datasets import make_classification

from overfitlab.science.boosting import Booster, boosted_trees
from overfitlab.science.columns import wide_table
from overfitlab.science.datasets import FRESH_ROWS, Rows

PATIENCES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200)


def splits(validation_rows: int, full_size: bool, seed: int) -> dict[str, Rows]:
    if full_size:
        # The published table has no rows to spare for a test, and cannot be extended.
        table = wide_table(seed)
        return {"training": table.part(slice(400)), "validation": table.part(slice(400, None))}
    data, target = make_classification(
        3400 + FRESH_ROWS, 8, n_informative=5, n_redundant=0, flip_y=0.3, random_state=seed
    )
    # Room is left for the most validation rows, so that their number changes nothing else.
    parts = {
        "training": slice(400),
        "validation": slice(400, 400 + validation_rows),
        "test": slice(1400, 3400),
        "truth": slice(3400, None),
    }
    return {name: Rows(data[part], target[part]) for name, part in parts.items()}


def most_rounds(full_size: bool) -> int:
    return 200 if full_size else 300


def model_of(rounds: int, rate: float, full_size: bool) -> Booster:
    return boosted_trees(rounds, depth=3, rate=0.1 if full_size else rate, exact=full_size)
