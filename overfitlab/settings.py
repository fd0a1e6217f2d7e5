"""Each setting's label, bounds and default, written once for widgets, links and commands."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

LAST_SEED = 9999


@dataclass(frozen=True)
class Control:
    """How a setting is offered to the learner."""

    label: str
    help: str = ""
    bounds: tuple[float, float] | None = None
    step: float | None = None
    stops: tuple[float, ...] = ()
    choices: Mapping[str, str] = field(default_factory=dict)
    only_if: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)

    def allowed(self) -> str:
        """The values that this setting takes, in words."""
        if self.bounds:
            whole = "whole " if isinstance(self.bounds[0], int) else ""
            return f"a {whole}number from {self.bounds[0]:g} to {self.bounds[1]:g}"
        return f"one of {', '.join(self.choices)}" if self.choices else "true or false"


def setting(default: Any, label: str, **options: Any) -> Any:
    """Declare a field of a lesson's `Settings`.

    A number takes `bounds` and `step`, or `stops` for an unevenly spaced slider. A `Literal` takes
    `choices`, from value to label. `only_if` names the values of other settings under which this
    one has any effect.
    """
    if stops := options.get("stops"):
        options["bounds"] = (stops[0], stops[-1])
    control = Control(label, **options)
    low, high = control.bounds or (None, None)
    declared: Any = Field(default, ge=low, le=high)
    declared.metadata.append(control)
    return declared


class BaseSettings(BaseModel):
    """Everything that decides a lesson's numbers. `Settings()` is the page as it opens."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    # A lesson with several ideas names the setting that steps through them.
    STEPS: ClassVar[str | None] = None

    seed: int = setting(
        0, "Seed", bounds=(0, LAST_SEED), step=1, help="The same seed always draws the same data."
    )

    @property
    def step(self) -> str | None:
        return getattr(self, self.STEPS) if self.STEPS else None

    @property
    def slow(self) -> bool:
        """Whether this run belongs in the engine's lane for long work."""
        return self.applies("full_size") and bool(self.model_dump()["full_size"])

    @classmethod
    def control(cls, name: str) -> Control:
        return next(item for item in cls.model_fields[name].metadata if isinstance(item, Control))

    @classmethod
    def openings(cls) -> list[Self]:
        """The default settings of each of the lesson's steps."""
        if not cls.STEPS:
            return [cls()]
        return [cls.model_validate({cls.STEPS: step}) for step in cls.control(cls.STEPS).choices]

    def applies(self, name: str) -> bool:
        """Whether the setting has any effect, given the others."""
        return name in type(self).model_fields and all(
            getattr(self, other) in values for other, values in self.control(name).only_if.items()
        )

    def changed(self, **changes: Any) -> Self:
        return self.model_validate(self.model_dump() | changes)

    def as_text(self) -> dict[str, str]:
        """Every setting as a link or `--set` spells it."""
        return {name: str(v).lower() if isinstance(v, bool) else str(v) for name, v in self}

    @classmethod
    def from_text(cls, texts: Mapping[str, str]) -> tuple[Self, list[str]]:
        """Settings from a link or command, and the names of the values that were refused."""
        try:
            return cls.model_validate(texts), []
        except ValidationError as error:
            refused = {str(problem["loc"][0]) for problem in error.errors()}
            kept = {name: text for name, text in texts.items() if name not in refused}
            return cls.model_validate(kept), sorted(refused)
