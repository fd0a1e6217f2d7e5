"""Shrink the columns, or delete them?"""

from lessons.l1_l2.experiment import Settings
from overfitlab import ui

visit = ui.open_lesson("l1-l2", Settings)
run = ui.lead(visit)
ui.predict(visit, run)

ui.play(visit, run)
ui.controls(visit, "scale")

ui.what_happened(visit, run)
ui.aside(visit, run, "paths")
ui.aside(visit, run, "folds")
ui.the_idea(visit)
ui.aside(visit, run, "twins")
ui.check_yourself(visit)
ui.take_it_with_you(visit)
