"""Suggests which columns are identifiers, groups, times and codes. No target is needed."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from overfitlab.tables.model import Finding, Table, counted, quoted

ID_WORDS = {"id", "uuid", "guid", "identifier", "#", "rowid", "userid", "unnamed"}
WEAK_ID_WORDS = {"no", "nr", "num", "number", "index", "key", "code", "name"}
OWNERS = {"subject", "patient", "participant", "person", "user", "customer", "student", "speaker"}
DATE_WORDS = {"date", "datetime", "timestamp"}
CODES = {-9999, -999, -99, -9, 99, 999, 9999, 99999, 999999}
FEWEST_GROUPS = 10


@dataclass
class Roles:
    ids: list[str] = field(default_factory=list)
    groups: list[str] = field(default_factory=list)
    times: list[str] = field(default_factory=list)  # sure enough to split by, best first
    unusable: list[str] = field(default_factory=list)
    codes: dict[str, float] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)

    def note(self, kind: str, name: str, message: str) -> None:
        self.findings.append(Finding(kind, [name], f"{quoted(name)} {message}"))


def words_in(name: str) -> list[str]:
    return re.findall(r"[a-z0-9]+|#", re.sub(r"([a-z])([A-Z])", r"\1 \2", name).lower()) or [""]


def is_whole(values: pd.Series) -> bool:
    return values.dtype.kind == "f" and bool((values.dropna() % 1 == 0).all())


def find_roles(table: Table) -> Roles:
    roles, rows = Roles(), len(table.frame)
    for name, kind in table.types.items():
        values, words = table.frame[name], words_in(name)
        kinds = values.nunique()
        labels = kind in ("category", "text") or is_whole(values)
        named = labels and (bool({words[0], words[-1]} & ID_WORDS) or " ".join(words) in OWNERS)
        if kinds + values.hasnans <= 1 or kinds == 0:
            roles.unusable.append(name)
            roles.note("constant", name, "has one value throughout, so it is left out.")
        elif kind == "date" or (kind == "number" and {*words} & {*DATE_WORDS, "time", "year"}):
            note_time(roles, name, words, values)
        elif FEWEST_GROUPS <= kinds <= 0.9 * rows and (named or is_group(table, name)):
            roles.groups.append(name)
            shared = f"puts {rows:,} rows in {kinds:,} groups. If each is one person or thing"
            roles.note("group", name, f"{shared}, keep its rows on one side of the split.")
        elif labels and is_id(values, named, words[-1] in WEAK_ID_WORDS):
            roles.ids.append(name)
            roles.note("id", name, "looks like an identifier, so it is left out.")
        elif kind == "text":
            roles.unusable.append(name)
            roles.note("text", name, "is free text, which these models cannot use.")
        elif kind == "number" and (code := missing_code(values)) is not None:
            roles.codes[name] = code
            count = counted((values == code).sum(), "row")
            roles.note(
                "sentinel",
                name,
                f"is {code:g} in {count}, far from the rest: probably a code for missing.",
            )
        if name in roles.groups and named:
            roles.note("id", name, "looks like an identifier, so the model does not get it.")
    roles.times.sort(key=lambda name: table.types[name] != "date")
    copies = (
        table.frame.drop(columns=roles.ids).duplicated().sum()
        if len(roles.ids) < len(table.types)
        else 0
    )
    if copies:
        message = (
            f"{counted(copies, 'row')} exactly repeat an earlier row. Copies on "
            "both sides of a split flatter the score."
        )
        roles.findings.append(Finding("duplicates", [], message))
    return roles


def note_time(roles: Roles, name: str, words: list[str], values: pd.Series) -> None:
    calendar = values.dtype.kind == "M" or {*words} & DATE_WORDS or words == ["year"]
    if calendar and values.nunique() >= 6 and not {*words} & {"birth", "born", "dob", "built"}:
        roles.times.append(name)
    roles.note(
        "time", name, "may put the rows in time order. To predict the future, test on later rows."
    )


def is_id(values: pd.Series, named: bool, hinted: bool) -> bool:
    given = values.dropna()
    share = given.nunique() / len(given)
    if (named and share > 0.9) or (hinted and share > 0.3 and given.nunique() > 50):
        return True
    if len(given) < 20 or share < 0.95:
        return False
    if not is_whole(values):
        return bool(given.astype(str).str.len().mean() <= 40)
    # Populations are all different too. Row numbers also leave almost no gaps.
    return bool(given.max() - given.min() < 1.2 * len(given))


def is_group(table: Table, name: str) -> bool:
    """Many labels of like size, whose rows lie together or agree in another column."""
    values = table.frame[name]
    if table.types[name] not in ("category", "text"):
        return False
    sizes = values.value_counts()
    if len(sizes) < 20 or sizes.iloc[0] > 0.1 * len(values) or sizes.median() < 2:
        return False
    if np.count_nonzero(np.diff(values.cat.codes)) < 1.2 * len(sizes):
        return True
    others = table.frame.drop(columns=name).iloc[:5000, :100]
    fixed = others.groupby(values, observed=True).nunique().max() <= 1
    return bool((fixed & others.nunique().between(2, len(sizes) - 1)).any())


def missing_code(values: pd.Series) -> float | None:
    for end in {values.min(), values.max()} & CODES:
        rest = values[values != end].dropna()
        if rest.nunique() > 2 and (rest - end).abs().min() > rest.max() - rest.min():
            return float(end)
    return None
