"""The pieces of HTML that the page and the report share."""

from collections.abc import Iterable

import pandas as pd

from overfitlab.markup import grid, tag
from overfitlab.tables.model import Finding, Table
from overfitlab.tables.study import Study
from overfitlab.tables.verdict import WORDS, score_text


def bullets(findings: Iterable[Finding], most: int = 40) -> str:
    messages = [finding.message for finding in findings]
    more = [f"And {len(messages) - most:,} more."] * (len(messages) > most)
    return f"<ul>{''.join(tag('li', message) for message in messages[:most] + more)}</ul>"


def preview(table: Table, most: int = 40) -> str:
    """The first rows as they were understood, under each column's type."""

    def shown(cell: object) -> str:
        if pd.isna(cell):
            return "(missing)"
        return (
            f"{cell:.10g}" if isinstance(cell, float) else str(cell).removesuffix(" 00:00:00")[:40]
        )

    frame = table.frame.iloc[:, :most]
    kinds = [
        table.types[name] + f", {gaps:,} missing" * bool(gaps)
        for name, gaps in frame.isna().sum().items()
    ]
    return grid(
        frame.columns, [kinds, *(map(shown, row) for row in frame.head(5).to_numpy(object))]
    )


def summary(table: Table) -> str:
    assumed = "; ".join(f"{option}: {value}" for option, value in table.assumed.items())
    return f"{len(table.frame):,} rows and {len(table.types):,} columns. Read with {assumed}."


def score_grid(study: Study, with_test: bool) -> str:
    scores = {name: score_text(study.problem, score) for name, score in study.scores().items()}
    scores["honest"] += f" ± {scores['margin']}"
    scores["seeds"] = f"{scores['lowest_seed']} to {scores['highest_seed']}"
    if with_test:
        test = {name: score_text(study.problem, score) for name, score in study.test.items()}
        scores["test"] = f"{test['score']} ± {test['margin']} (no skill: {test['baseline']})"
    rows = [(label, scores[name]) for name, label in WORDS["score_names"].items() if name in scores]
    return grid(["Score", study.problem.metric], rows)
