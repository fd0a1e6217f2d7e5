"""Can a bigger model get better again?"""

from lessons.double_descent.experiment import Settings
from overfitlab import ui

visit = ui.open_lesson("double-descent", Settings)
run = ui.lead(visit)
ui.predict(visit, run)

ui.play(visit, run)
ui.controls(visit)

ui.what_happened(visit, run)
ui.aside(visit, run, "ridge")
ui.the_idea(visit)
ui.check_yourself(visit)
ui.take_it_with_you(visit)
