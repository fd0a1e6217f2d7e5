"""Finds the lessons on disk and imports their modules."""

import importlib
import sys
from functools import cache
from pathlib import Path
from types import ModuleType

_PACKAGE = Path(__file__).parent
# A wheel carries the app inside the package; a clone keeps it beside.
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
if str(APP_ROOT) not in sys.path:
    sys.path.insert(0, str(APP_ROOT))


@cache
def slugs() -> tuple[str, ...]:
    """Every lesson's slug, in alphabetical order. The course's order is in app.py."""
    found = APP_ROOT.glob("lessons/*/lesson.toml")
    return tuple(sorted(path.parent.name.replace("_", "-") for path in found))


def step_name(slug: str, step: str | None) -> str:
    """Each step of a lesson has a slider and a prediction of its own, kept under this name."""
    return f"{slug}/{step}" if step else slug


def folder(slug: str) -> Path:
    return APP_ROOT / "lessons" / slug.replace("-", "_")


def module(slug: str, name: str) -> ModuleType:
    """A lesson's `experiment`, `recipe` or `charts`."""
    return importlib.import_module(f"lessons.{folder(slug).name}.{name}")
