"""A class's answers as a spreadsheet."""

import csv
import io

from overfitlab.classroom.model import Room
from overfitlab.classroom.store import Store

HEADER = ["round", "kind", "question", "seat", "nickname", "answer", "right", "score", "true_score"]


def as_text(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@＝＋－＠")) else cell


def results_csv(store: Store, room: Room) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(HEADER)
    for played in store.rounds(room):
        spec = played.spec
        for answer in store.answers(room, played):
            given = [answer.choice, None]
            if played.kind == "poll":
                place = int(answer.choice)
                given = [spec["options"][place], "yes" if place == spec["right"] else "no"]
            asked = [played.number, played.kind, spec["title"]]
            row = [*asked, *answer.seat, *given, answer.score, answer.truth]
            writer.writerow(map(as_text, row))
    return file.getvalue().encode("utf-8-sig")  # The mark tells Excel that it is UTF-8.
