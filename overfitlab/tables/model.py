"""What reading a file takes, and what it gives."""

from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

MAX_BYTES = 50_000_000
MAX_ROWS = 500_000
MAX_COLUMNS = 2_000
MAX_UNPACKED_BYTES = 250_000_000
MAX_CELLS = 25_000_000  # Text within the other limits can hold no more.

SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
TYPES = ("number", "category", "date", "text")


class TableError(ValueError):
    """Why a table cannot be used, in one line. `option` names the choice that would settle it."""

    def __init__(self, message: str, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option


@dataclass(frozen=True)
class Options:
    """How to read a file. None means: work it out."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header: int | None = None  # the line that names the columns; 0 if there is none
    decimal: str | None = None  # "point" or "comma"
    dates: str | None = None  # "day-first" or "month-first"
    types: tuple[tuple[str, str], ...] = ()  # (column, type)


class Finding(NamedTuple):
    kind: str
    columns: list[str]
    message: str


@dataclass
class Table:
    frame: pd.DataFrame  # indexed by line number in the file
    types: dict[str, str]
    findings: list[Finding]  # everything that was skipped, merged or taken as missing
    assumed: dict[str, str] = field(default_factory=dict)  # for each option, what was used
    sheets: list[str] = field(default_factory=list)


def quoted(text: object, most: int = 40) -> str:
    """A learner's text for a message: short, on one line, and with no control characters."""
    shown = "".join(letter if letter.isprintable() else " " for letter in str(text))
    return f'"{shown[:most]}…"' if len(shown) > most else f'"{shown}"'


def listed(texts: list[str], most: int = 5) -> str:
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(quoted, texts[:most])) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
