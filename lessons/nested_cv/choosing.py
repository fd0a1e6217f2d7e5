"""The first two steps: a contest on noise, and one search with rows kept back to judge it."""

from collections.abc import Iterable

import numpy as np

from lessons.nested_cv.experiment import Result
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.folds import ROLE_KEYS, outline_strip, roles, strip_panel, strips
from overfitlab.drawing.penalties import penalty_axis, short_number
from overfitlab.drawing.scores import score_curves
from overfitlab.drawing.styles import ACCENT, BASELINE, INK, MUTED, PAPER, TEST, TRUTH, VALIDATION
from overfitlab.science.tuning_data import three_parts

ACCURACY = "Accuracy (higher is better)"
WAITING = "–"


def percent_frames(scores: Iterable[float | None]) -> Frames:
    return Frames(WAITING if score is None else f"{score:.1%}" for score in scores)


def accuracy_axis(*scores: Iterable[float]) -> Axis:
    lowest = min(0.45, *(min(some) for some in scores))
    return Axis((lowest - 0.04, 1.02), ACCURACY, format=".0%")


def winner(result: Result, words: Words) -> Stage:
    table, entrants = result.table, result.entrants
    reach = max(0.25, float(np.abs(entrants.validation - 0.5).max()) + 0.04)
    span = (0.5 - reach, 0.5 + reach)
    cloud = Panel(
        "Every candidate so far",
        Axis(span, "Validation accuracy (higher is better)", format=".0%"),
        Axis(span, "True accuracy (higher is better)", format=".0%"),
        alt="Each candidate's validation score against its score on fresh rows.",
        keys=[Key("winner", ACCENT, "ring")],
    )
    cloud.line(span, span, MUTED)
    cloud.text(0.5 + 0.7 * reach, 0.5 + 0.8 * reach, "score = truth", MUTED, align="right")
    cloud.dots(entrants.validation[0], entrants.truth[0], VALIDATION, size=7)
    with cloud.secret():
        tried = Frames(table.tried)
        cloud.dots(
            entrants.validation, entrants.truth, VALIDATION, size=7, opacity=0.4, count=tried
        )
        cloud.dots(Frames(table.validation), Frames(table.truth), ACCENT, size=18, hollow=True)
    record = Panel(
        "The winner so far",
        Axis((1, len(table)), "Candidates tried (log scale)", log=True),
        Axis(span, ACCURACY, format=".0%"),
        alt="The winner's validation score and its truth, as more candidates are tried.",
        weight=1.3,
    )
    score_curves(record, table.tried, table)
    leaders = entrants.leader + 1
    return Stage(
        rows=[[cloud, record]],
        slider=Slider("Candidates tried", table.tried, [str(n) for n in table.tried]),
        readouts=[
            Readout("Winner", Frames(f"No. {n}" for n in leaders), note="best so far"),
            Readout("Its score", percent_frames(table.validation), VALIDATION, "5 folds", True),
            Readout("Its truth", percent_frames(table.truth), TRUTH, "fresh rows", True),
        ],
        caption=Frames(
            words.caption("record" if leader == n else "holds", tried=n, leader=leader)
            for n, leader in zip(table.tried, leaders, strict=True)
        ),
        teaser=words.caption("teaser"),
    )


def holdout(result: Result, words: Words) -> Stage:
    table, facts = result.table, result.facts
    phases = ["lock", "divide", *["search"] * len(table), "refit", "test"]
    tried = np.cumsum([phase == "search" for phase in phases])
    lambdas = [short_number(table["lambda"][max(count - 1, 0)]) for count in tried]
    names = {
        "lock": "Lock the test rows away",
        "divide": "Split the rest again",
        "refit": "Refit the winner",
        "test": "Test once",
    }
    texts = [names.get(phase, f"Try λ = {lam}") for phase, lam in zip(phases, lambdas, strict=True)]
    leaders = [int(table.validation[:count].argmax()) if count else None for count in tried]
    leading = Frames(WAITING if i is None else short_number(table["lambda"][i]) for i in leaders)
    scores = percent_frames(None if i is None else table.validation[i] for i in leaders)

    def at_the_end(score: float) -> Frames:
        return percent_frames(score if phase == "test" else None for phase in phases)

    return Stage(
        rows=[[three_sets(result, phases), one_search(result, phases, tried)]],
        slider=Slider("Move", np.arange(1, len(phases) + 1), texts, start=2),
        readouts=[
            Readout("Best λ", leading, note="so far", secret=True),
            Readout("Validation", scores, VALIDATION, "chooses", secret=True),
            Readout("Test", at_the_end(table.test[0]), TEST, "judges", secret=True),
            Readout("Truth", at_the_end(result.best_truth), TRUTH, "of the refit", secret=True),
        ],
        caption=Frames(
            words.caption(phase, value=lam, **facts)
            for phase, lam in zip(phases, lambdas, strict=True)
        ),
        teaser=words.caption("teaser"),
    )


def three_sets(result: Result, phases: list[str]) -> Panel:
    rows = result.settings.rows
    sub_training, validation, test = three_parts(rows)
    training, nothing = np.r_[sub_training, validation], np.array([])
    lines = {
        "Split": {"training": training, "": nothing, "test": test},
        "Search": {"sub-training": sub_training, "validation": validation},
        "Refit": {"training, with the best λ": training},
        "Judge": {"": nothing, " ": nothing, "test": test},
    }
    alt = "Which rows each move uses: the first split, the search, the refit and the test."
    panel = strip_panel("Who sees which rows", list(lines), rows, alt=alt, keys=ROLE_KEYS)
    current = [{"lock": 0, "refit": 2, "test": 3}.get(phase, 1) for phase in phases]
    for line, parts in enumerate(lines.values()):
        opacity = Frames(1 if now >= line else 0.2 for now in current)
        strips(panel, roles([list(parts.values())], rows), line=line, opacity=opacity)
        for role, (name, part) in enumerate(parts.items()):
            if len(part):
                ink = PAPER if role else INK
                panel.text(part.mean() + 0.5, line + 0.5, name, ink, halo=False, opacity=opacity)
    outline_strip(panel, current)
    return panel


def one_search(result: Result, phases: list[str], tried: np.ndarray) -> Panel:
    table, best = result.table, result.best
    panel = Panel(
        "The grid search",
        penalty_axis(table.C),
        accuracy_axis(table.validation, table.test, table.truth),
        alt="Validation accuracy at each lambda tried so far, then the winner's test score.",
        keys=[Key("validation", VALIDATION, "circle"), Key("test", TEST, "diamond")],
    )
    panel.level(0.5, BASELINE, "No skill")
    chosen = Frames(int(phase in ("refit", "test")) for phase in phases)
    tested = Frames(int(phase == "test") for phase in phases)
    panel.dots(table.C, panel.y.range[0], MUTED, size=7, count=Frames(tried), clip=False)
    with panel.secret():
        panel.curve(table.C, table.truth, TRUTH, "Truth")
        panel.line(table.C, table.validation, VALIDATION, count=Frames(tried))
        panel.dots(table.C, table.validation, VALIDATION, count=Frames(tried), clip=False)
        panel.dots(
            table.C[best], table.validation[best], ACCENT, size=19, hollow=True, count=chosen
        )
        panel.dots(table.C[best], table.test[0], TEST, size=12, shape="diamond", count=tested)
    return panel
