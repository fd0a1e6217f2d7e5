"""What a student sees in a live class, as HTML. The roll holds no true score before the reveal."""

from html import escape
from typing import NamedTuple, TypedDict

from overfitlab.classroom import charts
from overfitlab.classroom.activities import SPANS
from overfitlab.classroom.model import MOST_TRIES, SEAT_GONE, Answer, Round, Seat
from overfitlab.classroom.roll import Preview, Roll
from overfitlab.classroom.rounds import ACTIVITIES
from overfitlab.classroom.taps import ONLY_CHOICE
from overfitlab.markup import from_markdown, tag


class Screen(TypedDict, total=False):
    """The parts, from the top down. The browser redraws only those that have changed."""

    seat: str
    head: str
    stage: dict[str, str]  # for the scrubber
    form: str
    status: str
    board: str


class View(NamedTuple):
    screen: Screen
    round: int = 0
    state: str = ""
    mark: str | None = None  # names the round, among all classes
    page: str = "class"  # where the round is played
    query: dict[str, str] | None = None
    preview: Screen | None = None  # of that page


def _head(title: str, text: str = "") -> str:
    return f"<h1>{from_markdown(title)}</h1>" + (f"<p>{from_markdown(text)}</p>" if text else "")


def _note(tone: str, text: str) -> str:
    return f'<p class="ol-said {tone}">{from_markdown(text)}</p>'


GONE = View({"head": _note("neutral", SEAT_GONE)})


def view(roll: Roll, seat: Seat, last_score: float | None = None) -> View:
    room, played = roll.room, roll.room.round
    screen: Screen = {"seat": tag("small", f"Class {room.code} · {seat.name}")}
    if played is None:
        waiting = "Keep this page open. It changes when your teacher starts something."
        return View(screen | {"head": _head("You are in", waiting)})
    which = played.number, played.state, f"{room.code}-{played.number}"
    if played.kind == "lesson":
        preview = _preview(roll.preview) if roll.preview else None
        return View(screen | _lesson(played), *which, played.page, played.spec["settings"], preview)
    if played.kind == "poll":
        return View(screen | _poll(played, roll.answers[seat]), *which)
    return View(screen | _activity(roll, played, seat, last_score), *which)


def _lesson(played: Round) -> Screen:
    if played.page == "class":
        return {"head": _head(played.spec["title"], "The course no longer has this lesson.")}
    button = '<button type="button" class="ol-primary" data-go>Go to the lesson</button>'
    return {"head": _head(played.spec["title"]), "form": button}


def _preview(preview: Preview) -> Screen:
    coming = '<p class="ol-coming">The prediction and the rest of the lesson are on their way…</p>'
    screen: Screen = {"head": _head(preview.question, preview.setting) + coming}
    if preview.stage:
        screen["stage"] = {"stage": preview.stage, "name": preview.slider}
    return screen


def _poll(played: Round, mine: Answer | None) -> Screen:
    spec, chosen = played.spec, int(mine.choice) if mine else None
    buttons = [
        f'<button name="choice" value="{place}" aria-pressed="{str(place == chosen).lower()}"'
        f"{' disabled' * (played.state != 'open')}>{from_markdown(text)}</button>"
        for place, text in enumerate(spec["options"])
    ]
    if played.state == "revealed":
        status = f"<p>The answer: <b>{from_markdown(spec['options'][spec['right']])}</b></p>"
        if chosen is not None:
            tone, verdict = ("good", "Right") if chosen == spec["right"] else ("wrong", "Not quite")
            status += _note(tone, f"**{verdict}.** {spec['feedback'][chosen]}")
    elif played.state == "closed":
        status = _note("neutral", "Voting is closed. Watch the screen.")
    else:
        status = _note("good", "Saved. You can change it until voting closes.") if mine else ""
    return {"head": _head(spec["title"]), "form": "".join(buttons), "status": status}


def _activity(roll: Roll, played: Round, seat: Seat, last_score: float | None) -> Screen:
    said, mine = ACTIVITIES[played.kind], roll.answers[seat]
    text = said["moral" if played.state == "revealed" else "student"]
    screen: Screen = {"head": _head(played.spec["title"], text), "status": ""}
    if played.state == "open" and played.kind == "leaderboard":
        screen["form"] = _entry_form(seat, said["action"])
    elif played.state == "open" and not mine:
        screen["form"] = _action(said["action"], ONLY_CHOICE[played.kind])
    if played.kind == "curves":
        screen["stage"] = {
            "stage": charts.curves(played, [seat.number], 260).pack(),
            "name": "mine",
        }
    if mine and played.kind == "curves":
        screen["status"] = _note("good", "Saved. Your curve is on the screen.")
    elif mine and played.kind == "lottery":
        screen["status"] = _split(mine)
    elif mine:
        screen |= _standing(roll.board, mine, last_score)
    if played.state == "closed":
        screen["status"] += _note("neutral", "This round is closed. Watch the screen.")
    return screen


def _action(label: str, choice: str = "") -> str:
    return f'<button class="ol-primary" name="choice" value="{choice}">{escape(label)}</button>'


def _split(drawn: Answer) -> str:
    text = f"Saved. Your holdout accuracy is **{drawn.score:.0%}**."
    if drawn.truth is not None:
        text += f" On fresh rows your tree scores **{drawn.truth:.1%}**."
    return _note("good", text)


def _entry_form(seat: Seat, action: str) -> str:
    def field(name: str, label: str, kind: str, value: int) -> str:
        span = SPANS[name]
        shown = f'<output aria-hidden="true">{value}</output>' if kind == "range" else ""
        return (
            f'<div class="ol-field"><label for="ol-{name}">{label}</label>{shown}'
            f'<input id="ol-{name}" name="{name}" type="{kind}" value="{value}" required '
            f'min="{span[0]}" max="{span[-1]}" step="{span.step}"></div>'
        )

    own_draw = SPANS["draw"][(seat.number - 1) % len(SPANS["draw"])]
    return (
        field("columns", "Columns used", "range", 6)
        + field("neighbours", "Neighbours that vote", "range", 5)
        + field("draw", "Which random draw of columns", "number", own_draw)
        + _action(action)
    )


def _standing(board: list[Answer], best: Answer, last_score: float | None) -> Screen:
    place = board.index(best) + 1
    news = f"Your best is **{best.score:.1%}** on the public rows, place {place} of {len(board)}."
    if best.truth is not None:
        now = 1 + sum((other.truth or 0) > best.truth for other in board)
        news += f" On the test rows it scores **{best.truth:.1%}**, place {now}."
        return {"status": _note("good", news)}
    saved = "Saved." if last_score is None else f"Saved: {last_score:.1%}."
    # The place changes as others play, so it stays out of what a screen reader announces.
    return {
        "status": _note("good", f"{saved} Tries left: {MOST_TRIES - best.tries}."),
        "board": f"<p>{from_markdown(news)}</p>{charts.board_table(board[:5])}",
    }
