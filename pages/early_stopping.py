"""How long do you wait?"""

from lessons.early_stopping.experiment import Settings
from overfitlab import ui

visit = ui.open_lesson("early-stopping", Settings)
run = ui.lead(visit)
ui.predict(visit, run)

ui.play(visit, run)
ui.controls(visit)

ui.what_happened(visit, run)
ui.aside(visit, run, "replay")
ui.the_idea(visit)
ui.check_yourself(visit)
ui.take_it_with_you(visit)
