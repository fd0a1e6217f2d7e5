"""The clinic's text, read from lessons/clinic.toml."""

from functools import cache

from overfitlab.content import Strict, read_toml


class Either(Strict):
    """A column or step that is told in one of two ways."""

    leaky: str
    sound: str


class Story(Strict):
    title: str
    pipeline: str
    lesson: str
    text: str
    columns: dict[str, str | Either]
    steps: list[str | Either]
    fault: list[str]  # the columns or steps that a learner may rightly point at
    leaky: str  # why it fails
    sound: str  # why it holds

    def parts(self, leaky: bool) -> dict[str, str]:
        """Everything that can be pointed at, by name."""
        steps = {f"Step {number}": step for number, step in enumerate(self.steps, start=1)}
        return {
            name: part if isinstance(part, str) else part.leaky if leaky else part.sound
            for name, part in (self.columns | steps).items()
        }


class Chart(Strict):
    text: str
    lesson: str
    remedies: dict[str, str]
    signs: dict[str, str]  # for each cure, how the chart showed it


class ClinicWords(Strict):
    problems: dict[str, str]
    charts: dict[str, Chart]
    stories: list[Story]


@cache
def words() -> ClinicWords:
    return ClinicWords.model_validate(read_toml("clinic.toml"))
