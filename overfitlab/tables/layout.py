"""Finds the table among a file's lines: under any title, and above any total."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, pairwise

import pandas as pd

from overfitlab.tables.model import (
    MAX_COLUMNS,
    MAX_ROWS,
    Finding,
    TableError,
    counted,
    quoted,
)
from overfitlab.tables.text_file import Line
from overfitlab.tables.values import DASHES, NO_NUMBER, tidy

FIGURE = re.compile(r"[-+−(]?[$€£]?\s?[.,]?\d[\d\s.,:/'’+\-eETZ]*(\s\w{1,3}|[%€)])?")
HAS_FIGURE = re.compile(r"(?<![\w^/])\d")
TOTAL = re.compile(
    r"(grand |sub-?)?(totals?|totale|sum|summe|gesamt|average|mean):?", re.IGNORECASE
)


def filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def skipped(line: Line, why: str) -> Finding:
    start = quoted(" ".join(filled(line[1])))
    return Finding("skipped", [], f"Line {line[0]:,} ({start}) was left out: {why}.")


class Head:
    """The first lines of a file, and which of their columns hold figures."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.body = [cells for _, cells in lines[len(lines) // 2 :]]
        self.width = Counter(len(cells) for _, cells in lines[::-1]).most_common(1)[0][0]
        self.columns = [[c[i].strip() for c in self.body if i < len(c)] for i in range(self.width)]
        self.used = sum(any(column) for column in self.columns)
        self.numeric = [i for i, column in enumerate(self.columns) if self.share(column) > 0.5]

    @staticmethod
    def share(cells: list[str]) -> float:
        """How many of these cells are figures, leaving blanks aside."""
        given = [cell for cell in cells if cell.casefold() not in NO_NUMBER]
        return sum(bool(FIGURE.fullmatch(cell)) for cell in given) / max(len(given), 1)

    def figures(self, cells: list[str]) -> list[str]:
        """What this line holds in the columns of figures, leaving blanks aside."""
        found = (cells[i].strip() for i in self.numeric if i < len(cells))
        return [cell for cell in found if cell.casefold() not in NO_NUMBER]

    def is_wide(self, cells: list[str]) -> bool:
        return len(filled(cells)) > self.used / 2 or (
            len(cells) == 2 and not cells[0] and self.used == 2
        )

    def counts_up(self, cells: list[str]) -> bool:
        """Columns can be named 0, 1, 2 or 2019, 2020."""
        figures = self.figures(cells)
        if len(figures) < 2 or not all(cell.isdecimal() and len(cell) < 5 for cell in figures):
            return False
        numbers = [int(cell) for cell in figures]
        years = numbers[0] >= 1900 and numbers[-1] <= 2100
        return {b - a for a, b in pairwise(numbers)} == {1} and (years or len(numbers) > 2)

    def find_header(self) -> tuple[int | None, int]:
        """The header's place among the lines, if there is one, and where the rows start."""
        wide = [(at, cells) for at, (_, cells) in enumerate(self.lines) if self.is_wide(cells)]
        if not wide:
            return 0, 1
        (top, first), *rest = wide
        if not self.numeric:
            # Among words, a header is the line whose cells are not seen again below.
            seen = [
                any(c[i : i + 1] == [cell] for _, c in rest) for i, cell in enumerate(first) if cell
            ]
            return (None, top) if sum(seen) > len(seen) / 2 else (top, top + 1)
        names = []
        for place, (at, cells) in enumerate(wide):
            if self.share(self.figures(cells)) <= 0.5:
                names += [(at, cells)] if self.figures(cells) else []
            elif (
                not names
                and self.counts_up(cells)
                and not any(self.counts_up(c) for _, c in wide[place + 1 :][:3])
            ):
                return at, at + 1
            else:
                break
        if not names:
            return None, top
        # Group names above the header repeat or leave gaps, and so do units below it.
        at, _ = max(names, key=lambda name: len(set(filled(name[1]))))
        return at, at + 1

    def is_units(self, cells: list[str]) -> bool:
        figures = self.figures(cells)
        if all(cell.strip() in DASHES or set(cell) <= set("-=: ") for cell in filled(cells)):
            return True
        return bool(figures) and not any(HAS_FIGURE.search(cell) for cell in figures)


def column_names(header: list[str], width: int) -> list[str]:
    names: dict[str, None] = {}
    for place, cell in enumerate(header + [""] * (width - len(header)), start=1):
        name = base = tidy(cell) or f"column {place}"
        copy = 1
        while name in names:
            copy += 1
            name = f"{base} ({copy})"
        names[name] = None
    return list(names)


