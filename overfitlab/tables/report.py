"""A study as one HTML file that needs nothing else, to hand in."""

import json
import re
import tomllib
from html import escape

import plotly.io

from overfitlab import catalog, content, export
from overfitlab.drawing import Panel
from overfitlab.drawing.encoding import plain
from overfitlab.markup import grid, tag
from overfitlab.tables import charts
from overfitlab.tables.markup import bullets, score_grid, summary
from overfitlab.tables.model import Finding, Table, counted, listed
from overfitlab.tables.study import Study
from overfitlab.tables.verdict import WORDS, judge, method

STYLE = """
body { font: 17px/1.5 system-ui, sans-serif; max-width: 48rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse }
th, td { padding: .2rem 1rem .2rem 0; text-align: left; border-bottom: 1px solid #ddd }
"""


def figure(panel: Panel, with_library: bool) -> str:
    """The panel's still curves, in the light theme's colours."""
    config = (catalog.APP_ROOT / ".streamlit/config.toml").read_text(encoding="utf-8")
    theme, drawn = tomllib.loads(config)["theme"]["light"], panel.describe()
    layout = drawn["layout"] | {
        "title": {"text": drawn["title"]},
        "height": 340,
        "margin": {"t": 50},
    }
    text = json.dumps({"data": drawn["traces"], "layout": layout}, default=plain)
    coloured = json.loads(
        re.sub(r"var\(--st-(\w+)-color\)", lambda hue: theme[f"{hue[1]}Color"], text)
    )
    quiet = {"displayModeBar": False, "showSendToCloud": False}
    return plotly.io.to_html(
        coloured, quiet, include_plotlyjs=with_library, full_html=False, validate=False
    )


def report(
    file_name: str,
    table: Table,
    findings: list[Finding],
    study: Study,
    opened: int,
    with_test: bool,
) -> str:
    verdict, answers, tables = judge(study), study.problem.answers, study.tables()
    given = {
        "Target": answers.target,
        "Task": answers.task,
        "Rows belong together by": answers.group or "nothing",
        "Time": answers.time or "does not matter",
        "Left out": listed(list(answers.left_out), 100) or "nothing",
        "Codes for missing": ", ".join(f"{name}: {code:g}" for name, code in answers.codes)
        or "none",
        "Seed": answers.seed,
    }
    body = [
        tag("h1", f"Can I trust the score on {file_name}?"),
        tag("h2", verdict.title),
        tag("p", verdict.text),
        tag("p", f"Next: {verdict.next} See the lesson “{content.words(verdict.lesson).title}”."),
        score_grid(study, with_test),
        tag("p", f"The test rows were opened {counted(opened, 'time')}."),
        tag("h2", "The table"),
        tag("p", summary(table)),
        bullets(findings, most=500),
        grid(["Question", "Answer"], given.items()),
        tag("p", method(study.problem)),
    ]
    for section, keys in charts.SECTIONS.items():
        body += [
            tag("h2", WORDS["sections"][section]["title"]),
            tag("p", WORDS["sections"][section]["text"]),
        ]
        for key in keys:
            numbers = tables[key].map("{:.4g}".format)
            body.append(figure(charts.panel(study, section, key), with_library=key == "tree"))
            body.append(
                f"<details><summary>Numbers</summary>{grid(numbers, numbers.to_numpy())}</details>"
            )
    body.append(tag("p", f"Made by Overfit Lab with {export.versions()}."))
    head = (
        '<meta charset="utf-8"><meta name="viewport" '
        f'content="width=device-width"><title>{escape(file_name)}</title>'
    )
    head += f"<style>{STYLE}</style>"
    return f'<!doctype html><html lang="en"><head>{head}</head><body>{"".join(body)}</body></html>'
