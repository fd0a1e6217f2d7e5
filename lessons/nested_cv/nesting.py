"""The last two steps: folds inside folds, and the one model that is kept."""

from itertools import product

import numpy as np

from lessons.nested_cv.choosing import WAITING, accuracy_axis, percent_frames
from lessons.nested_cv.experiment import Result
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.folds import ROLE_KEYS, outline_strip, roles, strip_panel, strips
from overfitlab.drawing.penalties import penalty_axis, penalty_slider, score_panel, short_number
from overfitlab.drawing.styles import (
    ACCENT,
    BASELINE,
    CLASS_A,
    MUTED,
    PAPER,
    TEST,
    TRUTH,
    VALIDATION,
)
from overfitlab.science.linear import ZERO_WEIGHT
from overfitlab.science.tuning_data import REAL_WEIGHTS, c_grid

# An outer round and an inner one, from 0. One past the last inner round is the refit and test.
Move = tuple[int, int]


def loops(result: Result, words: Words) -> Stage:
    settings, table, inner = result.settings, result.table, result.settings.inner
    moves = list(product(range(settings.outer), range(inner + 1)))
    fits = np.cumsum([1 if j == inner else settings.candidates for _, j in moves])
    done = [i + (j == inner) for i, j in moves]
    texts = [f"Outer {i + 1}, " + ("test" if j == inner else f"inner {j + 1}") for i, j in moves]
    winners = [short_number(lam) for lam in table["lambda"]]

    def so_far(column: str) -> Frames:
        return percent_frames(table[column][:count].mean() if count else None for count in done)

    chosen = Frames(winners[i] if j == inner else WAITING for i, j in moves)
    panels = [fold_strips(result, moves, done), inner_search(result, moves)]
    return Stage(
        rows=[[*panels, outer_models(result, Frames(done))]],
        slider=Slider("Round", fits, texts),
        readouts=[
            Readout("Fits", Frames(map(str, fits)), note=f"of {fits[-1]}"),
            Readout("Winning λ", chosen, note="this outer round", secret=True),
            Readout("Test", so_far("test"), TEST, "mean so far", secret=True),
            Readout("Truth", so_far("truth"), TRUTH, "mean so far", secret=True),
        ],
        caption=Frames(
            words.caption(
                "test" if j == inner else "inner",
                i=i + 1,
                j=j + 1,
                value=winners[i],
                score=table.test[i],
                candidates=settings.candidates,
            )
            for i, j in moves
        ),
        teaser=words.caption("teaser"),
    )


def fold_strips(result: Result, moves: list[Move], done: list[int]) -> Panel:
    rounds, rows, inner = result.rounds, result.settings.rows, result.settings.inner
    outer = len(rounds)
    names = [*(f"Outer {i + 1}" for i in range(outer)), ""]
    names += [f"Inner {j + 1}" for j in range(inner)]
    alt = "The outer rounds, and under them the inner rounds within one round's training rows."
    panel = strip_panel("Two loops", names, rows, alt=alt, keys=ROLE_KEYS, weight=1.25)
    strips(panel, roles(((one.train, np.array([]), one.test) for one in rounds), rows))
    inside = [
        roles(((one.train[a], one.train[b]) for a, b in one.search.splits), rows) for one in rounds
    ]
    strips(panel, Frames(inside[i] for i, _ in moves), line=outer + 1)
    heading = Frames(f"inside outer round {i + 1}" for i, _ in moves)
    panel.text(rows / 2, outer + 0.6, heading, MUTED, size=12, bold=True)
    outline_strip(panel, (i for i, _ in moves))
    outline_strip(panel, (i if j == inner else outer + 1 + j for i, j in moves))
    with panel.secret():
        panel.text(
            [float(one.test.mean()) + 0.5 for one in rounds],
            np.arange(outer) + 0.53,
            [f"λ {short_number(lam)}" for lam in result.table["lambda"]],
            PAPER,
            size=11,
            bold=True,
            halo=False,
            count=Frames(done),
        )
    return panel


