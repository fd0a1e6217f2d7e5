"""Is my model overfitting, and can I trust its score?"""

import streamlit as st

from overfitlab.tables.model import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, TableError
from overfitlab.ui.table_questions import ask
from overfitlab.ui.table_results import results
from overfitlab.ui.table_upload import choose_file, complain, read
from overfitlab.ui.workspace import workspace

st.title("Can you trust the score on your own table?", anchor=False)
st.markdown(
    "Bring a CSV, TSV or .xlsx file with one row for each example: up to "
    f"{MAX_BYTES // 10**6} MB, {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns. It stays in this "
    "server's memory while you visit other pages, is never written to disk or shown to anyone "
    "else, and is released when you close or reload this tab."
)

own = workspace()
choices = choose_file(own)
if choices and (found := read(own, choices)) and (asked := ask(own, choices, *found)):
    answers, findings = asked
    if choices.running != answers:
        st.button(
            "Run the course on it",
            type="primary",
            on_click=setattr,
            args=(choices, "running", answers),
        )
    else:
        try:
            results(own, choices, found[0], answers, findings)
        except TableError as error:
            complain(error)
