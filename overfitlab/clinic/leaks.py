"""Find the leak: a story with a good score, which may or may not survive deployment."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from overfitlab.clinic.pipelines import PIPELINES, Outcome
from overfitlab.clinic.schedule import dealt, first_clear
from overfitlab.clinic.words import Story, words

NO_FAULT = "Nothing is wrong"
GOOD_SCORE = 0.72
CLEAR_DROP = 0.08
NO_DROP = 0.03


@dataclass(frozen=True)
class LeakCase:
    story: Story
    leaky: bool
    told: Outcome  # the pipeline as the story tells it
    sound: Outcome  # the same data through the pipeline with no fault

    @property
    def faults(self) -> list[str]:
        """The answers that count as right, which follow from what deployment showed."""
        dropped = self.told.claimed - self.told.deployed >= CLEAR_DROP
        return self.story.fault if dropped else [NO_FAULT]


def _attempt(story: Story, leaky: bool, draw: int) -> LeakCase | None:
    def run(fault: bool) -> Outcome:
        rng = np.random.default_rng(draw)
        # Sound pipelines get the stronger signal, so that a high score alone gives nothing away.
        signal = rng.uniform(0.3, 0.7) if leaky else rng.uniform(0.8, 1.5)
        return PIPELINES[story.pipeline](rng, signal, fault)

    told = run(leaky)
    if told.claimed < GOOD_SCORE or (leaky and told.claimed - told.deployed < CLEAR_DROP):
        return None
    # The fault is only proven if mending it, and nothing else, makes the score honest.
    sound = run(False) if leaky else told
    return LeakCase(story, leaky, told, sound) if abs(sound[0] - sound[1]) <= NO_DROP else None


def leak_case(seed: int) -> LeakCase:
    deck = [(story, leaky) for story in words().stories for leaky in (True, True, False)]
    return first_clear(seed, partial(_attempt, *dealt(seed, deck)))
