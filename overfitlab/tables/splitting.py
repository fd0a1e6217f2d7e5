"""Which rows are used, which are sealed away, and which may meet in a fold."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from overfitlab.science.learning import stratified_order

FOLDS = 5
Split = tuple[np.ndarray, np.ndarray]  # training rows, held-out rows


@dataclass(frozen=True)
class Structure:
    """What ties rows together. Each array has one whole number for each row."""

    strata: np.ndarray  # its class, or for a regression its tenth of the target's range
    units: np.ndarray | None  # its group, or its set of copies
    moments: np.ndarray | None  # its place in time

    def part(self, rows: np.ndarray) -> "Structure":
        units, moments = (None if a is None else a[rows] for a in (self.units, self.moments))
        return Structure(self.strata[rows], units, moments)

    def careless(self) -> "Structure":
        return replace(self, units=None, moments=None)

    def order(self, rng: np.random.Generator) -> np.ndarray:
        """The rows in a random order that keeps groups together, or else the classes in step."""
        if self.units is None:
            return stratified_order(self.strata, rng)
        return np.argsort(rng.permutation(self.units.max() + 1)[self.units], kind="stable")

    def deal(self, hands: int, rng: np.random.Generator) -> np.ndarray:
        """Each row's hand. Groups stay whole, and every hand gets its share of each class."""
        units = np.arange(len(self.strata)) if self.units is None else self.units
        _, first, unit = np.unique(units, return_index=True, return_inverse=True)
        hand = np.empty(len(first), dtype=int)
        hand[np.lexsort((rng.random(len(first)), self.strata[first]))] = (
            np.arange(len(first)) % hands
        )
        return hand[unit]

    def elapsed(self) -> np.ndarray:
        """The share of rows that come before each row. Half of its own moment counts."""
        return (pd.Series(self.moments).rank().to_numpy() - 0.5) / len(self.strata)

    def clusters(self) -> np.ndarray:
        """Sets of rows whose luck is shared, for an honest standard error."""
        if self.units is not None:
            return self.units
        return (
            np.arange(len(self.strata))
            if self.moments is None
            else (self.elapsed() * 20).astype(int)
        )


def sample_rows(structure: Structure, most: int, rng: np.random.Generator) -> np.ndarray:
    """About `most` rows, in the file's order. Groups stay whole unless they are very large."""
    if len(structure.strata) <= most:
        return np.arange(len(structure.strata))
    order = structure.order(rng)
    if structure.units is None:
        return np.sort(order[:most])
    last, taken = structure.units[order[most]], order[:most]
    whole = taken[structure.units[taken] != last]
    # A handful of whole groups would say less than a part of every group.
    enough = len(np.unique(structure.units[whole])) >= 25
    return np.sort(whole if enough else rng.permutation(order)[:most])


def _split(structure: Structure, held: np.ndarray | None, start: float, end: float) -> Split:
    """Hold out these rows, or this stretch of time, or the rows that are both."""
    train, out = np.ones((2, len(structure.strata)), dtype=bool)
    if held is not None:
        train, out = ~held, held
    if structure.moments is not None:
        elapsed = structure.elapsed()
        train, out = train & (elapsed < start), out & (elapsed >= start) & (elapsed < end)
    return np.flatnonzero(train), np.flatnonzero(out)


def seal(structure: Structure, rng: np.random.Generator) -> Split:
    """The rows to work with, and the test rows: a fifth, or the latest fifth."""
    if structure.moments is not None and structure.units is None:
        return _split(structure, None, 0.8, 1)
    return _split(structure, structure.deal(FOLDS, rng) == 0, 0.8, 1)


def folds(structure: Structure, rng: np.random.Generator, shift: float = 0.0) -> list[Split]:
    """Five folds. Forward in time, each learns from the past; `shift` moves their borders."""
    edges = np.linspace(0.5 + shift, 1, FOLDS + 1)
    if structure.moments is not None and structure.units is None:
        found = [_split(structure, None, edges[k], edges[k + 1]) for k in range(FOLDS)]
    else:
        hands = structure.deal(FOLDS, rng)
        found = [_split(structure, hands == k, 0.7 + shift, 1) for k in range(FOLDS)]
    return [(train, held) for train, held in found if len(train) and len(held)]
