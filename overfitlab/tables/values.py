"""Numbers and dates, as people write them."""

import re
import unicodedata

import numpy as np
import pandas as pd

NO_VALUE = {"", "?", "na", "n/a", "#n/a", "nan", "null", "<na>", "nat", "\\n"}
# Among numbers these also mean "missing". Among words, "None" is an answer like any other.
SPREADSHEET_ERRORS = {"#div/0!", "#value!", "#ref!", "#num!", "#name?"}
DASHES = {"-", "--", "–", "—", ".", ".."}
ABSENT = {"none", "unknown", "missing", "n.a.", "inf", "-inf", "infinity", "-infinity"}
NO_NUMBER = NO_VALUE | SPREADSHEET_ERRORS | DASHES | ABSENT

THOUSANDS = re.compile(r"-?[1-9]\d?\d?\.\d{3}")
MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
CLOCK = r"[ T,]+(\d{1,2}:\d\d.*)$"


def tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).strip().strip("\0\u200b")


def plain_numbers(cells: pd.Series) -> np.ndarray | None:
    """The column's values, if it holds only blanks and numbers that can mean but one thing.

    Most columns do, and this is ten times quicker than weighing each way of reading them.
    """
    if not cells.str.fullmatch(r"(-?(0|[1-9]\d{0,17})(\.\d+)?([eE][-+]?\d\d?)?)?").all():
        return None
    texts = cells.to_numpy(object)
    pointed = (text for text in texts if "." in text)
    if cells.str.contains(".", regex=False).any() and all(map(THOUSANDS.fullmatch, pointed)):
        return None
    return np.where(texts == "", "nan", texts).astype(float) if any(texts) else None


def bare_figures(cells: pd.Series) -> tuple[pd.Series, str]:
    """The cells without their currency sign or unit, if they share one; and that unit."""
    if cells.str.fullmatch(r"[-+\d.,eE]*").all():
        return cells, ""
    cells = cells.str.normalize("NFKC").str.replace("−", "-")
    cells = cells.str.replace(r"^\((.*\d.*)\)$", r"-\1", regex=True)  # An accountant's minus.
    for _ in range(2):  # Twice, as neighbouring groups of thousands share a digit.
        cells = cells.str.replace(r"(\d)[ '’](\d{3})\b", r"\1\2", regex=True)
    figure = r"[-+]?[\d.,]*\d"
    marked = cells[
        cells.str.fullmatch(rf"-?[$€£¥₹] ?{figure}|{figure}( ?[%$€£°][CF]?| [^\d\s]\S{{0,7}})")
    ]
    units = marked.str.replace(rf"^-|{figure}", "", regex=True).str.strip().unique()
    if len(units) != 1:
        return cells, ""
    return cells.mask(
        cells.isin(marked), cells.str.replace(units[0], "").str.replace(" ", "")
    ), units[0]


def as_numbers(figures: pd.Series, decimal: str) -> pd.Series:
    """The cells that are numbers with this decimal mark, and NaN for the rest."""
    mark, thousands = ".," if decimal == "point" else ",."
    whole = rf"(\d+|[1-9]\d{{0,2}}([{thousands}]\d\d)*([{thousands}]\d{{3}})+)"
    valid = figures.str.fullmatch(rf"[-+]?({whole}([{mark}]\d*)?|[{mark}]\d+)([eE][-+]?\d+)?")
    plain = figures[valid].str.replace(thousands, "").str.replace(mark, ".")
    numbers = plain.astype(float).reindex(figures.index)
    return numbers.where(numbers.abs() < 1e300)


def could_be_days(numbers: np.ndarray) -> bool:
    """Whether these could be a spreadsheet's numbers for days between 1995 and 2035."""
    given = numbers[~np.isnan(numbers)]
    return bool(((given % 1 == 0) & (given >= 34_700) & (given <= 49_700)).all())


def from_days(numbers: np.ndarray) -> np.ndarray:
    days = np.where(np.abs(numbers) < 100_000, numbers, np.nan)
    return pd.to_datetime(days, unit="D", origin="1899-12-30").to_numpy("datetime64[us]")


def as_dates(cells: pd.Series, order: str) -> pd.Series:
    """The cells that are dates with day and month in this order, and NaT for the rest."""
    days = cells.str.replace(CLOCK, "", regex=True)
    distinct = pd.Series(days.unique())
    spelt = distinct.str.replace(r"[./]", "-", regex=True)
    found = pd.Series(pd.NaT, distinct.index, "datetime64[us]")
    day_month = "%d-%m" if order == "day-first" else "%m-%d"
    formats = {
        r"\d{4}-\d\d?-\d\d?": "%Y-%m-%d",
        r"\d{4}-\d\d": "%Y-%m",
        r"\d\d?-\d\d?-\d{4}": f"{day_month}-%Y",
        r"\d\d?-\d\d?-\d\d": f"{day_month}-%y",
        rf"(?i)([a-z]{{3,9}},? )?(\d\d?(st|nd|rd|th)?[- ]*({MONTH})[a-z]*[-, ]*\d\d(\d\d)?"
        rf"|({MONTH})[a-z]*[- ]+(\d\d?(st|nd|rd|th)?[-, ]+)?\d{{4}})": "mixed",
    }
    for pattern, spelling in formats.items():
        if (matches := spelt.str.fullmatch(pattern)).any():
            found[matches] = pd.to_datetime(spelt[matches], format=spelling, errors="coerce")
    dates = days.map(pd.Series(found.to_numpy(), distinct))
    timed = (days != cells) & dates.notna()
    if timed.any():
        clocks = "2000-01-02 " + cells[timed].str.replace(f"^.*?{CLOCK}", r"\1", regex=True)
        moments = pd.to_datetime(clocks, format="ISO8601", errors="coerce", utc=True)
        if (unread := moments.isna()).any():  # Such as "9:30 PM", which is slower to read.
            moments[unread] = pd.to_datetime(
                clocks[unread], format="mixed", errors="coerce", utc=True
            )
        dates[timed] += (moments - pd.Timestamp("2000-01-02", tz="UTC")).dt.as_unit("us")
    return dates
