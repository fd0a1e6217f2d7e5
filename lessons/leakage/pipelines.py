"""The wrong and the right pipeline side by side: where the split falls, and what crosses it."""

from overfitlab.drawing import Axis, Panel
from overfitlab.drawing.styles import CLASS_B, INK, MUTED, TRAIN, VALIDATION, Style

LEAK = CLASS_B  # On this page, whatever leaks is drawn in this one colour.
HEIGHT = 290
WIDTH, LANE = 1.0, 0.43  # of one pipeline, and of its training and holdout lanes
LEVELS, HALF_BOX = (1.0, 2.15, 3.3, 4.45), 0.35

# For each leak: the step that is misplaced, what holdout rows get instead, and what crosses.
STEPS = {
    "selection": ("Pick the best columns", "Keep those columns", "holdout labels"),
    "encoding": ("Average the labels", "Look up the averages", "holdout labels"),
    "oversampling": ("Copy the frauds", "No copies", "copies of one row"),
    "scaling": ("Find mean and spread", "Scale with those", "holdout means"),
}
# For two leaks the order is fine, and the step before the split is itself at fault.
SWAPS = {
    "patients": ("Shuffle the visits", "Keep each patient's visits together", "the patient"),
    "hindsight": ("Keep the exit survey", "Drop the exit survey", "the answer"),
}


def pipelines(leak: str) -> Panel:
    panel = Panel(
        "Two pipelines",
        Axis((-0.01, 2.13)),
        Axis((5.45, 0)),
        alt="The steps of the wrong and the right pipeline, and where each splits the rows.",
        weight=1.15,
        height=HEIGHT,
    )
    step, instead, crossing = (STEPS | SWAPS)[leak]
    wrong, right = Flow(panel, 0, "Wrong", LEAK), Flow(panel, 1.12, "Right", INK)
    wrong.wide(1, step, LEAK)
    wrong.split(2)
    if leak == "hindsight":
        with panel.secret():  # This step's prediction is about where the leak sits.
            wrong.verdict("The leak is inside the rows", LEAK)
        right.verdict("Only what is known in time", MUTED)
    else:
        wrong.across(2, LEAK.thin(3), backwards=True)
        wrong.verdict(f"Crosses: {crossing}", LEAK)
        right.verdict("Holdout rows stay unseen", MUTED)
    if leak in SWAPS:
        right.wide(1, instead, MUTED)
        right.split(2)
    else:
        right.split(1)
        right.pair(2, step, instead)
        if leak != "oversampling":
            right.across(2, INK)
    for flow in (wrong, right):
        flow.pair(3, "Fit the model", "Score it")
        flow.across(3, INK)
    return panel


class Flow:
    """One pipeline, read downwards. Below the split, training is left and holdout is right."""

    def __init__(self, panel: Panel, left: float, name: str, style: Style) -> None:
        self.panel, self.left, self.middle = panel, left, left + WIDTH / 2
        panel.text(self.middle, 0.25, name, style, size=14, bold=True)
        self.wide(0, "All rows", MUTED)

    def box(self, level: int, left: float, width: float, text: str, style: Style) -> None:
        y, x = LEVELS[level], left + width / 2
        top, bottom = y - HALF_BOX, y + HALF_BOX
        self.panel.boxes(left, top, left + width, bottom, style.soft, outline=style.solid().thin())
        self.panel.text(x, y, text, size=12, wrap=width * 0.97, halo=False)
        if level:
            self.panel.segments(x, LEVELS[level - 1] + HALF_BOX, x, top, MUTED, arrow=True)

    def wide(self, level: int, text: str, style: Style) -> None:
        self.box(level, self.left, WIDTH, text, style)

    def pair(self, level: int, training: str, holdout: str) -> None:
        self.box(level, self.left, LANE, training, TRAIN)
        self.box(level, self.left + WIDTH - LANE, LANE, holdout, VALIDATION)

    def split(self, level: int) -> None:
        self.pair(level, "Training", "Holdout")
        top, bottom = LEVELS[level] - HALF_BOX, LEVELS[-1] + HALF_BOX
        self.panel.segments(self.middle, top, self.middle, bottom, INK.thin(2), under=True)
        self.panel.text(self.middle, top, "split", size=12, bold=True, dy=-9)

    def across(self, level: int, style: Style, backwards: bool = False) -> None:
        ends = self.left + LANE, self.left + WIDTH - LANE
        start, end = ends[::-1] if backwards else ends
        self.panel.segments(start, LEVELS[level], end, LEVELS[level], style, arrow=True)

    def verdict(self, text: str, style: Style) -> None:
        self.panel.text(self.middle, 5.2, text, style, size=12, bold=True)
