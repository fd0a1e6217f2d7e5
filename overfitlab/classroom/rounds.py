"""What a teacher can put to the room. A poll is stored with its words, to outlive edits."""

import secrets
from typing import Any

from overfitlab import catalog, content
from overfitlab.settings import BaseSettings
from overfitlab.simulation import Simulation

Spec = dict[str, Any]
ACTIVITIES: dict[str, dict[str, str]] = content.read_toml("classroom.toml")


def lesson(slug: str, settings: BaseSettings) -> Spec:
    return {"title": content.words(slug).title, "lesson": slug, "settings": settings.as_text()}


def settings_of(spec: Spec) -> BaseSettings:
    """The teacher's settings, back from a stored lesson or prediction."""
    model = catalog.module(spec["lesson"], "experiment").Settings
    return model.from_text(spec["settings"])[0]


def prediction(slug: str, settings: BaseSettings, run: Simulation) -> Spec:
    words = content.words(slug, settings.step)
    finding, options = words.findings[run.result.finding], words.prediction.options
    return lesson(slug, settings) | {
        "title": run.fill(words.prediction.ask),
        "setting": run.fill(words.setting),
        "options": list(options.values()),
        "right": list(options).index(run.result.answer),
        "feedback": [run.fill(f"{finding.title} {finding.text}")] * len(options),
    }


def question(asked: content.Question) -> Spec:
    return {
        "title": asked.ask,
        "options": [option.text for option in asked.options],
        "right": [option.correct for option in asked.options].index(True),
        "feedback": [option.feedback for option in asked.options],
    }


def activity(kind: str) -> Spec:
    return {"title": ACTIVITIES[kind]["title"], "seed": secrets.randbits(48)}
