"""Asks the check at the start or the end of the course, and says what it found."""

import streamlit as st

from overfitlab import content
from overfitlab.study import checks
from overfitlab.ui import course
from overfitlab.ui.progress import record
from overfitlab.ui.questions import ask, feedback


def take(check: str) -> dict[str, bool] | None:
    """The marks, once the check has been handed in; until then, its questions."""
    if check in record().checks:
        return checks.marks(check, record().checks[check])
    questions = checks.questions(check)

    def hand_in() -> None:
        chosen = {q.id: st.session_state[f"{check}/{q.id}"] for q in questions}
        record().checks[check] = {slug: n for slug, n in chosen.items() if n is not None}

    with st.form(check, border=False):
        for question in questions:
            ask(question, f"{check}/{question.id}")
        st.form_submit_button("Hand it in", type="primary", on_click=hand_in)
    return None


def _forget(check: str) -> None:
    record().checks.pop(check, None)


def review(check: str) -> None:
    answers = record().checks[check]
    with st.expander("Go through the answers"):
        for question in checks.questions(check):
            st.markdown(f"**{question.ask}**")
            if chosen := question.chosen(answers.get(question.id)):
                st.markdown(f"You chose: {chosen.text}")
                feedback(chosen)
            else:
                st.markdown(f"Left blank. See *{content.words(question.id).title}*.")
    st.button("Take it again", on_click=_forget, args=(check,))


def suggest(slugs: list[str], verb: str) -> None:
    for slug in slugs:
        course.link(slug, f"{verb}: {content.words(slug).question}")
