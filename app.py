"""Overfit Lab. Start it with `streamlit run app.py`. This file is the only list of pages."""

import gc
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware

from overfitlab import simulation
from overfitlab.ui import assets, course, crowds, frame, membership, workspace
from overfitlab.ui.address import announce, same_origin_only

PARTS = {
    "Seeing it": [
        "memorising",
        "fitting-graph",
        "bias-variance",
        "learning-curves",
        "overconfidence",
    ],
    "Fixing it": [
        "pruning",
        "too-many-columns",
        "penalty",
        "l1-l2",
        "early-stopping",
        "dropout",
        "augmentation",
        "levers",
    ],
    "Trusting the score": ["cv-lottery", "splits", "leakage", "nested-cv"],
    "Beyond the U": ["double-descent"],
}
CORE = [
    "fitting-graph",
    "bias-variance",
    "learning-curves",
    "l1-l2",
    "early-stopping",
    "cv-lottery",
    "leakage",
]
TOOLS = {
    "Practise": {
        "start-check": "Check at the start",
        "clinic": "Clinic",
        "your-data": "Your own table",
        "glossary": "Glossary",
        "end-check": "Check at the end",
    },
    "Live class": {"class": "Join a class", "teach": "Teach a class"},
}


def main() -> None:
    frame.navigate(course.Course(PARTS, CORE, TOOLS))


def warm_up() -> None:
    assets.gzipped("plotly.min.js")
    simulation.warm(slug for slugs in PARTS.values() for slug in slugs)
    gc.freeze()  # The libraries are loaded for good: spare the collector from walking them.
    gc.set_threshold(5000)  # With 200 sessions a full collection stops everyone for 0.2 s.


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    announce()
    for chore in (warm_up, membership.purge_hourly):
        threading.Thread(target=chore, daemon=True).start()
    yield


# A function as the entry point keeps Streamlit from treating pages/ as pages in their own right.
app = st.App(
    main,
    lifespan=lifespan,
    routes=[assets.ROUTE, *workspace.ROUTES, *membership.ROUTES],
    middleware=[
        Middleware(same_origin_only),
        Middleware(crowds.take_turns),
    ],
    on_script_error=frame.apologise,
)
