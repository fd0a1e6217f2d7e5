"""Describes charts for the browser: Plotly draws what stays still, a canvas what moves."""

from overfitlab.drawing.encoding import Frames
from overfitlab.drawing.panel import Axis, Key, Panel
from overfitlab.drawing.stage import Readout, Slider, Stage

__all__ = ["Axis", "Frames", "Key", "Panel", "Readout", "Slider", "Stage"]
