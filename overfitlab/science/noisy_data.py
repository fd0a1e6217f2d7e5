"""The noisy two-class table that the boosting lessons share."""

from sklearn.datasets import make_classification

from overfitlab.science.datasets import Rows


def noisy_table(seed: int, columns: int = 25, redrawn: float = 0.15) -> Rows:
    """10,000 rows with six useful columns. About half of the `redrawn` labels end up wrong."""
    data, target = make_classification(
        10_000, columns, n_informative=6, n_redundant=0, flip_y=redrawn, random_state=seed
    )
    return Rows(data, target)
