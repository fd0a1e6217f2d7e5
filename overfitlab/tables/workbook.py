"""Rows of cells from an Excel workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from overfitlab.tables.model import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    TableError,
    listed,
    quoted,
)
from overfitlab.tables.text_file import Line

FILLED_CELL = re.compile(rb"""[<:]c\s[^>]*?\br=["']([A-Za-z]+)(\d+)["'][^>]*(?<!/)>""")


def check_size(archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so one far-off cell could take all the memory."""
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 10**6
        raise TableError(f"This workbook unpacks to over {limit} MB. Save the sheet as CSV.")
    for member in archive.infolist():
        letters, rows = set(), 0
        for cell in FILLED_CELL.finditer(archive.read(member)):
            letters.add(cell[1].upper())
            rows = max(rows, int(cell[2][:9]))
        places = [sum((c - 64) * 26**i for i, c in enumerate(name[::-1])) for name in letters]
        columns = max(places, default=0)
        if rows > MAX_ROWS + 100 or columns > MAX_COLUMNS + 100 or rows * columns > MAX_CELLS:
            raise TableError(
                f"A sheet reaches row {rows:,} and column {columns:,}. The limits are "
                f"{MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells."
            )


def open_sheet(content: bytes, name: str | None) -> tuple[CalamineSheet, list[str]]:
    """The named sheet, or else the largest; and the names of them all."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        if "xl/workbook.xml" not in archive.namelist():
            raise TableError(
                "This is an archive, but not an .xlsx workbook. Unpack it or save as CSV."
            )
        check_size(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        if not names or name not in (None, *names):
            raise TableError(
                f"No sheet is called {quoted(name)}. There are: {listed(names)}.", "sheet"
            )
        wanted = [name] if name else names
        sheets = (book.get_sheet_by_name(one, load_merged_cells=False) for one in wanted)
        return max(sheets, key=lambda sheet: sheet.height * sheet.width), names
    except (zipfile.BadZipFile, zlib.error, CalamineError, EOFError, RuntimeError):
        raise TableError("This workbook is damaged or locked. Save it again, or as CSV.") from None


def cell_text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    text = repr(value).removesuffix(".0")
    # A real number must not pass for "1.234" typed as text, which could mean a thousand and more.
    return text + "0" if text[-4:-3] == "." else text


def sheet_lines(sheet: CalamineSheet) -> Iterator[Line]:
    for number, row in enumerate(sheet.iter_rows() if sheet.height else [], start=1):
        yield number, [cell_text(value) for value in row]
