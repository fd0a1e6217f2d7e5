"""The best of 200 tries."""

from lessons.nested_cv.experiment import Settings
from overfitlab import ui

visit = ui.open_lesson("nested-cv", Settings)
run = ui.lead(visit)
ui.predict(visit, run)

ui.play(visit, run)
ui.controls(visit)

ui.what_happened(visit, run)
ui.the_idea(visit)
ui.check_yourself(visit)
ui.take_it_with_you(visit)
