"""Picks each step's picture."""

from lessons.too_many_columns.adding_charts import adding
from lessons.too_many_columns.experiment import Result
from lessons.too_many_columns.search_charts import searching
from overfitlab.content import Words
from overfitlab.drawing import Stage


def draw(result: Result, words: Words) -> Stage:
    return searching(result, result.search, words) if result.search else adding(result, words)
