"""The home page's routes through the course, and its map of the lessons."""

from collections.abc import Sequence

import streamlit as st

from overfitlab import content
from overfitlab.ui import course
from overfitlab.ui.progress import record


def _length(slugs: Sequence[str]) -> str:
    hours, minutes = divmod(5 * round(sum(content.words(slug).minutes for slug in slugs) / 5), 60)
    return f"{len(slugs)} lessons, about {hours} h {minutes:02} min"


def way_in() -> None:
    """Choose a route, and start or carry on."""
    routes = {
        "short": f"Short route: {_length(course.current().core)}",
        "whole": f"Whole course: {_length(course.lessons())}",
    }
    st.session_state["route"] = record().route
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(key="way-in", width="content"):
            _carry_on()
        st.pills(
            "Route",
            list(routes),
            format_func=routes.__getitem__,
            required=True,
            key="route",
            on_change=lambda: setattr(record(), "route", st.session_state["route"]),
            label_visibility="collapsed",
            wrap=True,
        )
        if "start" not in record().checks:
            course.link("start-check", "Not sure where to begin?", icon=None, width="content")


def _carry_on() -> None:
    last, finished, order = record().last, record().finished, course.lessons()
    if last in order and not finished.get(last):
        label = f"Continue where you left off: {content.words(last).title}"
        course.link(last, label, record().last_settings)
        return
    place = order.index(last) if last in order else 0
    onward = [
        s for s in order[place:] + order[:place] if s in course.route() and not finished.get(s)
    ]
    if onward:
        verb = "Continue where you left off" if last else "Start"
        course.link(onward[0], f"{verb}: {content.words(onward[0]).title}")
    else:
        course.link("end-check", "You have finished. See what has changed")


def lesson_cards() -> None:
    route = course.route()
    for part, slugs in course.current().parts.items():
        if shown := [slug for slug in slugs if slug in route]:
            st.subheader(part, anchor=False)
            grid = st.grid(4, min_column_width=250, border=True)
            for slug in shown:
                words, done = content.words(slug), record().finished.get(slug)
                with grid.container(gap="xxsmall", key=f"card-{slug}"):
                    course.link(slug, f"**{route.index(slug) + 1}. {words.title}**", icon=None)
                    tags = [f"{words.minutes} min"] + ["core"] * (slug in course.current().core)
                    tags += [":material/task_alt: **finished**"] * bool(done)
                    st.markdown(f"*{words.question}* {words.summary}  \n:small[{' · '.join(tags)}]")
