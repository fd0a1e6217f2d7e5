"""Lets a long computation say how far it has got, without knowing who listens."""

from collections.abc import Callable, Collection, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

listener: ContextVar[Callable[[float], None]] = ContextVar("listener", default=lambda share: None)


def report(share: float) -> None:
    """Say what share of the work is done. The listener may raise, to end unwanted work."""
    listener.get()(share)


def tracked(items: Collection[T], start: float = 0.0, end: float = 1.0) -> Iterator[T]:
    """Yield the items, which stand for the part of the whole job from `start` to `end`."""
    for done, item in enumerate(items):
        report(start + (end - start) * done / len(items))
        yield item
