"""The patience rule, for any model that is trained in rounds. Rounds are counted from 1."""

from typing import NamedTuple

import numpy as np


class Stop(NamedTuple):
    stopped_at: int  # the last round that was run
    kept: int  # the round to go back to


def kept_so_far(losses: np.ndarray, least_improvement: float = 0.0) -> np.ndarray:
    """The round being kept after each round. To replace it, beat it by over `least_improvement`."""
    kept, history = 1, []
    for done, loss in enumerate(losses, start=1):
        if loss < losses[kept - 1] - least_improvement:
            kept = done
        history.append(kept)
    return np.array(history)


def stop_early(losses: np.ndarray, patience: int, least_improvement: float = 0.0) -> Stop:
    """Stop after `patience` rounds in a row without an improvement, or when the rounds run out."""
    kept = kept_so_far(losses, least_improvement)
    waited = np.arange(1, len(losses) + 1) - kept
    (out_of_patience,) = np.nonzero(waited >= patience)
    last = out_of_patience[0] if len(out_of_patience) else len(losses) - 1
    return Stop(int(last) + 1, int(kept[last]))
