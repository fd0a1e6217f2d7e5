"""Can we get more data for free?"""

from lessons.augmentation.experiment import Settings
from overfitlab import ui

visit = ui.open_lesson("augmentation", Settings)
run = ui.lead(visit)
ui.predict(visit, run)

ui.play(visit, run)
ui.controls(visit, "centred", "off_centre")

ui.what_happened(visit, run)
ui.the_idea(visit)
ui.check_yourself(visit)
ui.take_it_with_you(visit)
