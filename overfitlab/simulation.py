"""Runs a lesson through the engine: its numbers and its finished charts, cached together."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from overfitlab import catalog, content
from overfitlab.drawing import Stage
from overfitlab.engine import ENGINE
from overfitlab.result import BaseResult
from overfitlab.settings import BaseSettings


@dataclass(frozen=True)
class Simulation:
    """All that a page shows of one run. The arrays behind the charts are not kept."""

    result: BaseResult
    stage: str  # packed for the browser
    slider_range: tuple[float, float]
    asides: dict[str, str]

    def fill(self, text: str) -> str:
        return text.format(**self.result.facts)


def compute(slug: str, settings: BaseSettings) -> Simulation:
    result = catalog.module(slug, "experiment").run(settings)
    stage: Stage = catalog.module(slug, "charts").draw(result, content.words(slug, settings.step))
    assert stage.slider is not None, "a lesson's main stage has a slider"
    facts: dict[str, Any] = settings.model_dump() | result.facts
    return Simulation(
        BaseResult(
            table=result.table,
            finding=result.finding,
            answer=result.answer,
            facts=facts,
            notes=result.notes,
        ),
        stage.pack(),
        (float(min(stage.slider.values)), float(max(stage.slider.values))),
        {name: aside.pack() for name, aside in stage.asides.items()},
    )


def simulate(
    slug: str, settings: BaseSettings, waiting: Callable[[float | None], None] = lambda share: None
) -> Simulation:
    # Every lesson's class is called Settings, so the slug is part of the key.
    key = (slug, settings.model_dump_json())
    return ENGINE.get(key, lambda: compute(slug, settings), slow=settings.slow, waiting=waiting)


def warm(slugs: Iterable[str]) -> None:
    """Compute each lesson as it opens, one at a time so that a learner's job can go between."""
    for slug in slugs:
        for settings in catalog.module(slug, "experiment").Settings.openings():
            simulate(slug, settings)
