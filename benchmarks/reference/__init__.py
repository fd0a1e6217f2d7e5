"""Published tables, recomputed with the lessons' own code. Each module here offers `TABLES`."""

import importlib
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Row = Sequence[Any]


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    published: Sequence[Row]
    tolerance: Mapping[str, float]  # A column with none must match exactly.
    compute: Callable[[int], Sequence[Row]]  # From the data's seed; the published one is 0.
    quick: bool = False  # Quick enough to be a test as well.

    def mismatches(self, rows: Sequence[Row]) -> list[str]:
        found = []
        for number, (row, expected) in enumerate(zip(rows, self.published, strict=True), start=1):
            for column, value, wanted in zip(self.columns, row, expected, strict=True):
                if column in self.tolerance:
                    agrees = abs(value - wanted) <= self.tolerance[column] + 1e-12
                else:
                    agrees = value == wanted
                if not agrees:
                    found.append(f"row {number}, {column}: {value}, published {wanted}")
        return found


def tables() -> dict[str, Table]:
    names = [found.name for found in pkgutil.iter_modules(__path__) if found.name != "__main__"]
    modules = [importlib.import_module(f"{__name__}.{name}") for name in names]
    return {name: table for module in modules for name, table in module.TABLES.items()}
