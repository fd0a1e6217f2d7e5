"""The parts of a lesson's page, in the order that a page calls them.

Each element costs the server a third of a millisecond on every run, so headings share an element
with their text, folded parts are drawn only when open, and page.css does the layout.
"""

import logging
from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from overfitlab import simulation
from overfitlab.simulation import Simulation
from overfitlab.ui.components import scrubber
from overfitlab.ui.visit import Visit
from overfitlab.ui.widgets import tries, widget


def progress_bar(slot: DeltaGenerator, doing: str) -> Callable[[float | None], None]:
    """A listener for the engine. The bar appears in `slot` only if there is a wait."""

    def waiting(share: float | None) -> None:
        slot.progress(min(share or 0.0, 1.0), "Waiting for a turn…" if share is None else doing)

    return waiting


def lead(visit: Visit) -> Simulation:
    """The question and its setting. Returns the run that the rest of the page shows."""
    st.title(visit.words.question, anchor=False)
    if visit.settings.STEPS:
        widget(visit, visit.settings.STEPS, label_visibility="collapsed")
    slot = bar = st.empty()
    if visit.settings.slow:
        row = slot.container(horizontal=True, vertical_alignment="center")
        bar = row.empty()
        row.button("Stop and reset", on_click=visit.reset)
    try:
        run = simulation.simulate(visit.slug, visit.settings, progress_bar(bar, "Fitting…"))
    except Exception:
        logging.getLogger("overfitlab").exception("%s failed with %r", visit.slug, visit.settings)
        slot.error("These settings could not be run. Reset the lesson to carry on.")
        st.button("Reset", on_click=visit.reset)
        st.stop()
    _check_link(visit, run)
    if visit.refused:
        slot = slot.container()
        slot.warning(visit.complaint)
    slot.markdown(run.fill(visit.words.setting))
    return run


def _check_link(visit: Visit, run: Simulation) -> None:
    low, high = run.slider_range
    from_link = (visit.cue or "").startswith("link")
    if from_link and isinstance(visit.at, float) and not low <= visit.at <= high:
        visit.refused.append(f"`at` must be a number from {low:g} to {high:g}")
        visit.send_slider(None)


def play(visit: Visit, run: Simulation) -> None:
    """The main slider, the read-outs and the charts."""
    value = run.result.facts[visit.at] if isinstance(visit.at, str) else visit.at
    cue = {"id": visit.cue, "value": None if value is None else float(value)} if visit.cue else None
    scrubber(run.stage, "stage", name=visit.name, revealed=visit.revealed, cue=cue, linked=True)


def what_happened(visit: Visit, run: Simulation) -> None:
    """Things to try, and the words that are true of this run. They wait for the prediction."""
    if not visit.revealed:
        st.caption(
            "Make your prediction, or press **Just show me**, to see what happened, and why."
        )
        return
    tries(visit)
    finding = visit.words.findings[run.result.finding]
    notes = [visit.words.notes[note] for note in run.result.notes]
    heading = f"## What happened\n**{finding.title}** {finding.text}"
    st.markdown(run.fill("\n\n".join([heading, *notes])))
    folded = st.expander("The main table", key="prose-table", on_change="rerun")
    if folded.open:
        table = run.result.table
        height: Any = 360 if len(table) > 9 else "content"
        folded.table(
            table.style.format(precision=visit.words.digits), hide_index=True, height=height
        )
        csv = table.to_csv(index=False)
        folded.download_button("Download as CSV", csv, f"{visit.slug}.csv", on_click="ignore")


def aside(visit: Visit, run: Simulation, name: str) -> None:
    """A further picture with its own text, if this run has it."""
    if name in run.asides and visit.revealed:
        passage = visit.words.asides[name]
        st.markdown(run.fill(f"## {passage.title}\n{passage.text}"))
        scrubber(run.asides[name], f"aside-{name}", name=f"{visit.name}/{name}")


def the_idea(visit: Visit) -> None:
    if not visit.revealed:
        return
    st.markdown(f"## The idea\n{visit.words.idea}")
    maths = st.expander("The maths", key="prose-maths", on_change="rerun")
    if maths.open:
        maths.markdown(visit.words.maths)
