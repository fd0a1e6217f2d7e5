"""A class with a round under way, in the test's own store."""

from overfitlab import content
from overfitlab.classroom import rounds
from overfitlab.classroom.store import store

POLL = rounds.question(content.words("fitting-graph").questions[0])


def begin(kind, spec=None, nicknames=("", "")):
    """Returns the teacher's secret. A seat's token is that and its place, as in "secret 0"."""
    secret = store().open_class()
    for number, nickname in enumerate(nicknames):
        store().join(store().taught(secret)[0].code, nickname, f"{secret} {number}")
    store().start_round(secret, kind, spec or (POLL if kind == "poll" else rounds.activity(kind)))
    return secret
