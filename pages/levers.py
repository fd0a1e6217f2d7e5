"""Which fix do you try first?"""

import pandas as pd
import streamlit as st

from lessons.levers.experiment import FIXES, Settings
from lessons.levers.problem import LEVERS
from overfitlab import ui
from overfitlab.ui.progress import record
from overfitlab.ui.visit import Visit


def ask_for_order(visit: Visit, order: list[str]) -> None:
    """One tap for each place. The last tap makes the first lever the learner's prediction."""

    def pick(lever: str) -> None:
        if lever not in order:  # A quick second tap can arrive before its button has gone.
            order.append(lever)
        if len(order) == len(FIXES):
            record().predictions[visit.name] = order[0]

    ranking = st.popover("Rank all five", key="ranking", on_change="rerun")
    if not ranking.open:
        return
    with ranking:
        places = [f"{place}. {LEVERS[lever]}" for place, lever in enumerate(order, start=1)]
        st.markdown("\n".join(["Tap the levers from best to worst.", "", *places]))
        for lever in FIXES:
            if lever not in order:
                st.button(LEVERS[lever], key=f"rank {lever}", on_click=pick, args=(lever,))
        if order:
            st.button("Start again", type="tertiary", on_click=order.clear)


def compare_orders(table: pd.DataFrame, guessed: list[str]) -> None:
    lines = ["| Place | Your order | Measured | Log loss |", "|---|---|---|---|"]
    losses = table.groupby("lever", sort=False).validation.last().drop(LEVERS["no_fix"])
    for place, (name, loss) in enumerate(losses.sort_values(kind="stable").items()):
        guess = LEVERS[guessed[place]] if place < len(guessed) else ""
        lines.append(f"| {place + 1} | {guess} | {name} | {loss:.3f} |")
    caution = "Levers with close scores can swap places on a new sample."
    st.markdown("\n".join(["## Your order", caution, "", *lines]))


visit = ui.open_lesson("levers", Settings)
run = ui.lead(visit)
order = st.session_state.setdefault("lever order", [])
with st.container(horizontal=True, vertical_alignment="center"):
    ui.predict(visit, run)
    if not visit.revealed:
        ask_for_order(visit, order)

ui.play(visit, run)
ui.controls(visit)

ui.what_happened(visit, run)
if visit.revealed and order:
    compare_orders(run.result.table, order)
ui.the_idea(visit)
ui.check_yourself(visit)
ui.take_it_with_you(visit)
