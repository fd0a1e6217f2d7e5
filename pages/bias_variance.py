"""Which kind of wrong is it?"""

from lessons.bias_variance.experiment import Settings
from overfitlab import ui

visit = ui.open_lesson("bias-variance", Settings)
run = ui.lead(visit)
ui.predict(visit, run)

ui.play(visit, run)
ui.controls(visit, "curve")

ui.what_happened(visit, run)
ui.the_idea(visit)
ui.check_yourself(visit)
ui.take_it_with_you(visit)
