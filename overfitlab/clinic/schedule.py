"""Which sort of case a seed gets, and the search for a clear example of it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

T = TypeVar("T")

MOST_ATTEMPTS = 200


def dealt(seed: int, deck: Sequence[T]) -> T:
    """Seeds deal from a shuffled deck, so every sort comes up equally often, in no set order."""
    round_, place = divmod(seed, len(deck))
    return deck[int(np.random.default_rng(round_).permutation(len(deck))[place])]


def first_clear(seed: int, attempt: Callable[[int], T | None]) -> T:
    """Draw data until `attempt` finds its outcome unambiguous."""
    for number in range(MOST_ATTEMPTS):
        if (case := attempt(seed * MOST_ATTEMPTS + number)) is not None:
            return case
    raise RuntimeError(f"seed {seed} gave no clear case")
