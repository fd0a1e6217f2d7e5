"""The short checks at the start and the end: one question on each core lesson."""

from functools import cache

from overfitlab.content import Question, read_toml


@cache
def questions(check: str) -> list[Question]:
    """The questions of the "start" or "end" check. Each one's id is its lesson's slug."""
    return [Question.model_validate(question) for question in read_toml("checks.toml")[check]]


def marks(check: str, answers: dict[str, int]) -> dict[str, bool]:
    """For each core lesson, whether its question was answered rightly."""
    return {
        question.id: question.is_right(answers.get(question.id)) for question in questions(check)
    }
