"""One learner's place in one lesson, kept in step with the address bar."""

import math
import secrets
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from overfitlab import catalog, content
from overfitlab.settings import LAST_SEED, BaseSettings
from overfitlab.ui.progress import record


@dataclass
class Visit:
    slug: str
    settings: BaseSettings
    at: float | str | None = None  # where to send the slider: a value, a fact's name, or its start
    cue: str | None = None  # changes each time that the slider is to be sent there
    hint: str = ""  # what to look for, after a "try this"
    refused: list[str] = field(default_factory=list)  # what was wrong with the link
    revealed: bool = False  # whether the learner has predicted this step, or chosen not to

    @property
    def words(self) -> content.Words:
        return content.words(self.slug, self.settings.step)

    @property
    def name(self) -> str:
        return catalog.step_name(self.slug, self.settings.step)

    @property
    def complaint(self) -> str:
        return f"Part of this link fell back to the default: {'; '.join(self.refused)}."

    def change(self, **changes: Any) -> None:
        self.settings, self.hint, self.refused = self.settings.changed(**changes), "", []

    def send_slider(self, at: float | str | None) -> None:
        self.at, self.cue = at, secrets.token_hex(4)

    def new_sample(self) -> None:
        # The next seed, not a random one, so that a whole class shares one computation.
        self.change(seed=(self.settings.seed + 1) % (LAST_SEED + 1))

    def reset(self) -> None:
        self.change(**self._defaults())
        self.send_slider(None)

    def attempt(self, prompt: content.Try) -> None:
        self.change(**self._defaults() | {"seed": self.settings.seed} | prompt.settings)
        self.send_slider(prompt.at)
        self.hint = prompt.hint

    def _defaults(self) -> dict[str, Any]:
        step = {self.settings.STEPS: self.settings.step} if self.settings.STEPS else {}
        return type(self.settings)().model_dump() | step

    def follow(self, query: dict[str, str]) -> None:
        """Take the settings and slider position from a link."""
        model = type(self.settings)
        self.settings, names = model.from_text(
            {k: v for k, v in query.items() if k in model.model_fields}
        )
        self.hint = ""
        self.refused = [f"`{name}` must be {model.control(name).allowed()}" for name in names]
        if "at" in query:
            try:
                self.at = float(query["at"])
            except ValueError:
                self.at = math.nan  # Refused later, with any value that the slider lacks.
            self.cue = f"link {self.name} {self.at}"


def open_lesson(slug: str, model: type[BaseSettings]) -> Visit:
    visit = follow_address(slug, model)
    saved = record()
    saved.last, saved.last_settings = slug, visit.settings.as_text()
    return visit


def follow_address(slug: str, model: type[BaseSettings]) -> Visit:
    """The learner's visit to this page: from the link, or else as they left it."""
    state = st.session_state
    visit: Visit = state.setdefault(f"visit {slug}", Visit(slug, model()))
    query = st.query_params.to_dict()
    # Later runs repeat the address, which can lag behind the settings: only the first is a link.
    if (sent := state.pop("settings to follow", None)) is not None:
        visit.follow(sent)
    elif state["just_arrived"] and set(query) & {*model.model_fields, "at"}:
        visit.follow(query)

    defaults = model().as_text()
    changed = {k: v for k, v in visit.settings.as_text().items() if v != defaults[k]}
    kept = carried()
    state["query"] = changed | kept
    visit.revealed = "predict" in kept or visit.name in record().predictions
    return visit


def carried() -> dict[str, str]:
    """The part of an address that is not about one lesson."""
    if st.query_params.get("predict") == "off":
        st.session_state["predict off"] = True
    return {"predict": "off"} if st.session_state.get("predict off") else {}
