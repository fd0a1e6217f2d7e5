"""The prediction before a lesson, and the questions after it."""

from typing import Any

import streamlit as st

from overfitlab.content import Option, Question
from overfitlab.simulation import Simulation
from overfitlab.ui.progress import record
from overfitlab.ui.visit import Visit

SKIPPED = ""


def predict(visit: Visit, run: Simulation) -> None:
    """Ask for one tap. Afterwards, show the guess beside what happened in the run on screen."""
    prediction = visit.words.prediction
    if not visit.revealed:
        with st.container(key="predict", horizontal=True, vertical_alignment="center"):
            st.markdown(f"**Predict:** {run.fill(prediction.ask)}", width="content")
            with st.container(horizontal=True, gap="xsmall", width="content"):
                for option, text in (prediction.options | {SKIPPED: "Just show me"}).items():
                    st.button(
                        text,
                        type="secondary" if option else "tertiary",
                        on_click=lambda option: record().predictions.update({visit.name: option}),
                        args=(option,),
                    )
        return
    guess, answer = record().predictions.get(visit.name, SKIPPED), run.result.answer
    outcome = f"In this run: **{prediction.options[answer]}**."
    if guess in prediction.options:
        verdict = ":material/check_circle:" if guess == answer else ":material/swap_horiz:"
        outcome = f"You said: **{prediction.options[guess]}**. {verdict} {outcome}"
    st.markdown(f"> {run.fill(prediction.ask)} {outcome}")


def ask(question: Question, key: str, **options: Any) -> None:
    """The widget's value is the chosen option's place, or None."""
    texts = [option.text for option in question.options]
    label = f"**{question.ask}**"
    st.radio(label, range(len(texts)), None, texts.__getitem__, key=key, **options)


def feedback(option: Option) -> None:
    if option.correct:
        st.success(f"**Right.** {option.feedback}", icon=":material/check_circle:")
    else:
        st.warning(f"**Not quite.** {option.feedback}", icon=":material/cancel:")


def check_yourself(visit: Visit) -> None:
    """A lesson is finished once each of its questions has been answered rightly."""
    questions = {f"{visit.slug}/{question.id}": question for question in visit.words.questions}

    def answered(key: str) -> None:
        answers = record().answers
        answers[key] = st.session_state[key]
        if all(question.is_right(answers.get(name)) for name, question in questions.items()):
            record().finished[visit.slug] = True

    saved = record()
    with st.container(key="prose-questions"):
        st.header("Check yourself", anchor=False)
        for key, question in questions.items():
            place = saved.answers.get(key)
            chosen = question.chosen(place)
            st.session_state[key] = place if chosen else None
            ask(question, key, on_change=answered, args=(key,))
            if chosen:
                feedback(chosen)
        if saved.finished.get(visit.slug):
            st.markdown(":material/task_alt: **Lesson finished.**")
