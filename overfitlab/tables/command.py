"""`overfitlab check`: the same reading and study as the page, for a terminal."""

import argparse
import json
import textwrap
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from overfitlab.tables.model import MAX_BYTES, Finding, Options, Table, TableError, quoted
from overfitlab.tables.reading import read_table
from overfitlab.tables.roles import Roles, find_roles


def check(arguments: argparse.Namespace) -> str:
    try:
        with arguments.file.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise TableError(f"Cannot open {quoted(arguments.file, 200)}: {error.strerror}.") from None
    options = Options(
        **{name: getattr(arguments, name) for name in vars(Options()) if name != "types"}
    )
    table = read_table(content, options)
    roles = find_roles(table)
    findings = table.findings + roles.findings
    gaps = table.frame.isna().sum()
    found: dict[str, Any] = {
        "rows": len(table.frame),
        "columns": [
            {"name": n, "type": kind, "missing": int(gaps[n])} for n, kind in table.types.items()
        ],
    }
    fitted = fit(arguments, options, table, roles, findings) if arguments.target is not None else {}
    found |= {"findings": [finding._asdict() for finding in findings]} | fitted
    return json.dumps(found) if arguments.json else as_text(found)


def fit(
    arguments: argparse.Namespace,
    options: Options,
    table: Table,
    roles: Roles,
    findings: list[Finding],
) -> dict[str, Any]:
    # Only now is scikit-learn needed, which takes longer to load than most tables.
    from threadpoolctl import threadpool_limits

    from overfitlab.tables import report, script, verdict
    from overfitlab.tables.problem import pose
    from overfitlab.tables.study import Study
    from overfitlab.tables.suggest import find_column, suggest

    answers, more = suggest(table, roles, find_column(table, arguments.target), arguments.task)
    findings += more
    kept = [find_column(table, name) for name in arguments.keep]
    left_out = [*answers.left_out, *(find_column(table, name) for name in arguments.leave_out)]
    answers = replace(answers, left_out=tuple(name for name in left_out if name not in kept))
    for role in ("group", "time"):
        if (name := getattr(arguments, role)) is not None:
            changes: dict[str, Any] = {role: find_column(table, name) if name else None}
            answers = replace(answers, **changes)

    with threadpool_limits(1):
        study = Study(problem := pose(table, answers))
        found = {
            "target": answers.target,
            "task": answers.task,
            "split": {
                "kind": verdict.split_kind(problem),
                "group": answers.group,
                "time": answers.time,
                "left_out": answers.left_out,
                "rows_used": len(problem.target),
                "description": verdict.method(problem),
            },
            "scores": {"metric": problem.metric, "model": verdict.model_text(study)}
            | {
                name: round(score, 4)
                for name, score in (study.scores() | {"test": study.test["score"]}).items()
            },
            "verdict": asdict(verdict.judge(study)),
        }
    name = arguments.file.name
    if arguments.report:
        write(arguments.report, report.report(name, table, findings, study, 1, with_test=True))
    if arguments.script:
        write(arguments.script, script.script(name, options, answers, open_test=True))
    return found


def write(path: Path, text: str) -> None:
    try:
        with path.open("x", encoding="utf-8") as file:  # Never over an existing file.
            file.write(text)
    except OSError as error:
        raise TableError(f"Cannot write {quoted(path, 200)}: {error.strerror}.") from None


def as_text(found: dict[str, Any]) -> str:
    lines = [f"{found['rows']:,} rows, {len(found['columns']):,} columns"]
    for column in found["columns"]:
        gaps = f", {column['missing']:,} missing" * bool(column["missing"])
        lines.append(f"  {quoted(column['name'])}: {column['type']}{gaps}")
    lines += ["", *(f"- {finding['message']}" for finding in found["findings"])]
    if verdict := found.get("verdict"):
        lines += ["", textwrap.fill(found["split"]["description"], 100), ""]
        lines += [f"  {name}: {score}" for name, score in found["scores"].items()]
        advice = f"Next: {verdict['next']} See the lesson /{verdict['lesson']}."
        lines += [
            "",
            *(textwrap.fill(text, 100) for text in (verdict["title"], verdict["text"], advice)),
        ]
    return "\n".join(lines).rstrip()
