"""Does a perfect score prove anything?"""

from lessons.memorising.experiment import Settings
from overfitlab import ui

visit = ui.open_lesson("memorising", Settings)
run = ui.lead(visit)
ui.predict(visit, run)

ui.play(visit, run)
ui.controls(visit, "rounded")

ui.what_happened(visit, run)
ui.aside(visit, run, "tree_wins")
ui.aside(visit, run, "tree_does_not_win")
ui.aside(visit, run, "diagnoses")
ui.the_idea(visit)
ui.check_yourself(visit)
ui.take_it_with_you(visit)