def inner_search(result: Result, moves: list[Move]) -> Panel:
    grid, inner = c_grid(result.settings.candidates), result.settings.inner
    searches = [one.search for one in result.rounds]
    panel = Panel(
        "The inner loop chooses",
        penalty_axis(grid),
        accuracy_axis(*(search.scores.ravel() for search in searches)),
        alt="Each inner round's validation scores at every lambda, and their mean.",
        keys=[Key("mean", VALIDATION, "line")],
    )
    panel.level(0.5, BASELINE)
    seen = [searches[i].scores[:, : j + 1] for i, j in moves]
    with panel.secret():
        panel.line(grid, Frames(s.T for s in seen), VALIDATION.solid().thin(), opacity=0.35)
        panel.line(grid, Frames(s.mean(axis=1) for s in seen), VALIDATION)
        panel.dots(
            Frames(grid[searches[i].winner] for i, _ in moves),
            Frames(searches[i].means.max() for i, _ in moves),
            ACCENT,
            size=17,
            hollow=True,
            count=Frames(int(j == inner) for _, j in moves),
        )
    return panel


def outer_models(result: Result, done: Frames | None = None) -> Panel:
    """Each outer round's test score and truth: all of them, or those that are `done`."""
    models = result.entrants
    numbers = models["round"]
    ticks = {float(n): str(n) for n in numbers}
    panel = Panel(
        "The outer loop judges" if done else "The outer models",
        Axis((0.5, len(models) + 0.5), "Outer round", ticks=ticks, grid=False),
        accuracy_axis(models.test, models.truth),
        alt="Each outer round's model: its test score, and its score on fresh rows.",
        keys=[Key("test", TEST, "diamond"), Key("truth", TRUTH, "ring")],
    )
    panel.level(0.5, BASELINE, "No skill")
    count = done or len(models)
    with panel.secret():
        panel.segments(numbers, models.test, numbers, models.truth, MUTED, count=count)
        panel.dots(numbers, models.truth, TRUTH, size=11, hollow=True, count=count)
    panel.dots(numbers, models.test, TEST, size=10, shape="diamond", count=count)
    return panel


def keep(result: Result, words: Words) -> Stage:
    table, best = result.table, result.best
    axis = accuracy_axis(table.validation, table.truth, result.entrants.test, result.entrants.truth)
    search, rivals = score_panel("One last search", table.C, table, y=axis), outer_models(result)
    rivals.y = axis  # The two panels are read side by side.
    with search.secret():
        search.dots(table.C[best], table.validation[best], ACCENT, size=19, hollow=True)
    with rivals.secret():
        rivals.level(result.best_truth, TRUTH, "Kept")
    used = (np.abs(result.weights) > ZERO_WEIGHT).sum(axis=1)
    return Stage(
        rows=[[weight_bars(result), search, rivals]],
        slider=penalty_slider(table.C, start=best),
        readouts=[
            Readout("Columns", Frames(map(str, used)), note="in use"),
            Readout("Validation", percent_frames(table.validation), VALIDATION, "chooses λ"),
            Readout("Nested", result.facts["nested"], TEST, "the score to report"),
            Readout("Truth", percent_frames(table.truth), TRUTH, "fresh rows", secret=True),
        ],
        caption=Frames(
            words.caption("kept" if i == best else "other", **result.facts) for i in table.index
        ),
        teaser=words.caption("teaser"),
    )


def weight_bars(result: Result) -> Panel:
    columns = np.arange(1, result.weights.shape[1] + 1)
    top = 1.08 * max(float(np.abs(result.weights).max()), 1)
    panel = Panel(
        "Fitted on all rows",
        Axis((0, len(columns) + 1), "Column", grid=False),
        Axis((-top, top), "Weight", margin=38),
        alt="The weight of each column in the model that is fitted on all rows at this lambda.",
        keys=[Key("real", CLASS_A), Key("junk", MUTED)],
        weight=0.85,
    )
    panel.level(0, MUTED)
    junk = (columns > len(REAL_WEIGHTS)).astype(int)
    panel.boxes(
        columns - 0.4, 0, columns + 0.4, Frames(result.weights), [CLASS_A, MUTED], palette=junk
    )
    return panel
