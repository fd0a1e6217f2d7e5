"""Takes a learner's file, shows how it was read, and lets them change that."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from overfitlab.markup import tag
from overfitlab.tables import markup
from overfitlab.tables.answers import Answers
from overfitlab.tables.columns import STYLES
from overfitlab.tables.model import (
    MAX_BYTES,
    SEPARATORS,
    TYPES,
    Options,
    Table,
    TableError,
)
from overfitlab.tables.reading import read_table
from overfitlab.tables.roles import Roles, find_roles
from overfitlab.tables.sample import SAMPLE_NAME, sample_table
from overfitlab.ui.components import mount
from overfitlab.ui.sections import progress_bar
from overfitlab.ui.workspace import Workspace

REFUSALS = {
    413: f"That file is over {MAX_BYTES // 10**6} MB, which is the limit.",
    503: "The server is holding as many tables as it can. Try again in a few minutes.",
}
ENCODINGS = ["utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "gb18030", "cp932", "cp949"]


@dataclass
class Choices:
    """What the learner has said about one file. Unlike the file, it outlives a disconnection."""

    digest: str
    options: Options = field(default_factory=Options)
    target: str | None = None
    task: str | None = None
    changes: dict[str, Any] = field(default_factory=dict)  # to the suggested answers
    running: Answers | None = None
    opened: list[tuple[Options, Answers]] = field(
        default_factory=list
    )  # each time the test set was opened


def complain(message: object) -> None:
    """Not `st.error`, which would read a column's name as Markdown."""
    st.html(f'<div class="ol-alert" role="alert">{tag("p", message)}</div>')


def choose_file(own: Workspace) -> Choices | None:
    def note_refusal() -> None:
        code = st.session_state["upload"]["sent"]["code"]
        st.session_state["refusal"] = code != 204 and REFUSALS.get(
            code, "The file did not arrive. Try again."
        )

    mount(
        "upload",
        "upload",
        {"url": own.url, "limit": MAX_BYTES, "name": own.name},
        on_sent_change=note_refusal,
    )
    with st.container(horizontal=True):
        st.button("Use a sample table", on_click=lambda: own.load(SAMPLE_NAME, sample_table()))
        if own.name == SAMPLE_NAME:
            own.downloads[SAMPLE_NAME] = sample_table().decode
            st.link_button("Download the sample", f"{own.url}/{SAMPLE_NAME}")
        if own.name:
            st.button("Remove my table", on_click=own.load, args=("", b""))
    if refusal := st.session_state.pop("refusal", None):
        complain(refusal)
    if not own.name:
        return None
    digest = own.get(
        "digest", 0, lambda: hashlib.sha256(own.content).hexdigest(), lambda _: None, slow=False
    )
    return st.session_state.setdefault(f"choices {digest}", Choices(digest))


def select(
    label: str, options: list[Any], value: Any, on_pick: Any, empty: str, many: bool = False
) -> None:
    """A menu that shows `value`. Its entries are plain text, whatever a column is called."""
    key = f"table {label}"
    st.session_state[key] = value
    menu: Any = st.multiselect if many else st.selectbox
    extra = {} if many else {"index": None, "width": 300}
    menu(
        label,
        options,
        key=key,
        placeholder=empty,
        on_change=lambda: on_pick(st.session_state[key]),
        **extra,
    )


def read(own: Workspace, choices: Choices) -> tuple[Table, Roles] | None:
    options, content = choices.options, own.content

    def work() -> tuple[Table, Roles] | tuple[str, str | None]:
        try:
            return (table := read_table(content, options)), find_roles(table)
        except TableError as error:
            return str(error), error.option

    st.header("1. Was it read as you meant?", anchor=False)
    slot = st.empty()
    found: Any = own.get("table", options, work, progress_bar(slot, "Reading…"), slow=False)
    table = found[0] if isinstance(found[0], Table) else None
    if table:
        slot.html(
            tag("p", f"{own.name}: {markup.summary(table)}")
            + markup.preview(table)
            + markup.bullets(table.findings)
        )
    else:
        with slot:
            complain(found[0] + " Say below how to read it." * bool(found[1]))
    with st.expander("Change how it is read", expanded=not table and bool(found[1])):
        _reading_options(choices, table)
    return found if table else None


def _reading_options(choices: Choices, table: Table | None) -> None:
    def change(**changes: Any) -> None:
        choices.options, choices.changes, choices.running = (
            replace(choices.options, **changes),
            {},
            None,
        )

    options = choices.options
    menus: dict[str, tuple[str, list[Any]]] = {
        "sheet": ("Sheet", table.sheets if table else [options.sheet] * bool(options.sheet)),
        "separator": ("Separator", list(SEPARATORS)),
        "encoding": ("Encoding", ENCODINGS),
        "header": ("Line of the header (0 for none)", list(range(51))),
        "decimal": ("Decimal mark", list(STYLES["decimal"])),
        "dates": ("Dates", list(STYLES["dates"])),
    }
    with st.container(horizontal=True):
        for name, (label, values) in menus.items():
            if values:
                select(
                    label,
                    values,
                    getattr(options, name),
                    lambda v, name=name: change(**{name: v}),
                    "Work it out",
                )
    for kind in TYPES[:3]:

        def retype(names: list[str], kind: str = kind) -> None:
            others = {n: k for n, k in choices.options.types if k != kind}
            change(types=tuple((others | dict.fromkeys(names, kind)).items()))

        chosen = [name for name, wanted in options.types if wanted == kind]
        names = list(dict.fromkeys([*(table.types if table else []), *chosen]))
        select(f"Columns to read as {kind}", names, chosen, retype, "As shown above", many=True)
