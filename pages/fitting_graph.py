"""How big should the tree be?"""

from lessons.fitting_graph.experiment import Settings
from overfitlab import ui

visit = ui.open_lesson("fitting-graph", Settings)
run = ui.lead(visit)
ui.predict(visit, run)

ui.play(visit, run)
ui.controls(visit, "data")

ui.what_happened(visit, run)
ui.the_idea(visit)
ui.check_yourself(visit)
ui.take_it_with_you(visit)
