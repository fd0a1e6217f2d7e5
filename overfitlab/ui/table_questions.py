"""Asks a learner what only they know about their table."""

from dataclasses import replace
from typing import Any

import streamlit as st

from overfitlab.markup import tag
from overfitlab.tables import markup
from overfitlab.tables.answers import Answers
from overfitlab.tables.model import (
    Finding,
    Table,
    TableError,
)
from overfitlab.tables.roles import Roles
from overfitlab.tables.suggest import suggest
from overfitlab.ui.sections import progress_bar
from overfitlab.ui.table_upload import Choices, complain, select
from overfitlab.ui.workspace import Workspace


def ask(
    own: Workspace, choices: Choices, table: Table, roles: Roles
) -> tuple[Answers, list[Finding]] | None:
    def retarget(target: str | None, task: str | None = None) -> None:
        choices.target, choices.task, choices.changes = target, task, {}

    st.header("2. What do you know about it?", anchor=False)
    names = list(table.types)
    target = choices.target if choices.target in names else None
    select("Which column do you want to predict?", names, target, retarget, "Choose the target")
    if target is None:
        return None
    task, slot = choices.task, st.empty()
    try:
        suggested, findings = own.get(
            "suggestion",
            (choices.options, target, task),
            lambda: suggest(table, roles, target, task),
            progress_bar(slot, "Looking…"),
            slow=False,
        )
    except TableError as error:
        choices.task = None
        complain(error)
        return None
    findings = [
        f for f in roles.findings if f.columns != [target] or f.kind == "sentinel"
    ] + findings
    slot.html(tag("p", "The answers below start from what we noticed:") + markup.bullets(findings))

    answers, others = (
        replace(suggested, **choices.changes),
        [name for name in names if name != target],
    )
    ordered = [name for name in others if table.types[name] in ("date", "number")]

    def setter(name: str, convert: Any = lambda value: value) -> Any:
        return lambda value: choices.changes.update({name: convert(value)})

    with st.container(horizontal=True, vertical_alignment="bottom"):
        if table.types[target] == "number":
            select(
                "Is it a class or an amount?",
                ["classification", "regression"],
                answers.task,
                lambda t: retarget(target, t),
                "",
            )
        select(
            "Do several rows belong to one person or thing? Which column says so?",
            others,
            answers.group,
            setter("group"),
            "No",
        )
        select(
            "Will you predict the future? Which column gives the time?",
            ordered,
            answers.time,
            setter("time"),
            "No",
        )
    select(
        "Which columns are identifiers, or not yet known at the moment "
        "of prediction? They are left out.",
        others,
        list(answers.left_out),
        setter("left_out", tuple),
        "None",
        many=True,
    )
    if roles.codes:
        as_codes = setter(
            "codes", lambda picked: tuple((name, roles.codes[name]) for name in picked)
        )
        select(
            "In which columns is that odd number a code for missing?",
            list(roles.codes),
            [name for name, _ in answers.codes],
            as_codes,
            "None",
            many=True,
        )
    return answers, table.findings + findings
