"""The lines that differ, read from the recipe so that the page shows the code that is tested."""

import inspect
import textwrap

from lessons.leakage import recipe


def excerpt(leak: str, side: str) -> str:
    """From the comment that starts with `side` ("Wrong" or "Right") to the next blank line."""
    lines = inspect.getsource(getattr(recipe, leak)).splitlines()
    start = next(i for i, line in enumerate(lines) if line.lstrip().startswith(f"# {side}:"))
    return textwrap.dedent("\n".join(lines[start : lines.index("", start)]))
