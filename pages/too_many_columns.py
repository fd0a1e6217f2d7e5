"""Can noise fit anything?"""

from lessons.too_many_columns.experiment import Settings
from overfitlab import ui

visit = ui.open_lesson("too-many-columns", Settings)
run = ui.lead(visit)
ui.predict(visit, run)

ui.play(visit, run)
ui.controls(visit, "extra")

ui.what_happened(visit, run)
ui.the_idea(visit)
ui.check_yourself(visit)
ui.take_it_with_you(visit)
