"""Each step has a stage of its own."""

from lessons.nested_cv import choosing, nesting
from lessons.nested_cv.experiment import Result
from overfitlab.content import Words
from overfitlab.drawing import Stage

STAGES = {
    "winner": choosing.winner,
    "holdout": choosing.holdout,
    "loops": nesting.loops,
    "keep": nesting.keep,
}


def draw(result: Result, words: Words) -> Stage:
    return STAGES[result.settings.part](result, words)
