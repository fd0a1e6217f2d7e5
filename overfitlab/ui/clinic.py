"""The clinic's two exercises."""

from collections.abc import Mapping
from typing import Literal

import streamlit as st

from overfitlab import content
from overfitlab.clinic import charts
from overfitlab.clinic.curves import curve_case
from overfitlab.clinic.leaks import NO_FAULT, leak_case
from overfitlab.clinic.words import words
from overfitlab.content import Option
from overfitlab.engine import ENGINE
from overfitlab.settings import BaseSettings, setting
from overfitlab.ui import course
from overfitlab.ui.components import scrubber
from overfitlab.ui.questions import feedback


class Settings(BaseSettings):
    exercise: Literal["curves", "leak"] = setting(
        "curves", "Exercise", choices={"curves": "Read the curves", "leak": "Find the leak"}
    )


def _pick(ask: str, options: Mapping[str, str], key: str) -> str | None:
    """One tap, which is final: the outcome would give the answer away."""
    picks: dict[str, str] = st.session_state.setdefault("clinic picks", {})
    st.session_state[key] = picks.get(key)
    st.pills(
        f"**{ask}**",
        list(options),
        format_func=options.__getitem__,
        key=key,
        on_change=lambda: picks.update({key: st.session_state[key]} | picks),
        required=True,
        wrap=True,
    )
    return picks.get(key)


def _mark(key: str, right: bool, text: str, lesson: str) -> None:
    st.session_state.setdefault("clinic marks", {})[key] = right
    feedback(Option(text="", feedback=text, correct=right))
    course.link(lesson, f"The lesson: {content.words(lesson).title}")


def tally() -> None:
    if marks := st.session_state.get("clinic marks"):
        st.markdown(f"{sum(marks.values())} right of {len(marks)} on this visit", width="content")


def read_the_curves(seed: int) -> None:
    case = ENGINE.get(("curve case", seed), lambda: curve_case(seed))
    chart, problems = words().charts[case.chart], words().problems
    st.markdown(chart.text.format(**case.facts))
    left, right = st.columns(2, gap="medium")
    with left:
        scrubber(ENGINE.get(("symptoms", seed), lambda: charts.symptoms(case).pack()), "symptoms")
    with right:
        problem = _pick("What is the model's state?", problems, f"problem {seed}")
        remedy = _pick("What would help most?", chart.remedies, f"remedy {seed}")
        if problem is None or remedy is None:
            return
        before, yours, best = (
            charts.score_text(case, case.truths[name]) for name in ("nothing", remedy, case.cure)
        )
        text = (
            f"{problems[case.problem]}. {chart.signs[case.cure]} On fresh rows it scores {before}."
        )
        if remedy not in ("nothing", case.cure):
            text += f" After your remedy: {yours}."
        if case.cure == "nothing":
            text += " No remedy made a clear improvement."
        else:
            text += f" After the best, *{chart.remedies[case.cure].lower()}*: {best}."
        _mark(f"curves {seed}", (problem, remedy) == (case.problem, case.cure), text, chart.lesson)
    scrubber(charts.remedies(case, chart.remedies, remedy).pack(), "outcome")


def find_the_leak(seed: int) -> None:
    case = ENGINE.get(("leak case", seed), lambda: leak_case(seed))
    story, parts = case.story, case.story.parts(case.leaky)
    claimed, deployed = (f"{score:.2f}" for score in case.told)
    st.markdown(f"### {story.title}\n{story.text} The reported AUC is **{claimed}**.")
    columns = [f"- `{name}`: {text}" for name, text in parts.items() if name in story.columns]
    steps = [f"1. {text}" for name, text in parts.items() if name not in story.columns]
    left, right = st.columns(2, border=True)
    left.markdown("\n".join(["**The columns**", *columns]))
    right.markdown("\n".join(["**The pipeline**", *steps]))
    options = {name: name.replace("_", r"\_") for name in [*parts, NO_FAULT]}
    picked = _pick("Will that score hold? If not, point at the fault.", options, f"fault {seed}")
    if picked is None:
        return
    text = f"Claimed {claimed}; deployed on fresh rows, {deployed}. "
    if case.leaky:
        text += f"The fault is in `{case.faults[0]}`. {story.leaky}"
    else:
        text += f"No clear difference: the score held. {story.sound}"
    left, right = st.columns(2, gap="medium")
    with left:
        _mark(f"leak {seed}", picked in case.faults, text, story.lesson)
    with right:
        scrubber(charts.deployment(case).pack(), "outcome")
