"""The parts of a lesson's page, in the order that a page calls them."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from overfitlab import simulation
from overfitlab.simulation import Simulation
from overfitlab.ui.components import scrubber
from overfitlab.ui.questions import revealed
from overfitlab.ui.visit import Visit
from overfitlab.ui.widgets import tries, widget


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[float | None], None]]:
    """A listener for the engine. The bar appears only if there is a wait."""
    slot = st.empty()

    def waiting(share: float | None) -> None:
        slot.progress(min(share or 0.0, 1.0), "Waiting for a turn…" if share is None else doing)

    yield waiting
    slot.empty()


def lead(visit: Visit) -> Simulation:
    """The question and its setting. Returns the run that the rest of the page shows."""
    with st.container(key="lead"):
        st.title(visit.words.question, anchor=False)
        if visit.settings.STEPS:
            widget(visit, visit.settings.STEPS, label_visibility="collapsed")
        run = _simulate(visit)
        st.markdown(run.fill(visit.words.setting))
        _check_link(visit, run)
    return run


def _simulate(visit: Visit) -> Simulation:
    way_out = st.empty()
    if visit.settings.slow:
        way_out.button("Stop and go back to the quick size", on_click=visit.reset)
    try:
        with progress_bar("Fitting the models…") as waiting:
            run = simulation.simulate(visit.slug, visit.settings, waiting)
    except Exception:
        logging.getLogger("overfitlab").exception("%s failed with %r", visit.slug, visit.settings)
        st.error("These settings could not be run. Reset the lesson to carry on.")
        way_out.button("Reset", on_click=visit.reset)
        st.stop()
    way_out.empty()
    return run


def _check_link(visit: Visit, run: Simulation) -> None:
    low, high = run.slider_range
    from_link = (visit.cue or "").startswith("link")
    if from_link and isinstance(visit.at, float) and not low <= visit.at <= high:
        visit.refused.append(f"`at` must be a number from {low:g} to {high:g}")
        visit.send_slider(None)
    if visit.refused:
        st.warning(f"Part of this link fell back to the default: {'; '.join(visit.refused)}.")


def play(visit: Visit, run: Simulation) -> None:
    """The main slider, the read-outs and the charts."""
    value = run.result.facts[visit.at] if isinstance(visit.at, str) else visit.at
    cue = {"id": visit.cue, "value": None if value is None else float(value)} if visit.cue else None
    with st.container(key="stage"):
        scrubber(run.stage, "main", name=visit.name, revealed=revealed(visit), cue=cue, linked=True)


def what_happened(visit: Visit, run: Simulation) -> None:
    """Things to try, and the words that are true of this run. They wait for the prediction."""
    with st.container():
        if not revealed(visit):
            st.caption("Make your prediction, or press **Just show me**, to see what happened.")
            return
        tries(visit)
        with st.container(key="prose-finding"):
            finding = visit.words.findings[run.result.finding]
            notes = [visit.words.notes[note] for note in run.result.notes]
            heading = f"## What happened\n**{finding.title}** {finding.text}"
            st.markdown(run.fill("\n\n".join([heading, *notes])))
            _numbers(visit, run)


def _numbers(visit: Visit, run: Simulation) -> None:
    folded = st.expander("The numbers behind the chart", key="numbers", on_change="rerun")
    if folded.open:
        table = run.result.table.style.format(precision=visit.words.digits)
        folded.table(table, hide_index=True, height=360 if len(run.result.table) > 9 else "content")


def aside(visit: Visit, run: Simulation, name: str) -> None:
    """A further picture with its own text, if this run has it."""
    with st.container():
        if name in run.asides and revealed(visit):
            passage = visit.words.asides[name]
            with st.container(key=f"prose-{name}"):
                st.markdown(run.fill(f"## {passage.title}\n{passage.text}"))
            scrubber(run.asides[name], f"aside-{name}", name=f"{visit.name}/{name}")


def the_idea(visit: Visit) -> None:
    words = visit.words
    with st.container(key="prose-idea"):
        st.markdown(f"## The idea\n{words.idea}")
        maths = st.expander("The maths", key="maths", on_change="rerun")
        if maths.open:
            maths.markdown(words.maths)
