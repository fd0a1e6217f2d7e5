"""HTML that holds other people's text, which is escaped here."""

from collections.abc import Iterable
from html import escape


def tag(name: str, text: object) -> str:
    return f"<{name}>{escape(str(text))}</{name}>"


def grid(header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    lines = ["".join(tag("th", cell) for cell in header)]
    lines += ["".join(tag("td", cell) for cell in row) for row in rows]
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<div class="ol-grid" tabindex="0"><table>{body}</table></div>'
