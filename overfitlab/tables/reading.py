"""From a file's bytes to a typed table, with everything that was assumed."""

import re
from typing import Any

import pandas as pd

from overfitlab.tables.columns import STYLES, Column
from overfitlab.tables.layout import find_table
from overfitlab.tables.model import (
    MAX_BYTES,
    MAX_COLUMNS,
    Finding,
    Options,
    Table,
    TableError,
    listed,
    quoted,
)
from overfitlab.tables.text_file import decode, guess_separator, text_lines
from overfitlab.tables.values import could_be_days, from_days, plain_numbers
from overfitlab.tables.workbook import open_sheet, sheet_lines


def read_table(content: bytes, options: Options) -> Table:
    if len(content) > MAX_BYTES:
        raise TableError(f"The file is over {MAX_BYTES // 10**6} MB, which is the limit.")
    if not content.strip():
        raise TableError("The file is empty.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise TableError("This is an old or password-locked workbook. Save it as .xlsx or CSV.")
    sheets: list[str] = []
    if content.startswith(b"PK\x03\x04"):
        sheet, sheets = open_sheet(content, options.sheet)
        lines, assumed = sheet_lines(sheet), {"sheet": sheet.name}
    else:
        text, encoding = decode(content, options.encoding)
        separator = options.separator or guess_separator(text)
        lines, assumed = text_lines(text, separator), {"encoding": encoding, "separator": separator}
    cells, header, notes = find_table(lines, options.header, assumed.get("separator") != "space")
    assumed["header"] = f"line {header}" if header else "none"
    if len(sheets) > 1 and not options.sheet:
        message = f"Of {len(sheets)} sheets, the largest was read: {quoted(assumed['sheet'])}."
        notes.insert(0, Finding("sheet", [], message))

    frame, types = typed(cells, options, assumed, notes)
    if not 2 <= len(types) <= MAX_COLUMNS:
        raise TableError(f"A table needs 2 to {MAX_COLUMNS:,} columns; this has {len(types):,}.")
    return Table(frame, types, notes, assumed, sheets)


def typed(
    cells: pd.DataFrame, options: Options, assumed: dict[str, str], notes: list[Finding]
) -> tuple[pd.DataFrame, dict[str, str]]:
    """Each column's values and type. What was assumed or changed is added to the arguments."""
    wanted = dict(options.types)
    plain = {
        name: plain_numbers(cells[name]) for name in cells if wanted.get(name) in (None, "date")
    }
    values: dict[str, Any] = {name: found for name, found in plain.items() if found is not None}
    types = dict.fromkeys(values, "number")
    pointed = any((numbers % 1 > 0).any() for numbers in values.values())
    for name in [name for name in values if name in wanted or could_be_days(values[name])]:
        if name in wanted or re.search(r"(\b|_)date(\b|_)", name.lower()):
            values[name], types[name] = from_days(values[name]), "date"
            message = "holds a spreadsheet's numbers for days, which are read as dates"
        else:
            message = "is read as numbers, but could be a spreadsheet's numbers for days"
        notes.append(Finding("day_numbers", [name], f"{quoted(name)} {message}."))
    columns = [Column(cells[name], wanted.get(name)) for name in cells if name not in values]
    if empty := [column.name for column in columns if not column.cells.any()]:
        notes.append(Finding("empty", empty, f"Empty columns were left out: {listed(empty)}."))

    # A column that could be read two ways follows the rest of the file, if that is of one mind.
    seen = {style for column in columns for style in column.evidence()}
    if pointed:
        seen.add("point")
    commas = any(c.type == "number" and c.cells.str.contains(",").any() for c in columns)
    if assumed.get("separator") in ("comma", "space") and not commas:
        seen.add("point")  # Points for thousands go with decimal commas, which these files lack.
    usual = {o: next(iter(own)) for o, two in STYLES.items() if len(own := seen & {*two}) == 1}
    assumed |= usual | {o: chosen for o in STYLES if (chosen := getattr(options, o))}

    for column in columns:
        if column.name not in empty:
            types[column.name] = column.type
            if column.readings:
                style = column.style(getattr(options, column.option), usual.get(column.option))
                values[column.name] = column.figures(style)
            else:
                values[column.name] = column.words()
            notes += column.notes
    order = [name for name in cells if name in types]
    return pd.DataFrame(values, cells.index, order), {name: types[name] for name in order}
