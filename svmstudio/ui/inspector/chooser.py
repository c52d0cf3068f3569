"""A tab with several charts shows one at a time, which the look names."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.panel import Panel
from svmstudio.ui.kit.widgets import column, combo, holder
from svmstudio.ui.state.context import Context


class Offer(NamedTuple):
    title: str
    widget: QWidget  # a `Panel` keeps itself up to date while it shows; several offers may share one
    applies: Callable[[Scene], bool] = lambda _: True  # to the scene of the machine in focus


class ChartsPanel(Panel):
    def __init__(self, context: Context, canvas: Canvas, **offers: Offer) -> None:
        """The offers go by the ids that documents know them by, which no two tabs share."""
        super().__init__(context, canvas)
        self.offers = offers
        self._listed: list[str] = []
        tip = tr("The chart that this tab shows; X enlarges it")
        self.chooser = combo(tr("Chart"), tip, {}, lambda name: self.session.set_look(chart=name))
        self._widgets = list(dict.fromkeys(offer.widget for offer in offers.values()))
        self.figure = holder(column(*self._widgets))
        self.body = column(self.chooser, self.figure, spacing=4)
        self.body.setStretchFactor(self.figure, 1)
        self.body.setContentsMargins(0, 4, 0, 0)
        self.setLayout(self.body)
        for signal in (self.session.frame_changed, self.session.look_changed):
            signal.connect(self._show_chosen)  # at once, so that no chart is given a scene that it does not apply to
        self._show_chosen()

    @property
    def chart_ids(self) -> list[str]:
        return [name for name, offer in self.offers.items() if offer.applies(self.session.frame.scene)]

    @property
    def shown(self) -> QWidget:
        return self.offers[self.chooser.currentData()].widget

    def exported(self, alone: bool = True) -> QWidget:
        return self.shown if alone else self

    def refresh(self) -> None:
        """The charts follow the session by themselves."""

    def _show_chosen(self) -> None:
        if (names := self.chart_ids) != self._listed:
            self._listed = names
            self.chooser.clear()
            for name in names:
                self.chooser.addItem(self.offers[name].title, name)
        self.chooser.setCurrentIndex(max(self.chooser.findData(self.session.look.chart), 0))
        shown = self.shown
        for widget in self._widgets:
            if widget is not shown:
                widget.hide()
        shown.show()