def find_table(
    all_lines: Iterator[Line], header_line: int | None, aligned: bool
) -> tuple[pd.DataFrame, int, list[Finding]]:
    """The cells as text, the header's line number or 0, and what was left out.

    `aligned` says that an empty cell keeps its place, which it cannot between spaces.
    """
    lines = (line for line in all_lines if any(map(str.strip, line[1])))
    first = list(islice(lines, 1))
    if first and len(first[0][1]) > 2 * MAX_COLUMNS:
        raise TableError(f"The table has over {MAX_COLUMNS:,} columns, which is the limit.")
    first += islice(lines, 199)
    if len(first) < 2:
        raise TableError("The file has no rows of data.")
    head = Head(first)
    numbers = [number for number, _ in first]
    if header_line and header_line not in numbers:
        raise TableError(f"Line {header_line} is empty or too far down to be the header.", "header")
    at, start = head.find_header()
    if header_line is not None:
        at = numbers.index(header_line) if header_line else None
        start = (start if start and at == head.find_header()[0] else 0) if at is None else at + 1
    notes = [skipped(line, "it is above the table") for line in first[: start - (at is not None)]]
    header = [] if at is None else first[at][1]
    if at is None:
        notes.append(Finding("no_header", [], "There is no header, so the columns are numbered."))
    elif start < len(first) and head.is_units(first[start][1]):
        notes.append(skipped(first[start], "it holds units or dashes where the figures begin"))
        start += 1
    if len(header) == head.width - 1 and head.columns[-1].count("") < len(head.body):
        header = ["", *header]  # R leaves the row names out of the header.
    width = max(head.width, len(header))
    if width > MAX_COLUMNS + 100:
        raise TableError(f"The table has over {MAX_COLUMNS:,} columns, which is the limit.")
    rows = _rows(chain(first[start:], lines), header, width, aligned, notes)
    cells = _gather(rows, column_names(header, width))
    return _without_footer(cells, notes), 0 if at is None else numbers[at], notes


def _rows(
    lines: Iterator[Line], header: list[str], width: int, aligned: bool, notes: list[Finding]
) -> Iterator[Line]:
    """Each line at the table's width. A cell is never thrown away to make it fit."""
    short, repeats = [], []
    for count, (number, cells) in enumerate(lines, start=1):
        if count > MAX_ROWS:
            raise TableError(f"The table has over {MAX_ROWS:,} rows, which is the limit.")
        if cells == header:
            repeats.append(number)
            continue
        if len(cells) != width:
            if filled(cells[width:]) or (not aligned and len(cells) > 1):
                raise TableError(
                    f"Line {number:,} has {len(cells):,} cells, and the "
                    f"table has {width:,} columns. "
                    "A cell that holds the separator needs quotation marks.",
                    "separator",
                )
            short += [number] if 1 < len(cells) < width else []
            cells = (cells + [""] * width)[:width]
        yield number, cells
    if short:
        message = f"{counted(len(short), 'line')} ended early, the first being line {short[0]:,}."
        notes.append(Finding("short_rows", [], f"{message} The last cells count as missing."))
    if repeats:
        message = (
            f"The header recurs {counted(len(repeats), 'time')}, first on line {repeats[0]:,}."
        )
        notes.append(Finding("skipped", [], f"{message} Those lines were left out."))


def _gather(rows: Iterator[Line], names: list[str]) -> pd.DataFrame:
    """A piece at a time: Python's own strings take many times the memory of packed ones."""
    pieces = []
    while piece := list(islice(rows, max(1_000_000 // len(names), 1))):
        numbers, cells = zip(*piece, strict=True)
        pieces.append(pd.DataFrame(list(cells), list(numbers), names, dtype="str"))
    if not pieces:
        raise TableError("The file has no rows of data.")
    return pd.concat(pieces)


def _without_footer(cells: pd.DataFrame, notes: list[Finding]) -> pd.DataFrame:
    for _ in range(min(20, len(cells) - 1)):
        line = cells.index[-1], list(cells.iloc[-1])
        label, *others = filled(line[1])
        column = cells.iloc[:, line[1].index(label)]
        if (column == label).sum() > 1:
            break
        if TOTAL.fullmatch(label.strip()):
            notes.append(skipped(line, "it is a total"))
        elif (
            not others
            and column.name == cells.columns[0]
            and not FIGURE.fullmatch(label)
            and cells.shape[1] > 2
        ):
            notes.append(skipped(line, "it is a note below the table"))
        else:
            break
        cells = cells.iloc[:-1]
    return cells
