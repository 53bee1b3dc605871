"""Several runs on one chart."""

import functools

from ai.models import store
from ai.training.reports import read_history
from ui.kit.chart import Series, line_chart
from ui.kit.frame import Ui
from ui.kit.layout import cut_left, inset
from ui.kit.theme import PAD
from ui.kit.widgets import checklist, dropdown, labelled, segmented
from ui.panels.run_charts import measures
from ui.scenes.scene import Scene
from ui.shell import Shell


class CompareScene(Scene):
    def __init__(self, app: Shell, models: list[store.Stored]) -> None:
        super().__init__(app)
        self.models = {stored.name: stored for stored in models}
        self.names = [
            name for name, stored in self.models.items() if stored.card.game == models[0].card.game
        ][:5]
        self.metric, self.axis = "mistakes", "seconds"
        self._history = functools.cache(lambda name: read_history(self.models[name].folder))

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, "Compare runs", 1400)
        form = cut_left(page, 320, PAD)
        ui.box(form, "panel")
        form, known = inset(form, PAD), measures()
        titles = {metric: title for metric, (title, _, _) in known.items()}
        self.metric = dropdown(ui, labelled(ui, form, "Measure"), "Measure", titles, self.metric)
        self.axis = segmented(
            ui, labelled(ui, form, "Against"), {"seconds": "Time", "games": "Games"}, self.axis
        )
        self.names = checklist(
            ui, form, "runs", {name: name for name in self.models}, self.names, len(self.models)
        )
        series = [Series.of(name, self._history(name), self.metric, self.axis) for name in self.names]
        title, spell, top = known[self.metric]
        line_chart(ui, page, title, series, spell, top, self.axis)
