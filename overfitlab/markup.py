"""HTML that holds other people's text, which is escaped here."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("zero").enable(["emphasis", "backticks", "escape"])
_COLOURED = re.compile(r":(blue|orange|violet|green|red|yellow|gray)\[([^]]*)]")  # as in Streamlit


def tag(name: str, text: object) -> str:
    return f"<{name}>{escape(str(text))}</{name}>"


@lru_cache(maxsize=256)  # A whole class is shown the same words.
def from_markdown(text: str) -> str:
    """A line of a lesson's words, for where Streamlit does not draw it. Tags in it stay text."""
    coloured = r'<span style="color: var(--st-\1-text-color)">\2</span>'
    return _COLOURED.sub(coloured, _MARKDOWN.renderInline(text))


def grid(header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    lines = ["".join(tag("th", cell) for cell in header)]
    lines += ["".join(tag("td", cell) for cell in row) for row in rows]
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<div class="ol-grid" tabindex="0"><table>{body}</table></div>'
