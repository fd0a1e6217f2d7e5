"""Suggests answers for one target, and looks for columns that give it away."""

from unicodedata import normalize

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

from overfitlab.tables.answers import Answers
from overfitlab.tables.model import Finding, Table, TableError, counted, listed, quoted
from overfitlab.tables.roles import Roles, is_whole

NEARLY_THE_TARGET = 0.88  # the share of a number's variance that one column explains
NEARLY_THE_CLASS = 0.95  # the same for classes, each counted as 0 or 1
SMALL_CLASS = 7  # too few to reach five folds and the test set
CAVEAT = "No check finds every leak. Only you know when each column gets its value."


def find_column(table: Table, wanted: str) -> str:
    """A column by its name, whatever the letter case and spacing, or by its number from 1."""
    names = list(table.types)
    for spell in (str, lambda name: "".join(normalize("NFKC", name).casefold().split())):
        if len(found := [name for name in names if spell(name) == spell(wanted)]) == 1:
            return found[0]
    if wanted.isdecimal() and 1 <= int(wanted[:9]) <= len(names):
        return names[int(wanted) - 1]
    known = f"Give one of {listed(names, 20)}, or a number from 1 to {len(names)}."
    raise TableError(f"No column is called {quoted(wanted)}. {known}")


def usual_task(values: pd.Series) -> str:
    few = values.nunique() <= 2 or (values.nunique() <= 10 and is_whole(values))
    return "regression" if values.dtype.kind == "f" and not few else "classification"


def suggest(
    table: Table, roles: Roles, target: str, task: str | None = None
) -> tuple[Answers, list[Finding]]:
    values = table.frame[target]
    task = task or usual_task(values)
    if table.types[target] == "date" or (task == "regression" and table.types[target] != "number"):
        raise TableError(
            f"{quoted(target)} holds {table.types[target]} values, which {task} cannot predict."
        )
    if values.nunique() < 2:
        raise TableError(
            f"{quoted(target)} has fewer than two values, so there is nothing to predict."
        )
    findings = about_target(values, task)
    aside = [*roles.ids, *roles.unusable]
    candidates = [name for name in table.types if name not in (target, *aside, *roles.groups)]
    leaks = find_leaks(table.frame[values.notna()], target, task, candidates, findings)
    group = next((name for name in roles.groups if name != target), None)
    time = next((name for name in roles.times if name != target), None)
    if group and time and (table.types[time] != "date" or len(values) < 1000):
        time = None  # Holding out by both at once leaves too few rows to score.
    left_out = [*roles.ids, *roles.groups, *(leaks if len(leaks) < len(candidates) else [])]
    answers = Answers(
        target,
        task,
        group,
        time,
        tuple(name for name in left_out if name not in (target, group)),
        tuple(roles.codes.items()),
    )
    return answers, [*findings, Finding("caveat", [], CAVEAT)]


def about_target(values: pd.Series, task: str) -> list[Finding]:
    name, known, found = str(values.name), values.dropna(), {}
    if values.hasnans:
        found["missing_target"] = (
            f"is missing in {counted(values.isna().sum(), 'row')}. Those are left out."
        )
    if is_whole(known) and 2 < known.nunique() <= 10:
        found["task"] = (
            f"has {known.nunique()} whole-number values, which could be "
            f"classes or amounts. The task is {task}."
        )
    sizes = known.value_counts()
    if task == "classification":
        stretches = (known != known.shift()).sum()
        in_order = stretches <= 2 * len(sizes) and stretches < len(known) / 8
        if small := [
            str(label).removesuffix(".0")
            for label in sizes.index[sizes.between(1, SMALL_CLASS - 1)]
        ]:
            found["small_classes"] = (
                f"has classes with under {SMALL_CLASS} rows: "
                f"{listed(small)}. They cannot be in every "
                "fold, so the score says little about them. Merge them "
                "into others, or collect more."
            )
    else:
        in_order = known.is_monotonic_increasing or known.is_monotonic_decreasing
    if in_order:
        found["sorted"] = (
            "is in sorted order. A row number would give it away, and so would unshuffled folds."
        )
    return [Finding(kind, [name], f"{quoted(name)} {message}") for kind, message in found.items()]


def strength(column: pd.Series, target: pd.Series, task: str) -> float:
    """How much of the target one column predicts: learnt on even rows, and scored on odd ones."""
    if column.dtype.kind in "fM" and column.nunique() > 20:
        ranks = column.rank(pct=True).fillna(-1)
        if task == "regression":
            return float(np.corrcoef(ranks, target.rank())[0, 1] ** 2)
        column = np.ceil(ranks * min(len(column) // 8, 100))
    bins = pd.factorize(column, use_na_sentinel=False)[0]
    wanted = (
        target.to_numpy()[:, None]
        if task == "regression"
        else pd.get_dummies(target).to_numpy(float)
    )
    sums = np.zeros((bins.max() + 1, wanted.shape[1]))
    np.add.at(sums, bins[::2], wanted[::2])
    counts = np.bincount(bins[::2], minlength=len(sums))[:, None]
    guess = np.where(counts > 0, sums / np.maximum(counts, 1), wanted.mean(axis=0))[bins[1::2]]
    spread = ((wanted[1::2] - wanted.mean(axis=0)) ** 2).sum()
    return float(1 - ((wanted[1::2] - guess) ** 2).sum() / spread) if spread else 0.0


def find_leaks(
    frame: pd.DataFrame, target: str, task: str, names: list[str], findings: list[Finding]
) -> list[str]:
    frame = frame.sample(min(len(frame), 5000), random_state=0)
    if len(frame) < 20 or not names or (task == "classification" and frame[target].nunique() > 100):
        return []
    strengths = pd.Series({name: strength(frame[name], frame[target], task) for name in names})
    limit = NEARLY_THE_TARGET if task == "regression" else NEARLY_THE_CLASS
    leaks = list(strengths.index[strengths >= limit])
    advice = "Unless it is known before the target is, leave it out."
    for name in leaks:
        findings.append(
            Finding("leak", [name], f"{quoted(name)} alone nearly is the target. {advice}")
        )
    numbers = [name for name in names if frame[name].dtype.kind == "f" and not frame[name].hasnans]
    if task == "regression" and len(parts := summands(frame[numbers], frame[target])) > 1:
        findings.append(
            Finding(
                "leak",
                parts,
                f"The target can be worked out exactly from {listed(parts)}, so leave them out.",
            )
        )
        leaks += [name for name in parts if name not in leaks]
    others = strengths.drop(leaks).dropna()
    if len(others) > 1 and others.max() > 0.1:
        best = str(others.idxmax())
        message = (
            f"{quoted(best)} predicts best on its own. Is it known at the moment of prediction?"
        )
        findings.append(Finding("strongest", [best], message))
    return leaks


def summands(numbers: pd.DataFrame, target: pd.Series) -> list[str]:
    """A few columns of which the target is an exact weighted sum, if there are such."""
    numbers = numbers.loc[:, numbers.std() > 0]
    if not 0 < numbers.shape[1] < min(len(numbers) / 3, 300):
        return []
    scaled = (numbers - numbers.mean()) / numbers.std()
    model = LinearRegression().fit(scaled, target)
    parts = list(numbers.columns[np.abs(model.coef_) > 0.01 * target.std()])
    return parts if model.score(scaled, target) > 0.9999 and len(parts) <= 6 else []
