"""A lesson's recipe as code to take away, with the learner's settings."""

import inspect
import json
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

import pandas as pd

from overfitlab import catalog, content, inlining
from overfitlab.settings import BaseSettings

LIBRARIES = ("scikit-learn", "numpy", "scipy", "pandas")


def recipe(slug: str, settings: BaseSettings) -> tuple[Callable[..., pd.DataFrame], dict[str, Any]]:
    """The recipe's function (`experiment`, or one named after the step) and its arguments."""
    function = getattr(catalog.module(slug, "recipe"), settings.step or "experiment")
    names = inspect.signature(function).parameters
    return function, {name: getattr(settings, name) for name in names}


def script(slug: str, settings: BaseSettings) -> str:
    """A script that needs none of our code, and prints what `overfitlab run` prints."""
    function, arguments = recipe(slug, settings)
    source = inlining.gather(function.__module__, function.__name__)
    words = content.words(slug, settings.step)
    versions = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    header = f'"""Overfit Lab: {words.question}\n\nWritten with {versions}.\n"""'
    passed = "".join(f"    {name}={_literal(value)},\n" for name, value in arguments.items())
    call = (
        f"table = {function.__name__}(\n{passed})\n"
        f'print(table.to_string(index=False, float_format="{{:z.{words.digits}f}}".format))\n'
    )
    return "\n\n\n".join(
        [f"{header}\n\n{source.import_lines()}", *source.definitions.values(), call]
    )


def _literal(value: Any) -> str:
    return json.dumps(value) if isinstance(value, str) else repr(value)
