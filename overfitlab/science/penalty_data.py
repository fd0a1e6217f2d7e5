"""Three small problems on which a penalty can be seen at work."""

import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from overfitlab.science.datasets import Rows

FIRST_WEIGHT = 1.2


def two_columns(second_weight: float, correlation: float, seed: int) -> Rows:
    """Fifty rows of a number that is a weighted sum of two columns, plus noise."""
    rng = np.random.default_rng(seed)
    first, other, noise = rng.normal(size=(3, 50))
    data = np.c_[first, correlation * first + np.sqrt(1 - correlation**2) * other]
    return Rows(data, data @ (FIRST_WEIGHT, second_weight) + 0.6 * noise)


def quadratic_diabetes(rows: int, seed: int) -> dict[str, Rows]:
    """Ten measurements, their squares and their products: 65 columns. Rows come by their role."""
    data, target = load_diabetes(return_X_y=True)
    order = np.random.default_rng(seed).permutation(len(target))
    train, (validation, test) = order[:rows], np.array_split(order[rows:], 2)
    data = StandardScaler().fit(data[train]).transform(data)
    table = Rows(
        PolynomialFeatures(2, include_bias=False).fit_transform(data),
        (target - target[train].mean()) / target[train].std(),
    )
    roles = {"training": train, "validation": validation, "test": test}
    return {role: table.part(part) for role, part in roles.items()}


def two_clouds(distance: float, seed: int) -> dict[str, Rows]:
    """Two classes of equal size in slanted clouds, with their centres `distance` apart."""
    rng = np.random.default_rng(seed)
    parts = {}
    for role, rows in {"training": 40, "validation": 1000, "truth": 10_000}.items():
        target = np.arange(rows) % 2
        data = rng.normal(size=(rows, 2)) @ np.array([[0.8, 0.0], [0.6, 1.0]])
        data[:, 0] += distance * (target - 0.5)
        parts[role] = Rows(data, target)
    return parts
