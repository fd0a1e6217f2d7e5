"""Did that setting really win?"""

from lessons.cv_lottery.experiment import Settings
from overfitlab import ui

visit = ui.open_lesson("cv-lottery", Settings)
run = ui.lead(visit)
ui.predict(visit, run)

ui.play(visit, run)
ui.controls(visit, "pair")

ui.what_happened(visit, run)
ui.aside(visit, run, "pairing")
ui.the_idea(visit)
ui.check_yourself(visit)
ui.take_it_with_you(visit)
