"""Decides what each column holds, and says what it did on the way."""

import numpy as np
import pandas as pd

from overfitlab.tables.model import Finding, TableError, counted, listed, quoted
from overfitlab.tables.values import NO_NUMBER, NO_VALUE, as_dates, as_numbers, bare_figures

STYLES = {"decimal": ("point", "comma"), "dates": ("day-first", "month-first")}


class Column:
    """One column's distinct cells, and what they would be under each way of writing."""

    def __init__(self, cells: pd.Series, wanted: str | None) -> None:
        self.name, self.lines = str(cells.name), cells.index
        self.codes, distinct = pd.factorize(cells)
        self.cells = pd.Series(distinct).str.normalize("NFC").str.strip().str.strip("\0\u200b")
        self.counts = np.bincount(self.codes)
        self.given = ~self.cells.str.lower().isin(NO_NUMBER).to_numpy()
        self.notes: list[Finding] = []
        self.readings: dict[str, pd.Series] = {}
        self.unit = ""
        self.type = self._find_type(wanted)

    def _find_type(self, wanted: str | None) -> str:
        if wanted in ("category", "text"):
            return wanted
        with_digits = self.counts[self.cells.str.contains(r"[0-9０-９]")].sum()
        if not wanted and with_digits <= self.counts[self.given].sum() / 2:
            return self._kind_of_words()
        if wanted != "date":
            figures, self.unit = bare_figures(self.cells.where(self.given, ""))
            self.readings = {style: as_numbers(figures, style) for style in STYLES["decimal"]}
            if wanted or (self._fits() and not self._is_code()):
                return "number"
        self.readings = {style: as_dates(self.cells, style) for style in STYLES["dates"]}
        if wanted or self._fits():
            return "date"
        self.readings = {}
        return self._kind_of_words()

    def _fits(self) -> bool:
        """Whether all but a stray cell or so can be read. "1, 2, 3+" are categories, though."""
        read = np.any([values.notna() for values in self.readings.values()], axis=0)
        strays, total = self.counts[self.given & ~read].sum(), self.counts[self.given].sum()
        if strays >= total / 2:
            return False
        if strays <= 1 or (strays <= 0.05 * total and read.sum() > 10):
            return True
        words = listed(list(self.cells[self.given & ~read]), 3)
        self._note("mixed", f"is mostly figures, but also holds {words}, so it is read as words")
        return False

    def _is_code(self) -> bool:
        """Postcodes and the like keep their leading zeros, and are not amounts."""
        given = self.cells[self.given]
        return bool(given.str.fullmatch(r"0\d{3,}").any() and given.str.len().nunique() == 1)

    def _kind_of_words(self) -> str:
        kinds, total = self.given.sum(), self.counts[self.given].sum()
        wordy = self.cells[self.given].str.len().mean() > 30 and kinds > max(0.15 * total, 5)
        return "text" if wordy or kinds > max(total / 2, 50) else "category"

    def _note(self, kind: str, message: str) -> None:
        self.notes.append(Finding(kind, [self.name], f"{quoted(self.name)} {message}."))

    def _first(self, among: np.ndarray) -> str:
        place = int(np.flatnonzero(among)[0])
        return f"{quoted(self.cells[place])} on line {self.lines[np.argmax(self.codes == place)]:,}"

    @property
    def option(self) -> str:
        return "decimal" if self.type == "number" else "dates"

    def evidence(self) -> list[str]:
        """The ways of writing that this column cannot be read without."""
        if not self.readings:
            return []
        (one, first), (other, second) = self.readings.items()
        only = {one: first.notna() & second.isna(), other: second.notna() & first.isna()}
        return [style for style, cells in only.items() if cells.any()]

    def style(self, chosen: str | None, usual: str | None) -> str:
        """The learner's choice, or the column's own evidence, or else the rest of the file's."""
        (one, first), (_, second) = self.readings.items()
        own = self.evidence()
        if len(own) == 1 or chosen:
            return chosen if chosen and len(own) != 1 else own[0]
        if own:
            examples = (
                self._first((a.notna() & b.isna()).to_numpy())
                for a, b in ((first, second), (second, first))
            )
            raise TableError(
                f"{quoted(self.name)} mixes two ways of writing: {' and '.join(examples)}.",
                self.option,
            )
        differ = (first.notna() & (first != second)).to_numpy()
        if usual or not differ.any():
            return usual or one
        doubt = (
            "has a decimal mark or a thousands mark"
            if self.type == "number"
            else "puts the day or the month first"
        )
        raise TableError(
            f"In {quoted(self.name)}, it is unclear whether {self._first(differ)} {doubt}.",
            self.option,
        )

    def figures(self, style: str) -> pd.Series:
        values = self.readings[style]
        lost = values.isna().to_numpy()
        if (strays := lost & self.given).any():
            count = counted(self.counts[strays].sum(), "cell")
            self._note(
                "unreadable",
                f"has {count} with no {self.type} in it, such as "
                f"{self._first(strays)}; taken as missing",
            )
        self._note_missing(lost & ~self.given)
        if self.unit and self.type == "number":
            self._note("unit", f"is read as numbers, without its {quoted(self.unit)}")
        return pd.Series(values.to_numpy()[self.codes], self.lines)

    def words(self) -> pd.Series:
        blank = self.cells.str.lower().isin(NO_VALUE)
        if self.cells[~blank].str.fullmatch("[A-Z]{2}").all() and (~blank).any():
            blank &= self.cells != "NA"  # Namibia, or North America.
        self._note_missing(blank.to_numpy())
        values = self.cells.mask(blank)
        if self.type == "category":
            values = self._merged(values)
        return pd.Series(pd.Categorical(values)[self.codes], self.lines)

    def _merged(self, values: pd.Series) -> pd.Series:
        """ "Yes", "yes" and "Yes." are one category, under the commonest spelling."""
        keys = values.str.normalize("NFKC").str.casefold().str.rstrip(".")
        keys = keys.where(keys.str.len() > 1, values)  # Codes such as "a" and "A" may differ.
        by_use = np.argsort(-self.counts, kind="stable")
        merged = values.iloc[by_use].groupby(keys).transform("first").sort_index()
        if (changed := values.notna() & (merged != values)).any():
            example = f"{quoted(values[changed].iloc[0])} as {quoted(merged[changed].iloc[0])}"
            self._note("merged", f"has spellings that are counted as one, such as {example}")
        return merged

    def _note_missing(self, blank: np.ndarray) -> None:
        if (marked := blank & (self.cells != "").to_numpy()).any():
            marks = listed(list(self.cells[marked].unique()))
            self._note(
                "missing",
                f"has {marks} in {counted(self.counts[marked].sum(), 'row')}, taken as missing",
            )
