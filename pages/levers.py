"""Which fix do you try first?"""

import pandas as pd
import streamlit as st

from lessons.levers.experiment import FIXES, Settings
from lessons.levers.problem import LEVERS
from overfitlab import ui
from overfitlab.ui.questions import revealed


def ask_for_order() -> None:
    """Streamlit forgets a widget that leaves the page, so the order is kept under its own key."""
    with st.popover("Rank all five"):
        st.multiselect(
            "Pick the levers from best to worst. Then tap your winner to see how they did.",
            FIXES,
            default=st.session_state.get("lever order"),
            format_func=LEVERS.__getitem__,
            key="lever picks",
            on_change=lambda: st.session_state.update(
                {"lever order": st.session_state["lever picks"]}
            ),
        )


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
with st.container(horizontal=True, vertical_alignment="center"):
    ui.predict(visit, run)
    if not revealed(visit):
        ask_for_order()

ui.play(visit, run)
ui.controls(visit)

ui.what_happened(visit, run)
if revealed(visit) and (order := st.session_state.get("lever order")):
    compare_orders(run.result.table, order)
ui.the_idea(visit)
ui.check_yourself(visit)
ui.take_it_with_you(visit)
