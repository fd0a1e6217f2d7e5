"""What the learner knows about their table, and no file can say."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Answers:
    target: str
    task: str  # "classification" or "regression"
    group: str | None = None  # rows that share this column's value belong together
    time: str | None = None  # the model will be used on later rows than it learnt from
    left_out: tuple[str, ...] = ()  # identifiers, and columns not known at the time of prediction
    codes: tuple[tuple[str, float], ...] = ()  # (column, the number that stands for "missing")
    seed: int = 0
