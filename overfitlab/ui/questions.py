"""The prediction before a lesson, and the questions after it."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from overfitlab.content import Question
from overfitlab.simulation import Simulation
from overfitlab.ui.visit import Visit, carried

SKIPPED = ""


def _guesses() -> dict[str, str]:
    return st.session_state.setdefault("guesses", {})


def revealed(visit: Visit) -> bool:
    return visit.name in _guesses() or bool(carried())


def predict(visit: Visit, run: Simulation) -> None:
    """Ask for one tap. Afterwards, show the guess beside what happened in the run on screen."""
    prediction = visit.words.prediction
    if not revealed(visit):
        with st.container(key="predict", horizontal=True, vertical_alignment="center"):
            st.markdown(f"**Predict:** {run.fill(prediction.ask)}", width="content")
            with st.container(horizontal=True, gap="xsmall", width="content"):
                for option, text in (prediction.options | {SKIPPED: "Just show me"}).items():
                    st.button(
                        text,
                        type="secondary" if option else "tertiary",
                        on_click=_guesses().update,
                        args=({visit.name: option},),
                    )
        return
    guess, answer = _guesses().get(visit.name, SKIPPED), run.result.answer
    outcome = f"In this run: **{prediction.options[answer]}**."
    if guess in prediction.options:
        verdict = ":material/check_circle:" if guess == answer else ":material/swap_horiz:"
        outcome = f"You said: **{prediction.options[guess]}**. {verdict} {outcome}"
    st.markdown(f"> {run.fill(prediction.ask)} {outcome}")


def ask(question: Question, key: str, chosen: int | None, on_answer: Callable[[int], None]) -> None:
    """One question, with the chosen option's own feedback."""
    st.session_state[key] = chosen
    st.radio(
        f"**{question.ask}**",
        range(len(question.options)),
        index=None,
        format_func=lambda index: question.options[index].text,
        key=key,
        on_change=lambda: on_answer(st.session_state[key]),
    )
    if chosen is None:
        return
    if (option := question.options[chosen]).correct:
        st.success(f"**Right.** {option.feedback}", icon=":material/check_circle:")
    else:
        st.warning(f"**Not quite.** {option.feedback}", icon=":material/cancel:")


def check_yourself(visit: Visit) -> None:
    answers: dict[str, int] = st.session_state.setdefault("answers", {})
    with st.container(key="prose-questions"):
        st.header("Check yourself", anchor=False)
        for question in visit.words.questions:
            key = f"{visit.slug}/{question.id}"
            ask(question, key, answers.get(key), partial(answers.__setitem__, key))
