"""Stop early, or grow and cut back?"""

from lessons.pruning.experiment import Settings
from overfitlab import ui

visit = ui.open_lesson("pruning", Settings)
run = ui.lead(visit)
ui.predict(visit, run)

ui.play(visit, run)
ui.controls(visit, "corrected")

ui.what_happened(visit, run)
ui.aside(visit, run, "luck")
ui.the_idea(visit)
ui.check_yourself(visit)
ui.take_it_with_you(visit)
