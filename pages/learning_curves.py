"""Would more data help?"""

from lessons.learning_curves.experiment import Settings
from overfitlab import ui

visit = ui.open_lesson("learning-curves", Settings)
run = ui.lead(visit)
ui.predict(visit, run)

ui.play(visit, run)
ui.controls(visit, "wide_model", "moons_model")

ui.what_happened(visit, run)
ui.the_idea(visit)
ui.check_yourself(visit)
ui.take_it_with_you(visit)
