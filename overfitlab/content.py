"""The learner's words, read from each lesson's lesson.toml."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from overfitlab import catalog


class Strict(BaseModel):
    """A misspelt key is an error, not a text that silently never shows."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Prediction(Strict):
    ask: str
    options: dict[str, str]


class Passage(Strict):
    title: str
    text: str


class Try(Strict):
    """A button that applies settings, on top of the defaults, and may move the slider."""

    label: str
    hint: str
    settings: dict[str, Any] = {}
    at: float | str | None = None  # a slider value, or the name of a fact that holds one


class Option(Strict):
    text: str
    feedback: str
    correct: bool = False


class Question(Strict):
    """An answer is stored as the id and the option's place: reordering options needs a new id."""

    id: str
    ask: str
    options: list[Option]

    def chosen(self, place: int | None) -> Option | None:
        return dict(enumerate(self.options)).get(-1 if place is None else place)

    def is_right(self, place: int | None) -> bool:
        return (option := self.chosen(place)) is not None and option.correct


class Plot(Strict):
    """How the exported notebook draws the main table, in the arguments of Plotly Express."""

    kind: Literal["line", "bar", "scatter"] = "line"
    x: str
    y: list[str]  # Columns that a run's table lacks are left out.
    y_title: str
    facet_col: str | None = None
    log_x: bool = False
    log_y: bool = False


class Words(Strict):
    """`setting`, `prediction.ask`, findings, notes, captions and asides take {placeholders}."""

    title: str
    question: str
    summary: str
    minutes: int
    digits: int = 3
    setting: str
    prediction: Prediction
    tries: list[Try]
    captions: dict[str, str]
    plot: Plot
    findings: dict[str, Passage]
    notes: dict[str, str] = {}
    asides: dict[str, Passage] = {}
    idea: str
    maths: str
    questions: list[Question]
    rule: str
    terms: dict[str, str]

    def caption(self, key: str, **facts: Any) -> str:
        return self.captions[key].format(**facts)


def read_toml(path: Path | str) -> dict[str, Any]:
    """A file of words. A relative path starts from lessons/."""
    return tomllib.loads((catalog.APP_ROOT / "lessons" / path).read_text(encoding="utf-8"))


@cache
def words(slug: str, step: str | None = None) -> Words:
    """A lesson's words. Keys under [steps.<step>] replace the lesson's; the first is default."""
    source = read_toml(catalog.folder(slug) / "lesson.toml")
    steps = source.pop("steps", {})
    own: dict[str, Any] = steps[step] if step else next(iter(steps.values()), {})
    for table in ("captions", "findings", "notes", "asides"):
        own[table] = source.get(table, {}) | own.get(table, {})
    return Words.model_validate(source | own)
