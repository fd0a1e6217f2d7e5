"""Runs the course on a learner's table, and shows each part as soon as it is ready."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import streamlit as st

from overfitlab import content
from overfitlab.markup import tag
from overfitlab.tables import charts, markup, report, script, verdict
from overfitlab.tables.answers import Answers
from overfitlab.tables.model import Finding, Table, counted
from overfitlab.tables.problem import pose
from overfitlab.tables.study import Study
from overfitlab.ui import course
from overfitlab.ui.components import scrubber
from overfitlab.ui.sections import progress_bar
from overfitlab.ui.table_upload import Choices
from overfitlab.ui.workspace import Workspace

T = TypeVar("T")


def results(
    own: Workspace, choices: Choices, table: Table, answers: Answers, findings: list[Finding]
) -> None:
    key = (choices.options, answers)
    st.header("3. What does the course say?", anchor=False)
    top = st.empty()

    def step(name: str, doing: str, compute: Callable[[], T]) -> T:
        # Each step queues afresh, so several learners' tables take turns.
        return own.get(name, key, compute, progress_bar(top, doing))

    study = step("study", "Splitting the rows…", lambda: Study(pose(table, answers)))
    st.html(tag("p", step("method", "Splitting the rows…", lambda: verdict.method(study.problem))))
    for number, (section, said) in enumerate(verdict.WORDS["sections"].items(), start=1):
        doing = f"Step {number} of 5: {said['title']}"
        packed = step(section, doing, partial(lambda s: charts.stage(study, s).pack(), section))
        st.markdown(f"### {said['title']}\n{said['text']}")
        scrubber(packed, f"table-{section}", name=f"table {section} {hash((choices.digest, key))}")
    judged = step(
        "verdict", "Step 5 of 5: other folds, and the careless score", lambda: verdict.judge(study)
    )
    is_open = key in choices.opened
    if is_open:
        step("test", "Scoring the test rows…", lambda: study.test)

    with top.container(border=True):
        st.subheader(judged.title, anchor=False)
        st.markdown(f"{judged.text}\n\n**Next:** {judged.next}")
        course.link(judged.lesson, f"The lesson: {content.words(judged.lesson).title}")
        st.html(markup.score_grid(study, is_open))
        count = len(choices.opened)
        worn = " They have now helped you to choose, so their score is too good." * (count > 1)
        st.markdown(f"The test rows have been opened **{counted(count, 'time')}**.{worn}")
        own.downloads["report.html"] = partial(
            report.report, own.name, table, findings, study, count, is_open
        )
        own.downloads["reproduce.py"] = partial(script.script, own.name, *key, is_open)
        with st.container(horizontal=True):
            if not is_open:
                st.button(
                    "Open the test rows",
                    on_click=choices.opened.append,
                    args=(key,),
                    help="Do this once, when you have finished choosing.",
                )
            st.link_button("Download the report", f"{own.url}/report.html")
            st.link_button("Download the script", f"{own.url}/reproduce.py")
