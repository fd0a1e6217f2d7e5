"""What every lesson's `run` returns."""

from dataclasses import dataclass
from typing import Any

import pandas as pd


@dataclass(frozen=True, kw_only=True)
class BaseResult:
    """One run's numbers, and which words are true of them. Shared by learners: never mutate."""

    table: pd.DataFrame  # the same table that the lesson's recipe returns
    finding: str  # the key in lesson.toml's [findings] that holds
    answer: str  # the option of the prediction that came true
    facts: dict[str, Any]  # fills the placeholders in lesson.toml
    notes: tuple[str, ...] = ()  # keys in [notes] that also hold


def table_text(table: pd.DataFrame, digits: int) -> str:
    """A lesson's table as `overfitlab run` and the exported script print it."""
    return table.to_string(index=False, float_format=f"{{:z.{digits}f}}".format)
