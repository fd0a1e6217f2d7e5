"""Rows of cells from a text file."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import chardet

from overfitlab.tables.model import MAX_BYTES, SEPARATORS, TableError, quoted

Line = tuple[int, list[str]]  # its number in the file, and its cells


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    encoding = (
        encoding
        or chardet.detect(
            content,
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            prefer_superset=True,
            max_bytes=MAX_BYTES,
        )["encoding"]
    )
    if encoding is None:
        raise TableError("This is neither text nor an .xlsx workbook. Save it as CSV.", "encoding")
    try:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    except (LookupError, ValueError):
        raise TableError(f"The file cannot be read as {quoted(encoding)}.", "encoding") from None


def text_lines(text: str, separator: str) -> Iterator[Line]:
    lines: Iterator[str] = io.StringIO(text, newline=None)
    if separator == "space":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(lines, delimiter=SEPARATORS[separator], skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        message = f"Line {number:,} has a stray or unclosed quotation mark, or an enormous cell."
        raise TableError(message, "separator") from None


def guess_separator(text: str) -> str:
    """The separator that gives the most lines the same number of cells."""
    agreeing, first = {}, {}
    for separator in SEPARATORS:
        widths = []
        with suppress(TableError):
            for _, cells in islice(text_lines(text[:1_000_000], separator), 200):
                widths += [len(cells)] if cells else []
        for width, count in Counter(width for width in widths if width > 1).most_common(1):
            agreeing[separator], first[separator] = count, widths.index(width)
    if not agreeing:
        raise TableError("No columns were found. A table needs at least two.", "separator")
    # Spaces also occur in ordinary text, so they win only where nothing else comes near.
    scores = {name: count / (3 if name == "space" else 1) for name, count in agreeing.items()}
    near = [name for name, score in scores.items() if score >= 0.7 * max(scores.values())]
    # Decimal commas divide the rows evenly too, but not the header above them.
    return min(near, key=first.__getitem__)
