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


def versions(*more: str) -> str:
    return ", ".join(f"{name} {version(name)}" for name in (*LIBRARIES, *more))


def recipe(slug: str, settings: BaseSettings) -> tuple[Callable[..., pd.DataFrame], dict[str, Any]]:
    """The recipe's function (`experiment`, or one named after the step) and its arguments."""
    function = getattr(catalog.module(slug, "recipe"), settings.step or "experiment")
    names = inspect.signature(function).parameters
    return function, {name: getattr(settings, name) for name in names}


def _parts(slug: str, settings: BaseSettings) -> tuple[str, str, list[str], str]:
    """The title, the imports, the definitions, and the call that prints the table."""
    function, arguments = recipe(slug, settings)
    source = inlining.gather(function.__module__, function.__name__)
    words = content.words(slug, settings.step)
    passed = "".join(f"    {name}={_literal(value)},\n" for name, value in arguments.items())
    call = (
        f"table = {function.__name__}(\n{passed})\n"
        f'print(table.to_string(index=False, float_format="{{:z.{words.digits}f}}".format))'
    )
    title = f"Overfit Lab: {words.question}\n\nWritten with {versions()}."
    return title, source.import_lines(), list(source.definitions.values()), call


def script(slug: str, settings: BaseSettings) -> str:
    """A script that needs none of our code, and prints what `overfitlab run` prints."""
    title, imports, definitions, call = _parts(slug, settings)
    return "\n\n\n".join([f'"""{title}\n"""\n\n{imports}', *definitions, call]) + "\n"


def notebook(slug: str, settings: BaseSettings) -> str:
    """The same code in cells, and then the main chart."""
    import nbformat  # Slow to load, and most runs never need it.
    from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

    title, imports, definitions, call = _parts(slug, settings)
    words = content.words(slug, settings.step)
    cells = [
        new_markdown_cell(
            f"# {title} The chart needs plotly {version('plotly')}.\n\n> {words.rule}"
        ),
        new_code_cell(imports),
        new_markdown_cell("## The data, and other building blocks"),
        new_code_cell("\n\n\n".join(definitions[:-1])),
        new_markdown_cell("## The experiment"),
        new_code_cell(definitions[-1]),
        new_markdown_cell("## Your settings\n\nChange them, and run this cell and the next again."),
        new_code_cell(call),
        new_code_cell(_chart(words.plot)),
    ]
    for number, cell in enumerate(cells):
        cell.id = (
            f"cell-{number}"  # Random by default; the same settings should give the same file.
        )
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": kernel})) + "\n"


def _chart(plot: content.Plot) -> str:
    options = plot.model_dump(exclude={"kind", "y", "y_title"}, exclude_defaults=True)
    options |= {"labels": {"value": plot.y_title, "variable": ""}}
    options |= {"barmode": "group"} if plot.kind == "bar" else {}
    passed = "".join(f"    {name}={_literal(value)},\n" for name, value in options.items())
    return (
        "import plotly.express as px\n\n"
        f"shown = [column for column in {_literal(plot.y)} if column in table]\n"
        f"px.{plot.kind}(\n    table,\n    y=shown,\n{passed})"
    )


def _literal(value: Any) -> str:
    return (
        json.dumps(value, ensure_ascii=False)
        if isinstance(value, str | list | dict)
        else repr(value)
    )
