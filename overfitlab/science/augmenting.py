"""Altered copies of 8 by 8 pictures, each held as a row of 64 pixels."""

from collections.abc import Sequence

import numpy as np

from overfitlab.science.datasets import Rows
from overfitlab.science.digits import all_digits, split_digits

# Pixels right and down.
SHIFTS = {
    "right": (1, 0),
    "left": (-1, 0),
    "down": (0, 1),
    "up": (0, -1),
    "down and right": (1, 1),
    "up and left": (-1, -1),
    "up and right": (1, -1),
    "down and left": (-1, 1),
}
# The axes to reverse.
FLIPS = {"mirrored": (2,), "upside down": (1,), "half a turn": (1, 2)}


def alter(data: np.ndarray, change: str) -> np.ndarray:
    """Every picture with one of the shifts or flips. Ink that leaves the frame is lost."""
    pictures = data.reshape(-1, 8, 8)
    if change in FLIPS:
        return np.flip(pictures, FLIPS[change]).reshape(-1, 64)
    right, down = SHIFTS[change]
    padded = np.pad(pictures, ((0, 0), (1, 1), (1, 1)))
    return padded[:, 1 - down : 9 - down, 1 - right : 9 - right].reshape(-1, 64)


def augment(rows: Rows, changes: Sequence[str]) -> Rows:
    """The rows, followed by one copy of them for each change. Copies keep their labels."""
    copies = [rows.data, *(alter(rows.data, change) for change in changes)]
    return Rows(np.vstack(copies), np.tile(rows.target, len(copies)))


def placed_digits(rows: int, off_centre: bool, seed: int) -> tuple[Rows, Rows]:
    """Training and test rows. `off_centre` puts each digit in one of nine places at random."""
    rng = np.random.default_rng(seed)
    digits = all_digits()
    if off_centre:
        count = len(digits.target)
        places = rng.integers(len(SHIFTS) + 1, size=count)
        digits = augment(digits, list(SHIFTS)).part(places * count + np.arange(count))
    return split_digits(digits, rows, rng)
