"""Turns a chart's description into compact, plain JSON."""

import base64
import json
import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from overfitlab.drawing.styles import Style

SIGNIFICANT_DIGITS = 4


class Frames:
    """One value for each slider position. Any argument of a mark or read-out may be one."""

    def __init__(self, values: Iterable[Any]) -> None:
        # An array stays whole, as rounding it at once is far quicker than a row at a time.
        self.values = values if isinstance(values, np.ndarray) else list(values)


def numbers(values: Any) -> list[Any]:
    """An array as lists, rounded finer than a pixel. NaN becomes None: a gap in a line."""
    array = np.asarray(values)
    if array.dtype.kind != "f":
        return array.tolist()
    finite = np.isfinite(array)
    magnitude = np.log10(np.abs(array), out=np.zeros(array.shape), where=finite & (array != 0))
    scale = 10.0 ** np.clip(SIGNIFICANT_DIGITS - 1 - np.floor(magnitude), 0, 12)
    rounded = np.round(array * scale) / scale
    if not finite.all():
        rounded = np.where(finite, rounded, np.array(None))
    return rounded.tolist()


def plain(value: Any) -> Any:
    """What the JSON encoder does not know by itself."""
    if isinstance(value, Frames):
        return {"frames": value.values}
    if isinstance(value, Style):
        return {"colour": value.colour, "dash": value.dash, "width": value.width}
    if isinstance(value, np.ndarray | np.generic | pd.Series | pd.Index | range):
        return numbers(value)
    raise TypeError(f"cannot draw a {type(value).__name__}")


def pack(description: dict[str, Any]) -> str:
    """Deflated JSON, as text. A NaN outside an array is a fault, and raises."""
    text = json.dumps(description, default=plain, allow_nan=False, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode(), 4)).decode()


def unpack(packed: str) -> dict[str, Any]:
    return json.loads(zlib.decompress(base64.b64decode(packed)))
