"""Adding and choosing columns in plain scikit-learn: one fit for each set of columns."""

import pandas as pd
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression

from overfitlab.science.datasets import Rows
from overfitlab.science.extra_columns import REAL_COLUMNS, padded_problem, search_problem


def scores(columns: list[int], train: Rows, parts: dict[str, Rows]) -> dict[str, float]:
    """Fit these columns of the training rows, and give R squared on each part."""
    # The default `tol` ignores columns that are almost mixtures of others. We want them all.
    model = LinearRegression(tol=1e-14) if columns else DummyRegressor()
    model.fit(train.data[:, columns], train.target)
    return {name: model.score(rows.data[:, columns], rows.target) for name, rows in parts.items()}


def add(rows: int, extra: str, signal: float, seed: int) -> pd.DataFrame:
    train, holdout, fresh = padded_problem(rows, extra, signal, seed)
    parts = {"training": train, "holdout": holdout, "truth": fresh}
    table = [
        {"added": size - REAL_COLUMNS, **scores(list(range(size)), train, parts)}
        for size in range(REAL_COLUMNS, rows)
    ]
    return pd.DataFrame(table).assign(baseline=scores([], train, parts)["holdout"])


def best_of(candidates: list[list[int]], parts: dict[str, Rows]) -> list[int]:
    """The choice sees the validation rows, and never the test rows."""
    train, judge = parts["training"], {"validation": parts["validation"]}
    return max(candidates, key=lambda columns: scores(columns, train, judge)["validation"])


def report(sets: list[list[int]], parts: dict[str, Rows], real: list[bool]) -> pd.DataFrame:
    table = pd.DataFrame(
        {"columns": len(kept), "real": sum(real[column] for column in kept)}
        | scores(kept, parts["training"], parts)
        for kept in sorted(sets, key=len)
    )
    return table.assign(baseline=table.test[0])


def forward(junk: int, validation_rows: int, signal: float, seed: int) -> pd.DataFrame:
    parts, real = search_problem(junk, validation_rows, signal, seed)
    sets: list[list[int]] = [[]]
    while unused := [column for column in range(len(real)) if column not in sets[-1]]:
        sets.append(best_of([[*sets[-1], column] for column in unused], parts))
    return report(sets, parts, real.tolist())


def backward(junk: int, validation_rows: int, signal: float, seed: int) -> pd.DataFrame:
    parts, real = search_problem(junk, validation_rows, signal, seed)
    sets = [list(range(len(real)))]
    while kept := sets[-1]:
        sets.append(best_of([[c for c in kept if c != dropped] for dropped in kept], parts))
    return report(sets, parts, real.tolist())
