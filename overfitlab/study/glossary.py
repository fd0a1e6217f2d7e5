"""Every term that a lesson defines, the questions that people ask, and the checklist."""

from collections.abc import Iterable
from functools import cache

from overfitlab import catalog, content


class Entry(content.Strict):
    title: str
    text: str
    lesson: str


class Extras(content.Strict):
    questions: list[Entry]
    checklist: list[Entry]


@cache
def extras() -> Extras:
    return Extras.model_validate(content.read_toml("glossary.toml"))


@cache
def terms() -> list[Entry]:
    entries = [
        Entry(title=term, text=text, lesson=slug)
        for slug in catalog.slugs()
        for term, text in content.words(slug).terms.items()
    ]
    return sorted(entries, key=lambda entry: entry.title.casefold())


def search(entries: Iterable[Entry], query: str) -> list[Entry]:
    """Entries that hold every word of the query, those that hold them in the title first."""

    def holds(text: str) -> bool:
        return all(word in _folded(text) for word in _folded(query).split())

    found = [entry for entry in entries if holds(f"{entry.title} {entry.text}")]
    return sorted(found, key=lambda entry: not holds(entry.title))


def _folded(text: str) -> str:
    # "Regularization" finds "regularisation", and "cross validation" finds "cross-validation".
    return text.casefold().replace("iz", "is").replace("-", " ").replace("?", "").replace("²", "2")
