"""A learner's progress, in the one format that both the browser and a downloaded file hold."""

import json
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, NonNegativeInt, ValidationError

FORMAT = "overfitlab-progress"
VERSION = 1
MAX_BYTES = 200_000


class DamagedError(ValueError):
    """Says, in a learner's words, why this is not a progress file that we can open."""


class Record(BaseModel):
    """Entries for lessons or questions that this release lacks are kept, not dropped."""

    model_config = ConfigDict(extra="forbid")

    route: Literal["short", "whole"] = "whole"
    last: str = ""  # the lesson that was open last
    last_settings: dict[str, str] = {}
    predictions: dict[str, str] = {}  # lesson or lesson/step: the option, or "" if skipped
    answers: dict[str, NonNegativeInt] = {}  # lesson/question: the option's place
    finished: dict[str, bool] = {}
    checks: dict[str, dict[str, NonNegativeInt]] = {}  # "start" or "end": answers, once handed in

    def to_text(self, indent: int | None = None) -> str:
        fields = {"format": FORMAT, "version": VERSION, **self.model_dump()}
        return json.dumps(fields, indent=indent)

    @classmethod
    def from_text(cls, text: str | bytes) -> Self:
        if len(text) > MAX_BYTES:
            raise DamagedError(f"it is over {MAX_BYTES // 1000} kB, which no progress file is")
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError):
            raise DamagedError("it is damaged, cut short, or not a progress file") from None
        if not isinstance(fields, dict) or fields.pop("format", None) != FORMAT:
            raise DamagedError("it is not an Overfit Lab progress file")
        version = fields.pop("version", None)
        if isinstance(version, int) and version > VERSION:
            raise DamagedError("it was saved by a newer Overfit Lab, so this one needs updating")
        if version != VERSION:
            raise DamagedError("its version number is damaged")
        try:
            return cls.model_validate(fields)
        except ValidationError:
            raise DamagedError("some of its entries are damaged") from None

    def with_changes(self, before: "Record", after: "Record") -> Self:
        """This record, plus whatever changed from `before` to `after`.

        That is how two tabs share one store, and how a loaded file adds to what is there.
        """
        fields: dict[str, Any] = self.model_dump()
        for name, new in after:
            old = getattr(before, name)
            if isinstance(new, dict) and name != "last_settings":
                kept = {key: v for key, v in fields[name].items() if key in new or key not in old}
                fields[name] = kept | {key: v for key, v in new.items() if old.get(key) != v}
            elif new != old:
                fields[name] = new
        if after.last != before.last:
            fields["last_settings"] = after.last_settings
        return self.model_validate(fields)
