"""The left panel holds the data, the mode and its parameters, the layers and the result."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from svmstudio.language import tr
from svmstudio.ui.controls.data import DataControls
from svmstudio.ui.controls.mode import ModelControls
from svmstudio.ui.controls.result import ResultRows
from svmstudio.ui.controls.switches import Switches
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.widgets import column, label
from svmstudio.ui.kit.widgets.disclosure import Disclosure
from svmstudio.ui.state.context import Context

SIDEBAR_WIDTH = 240  # two columns of switches


class Sidebar(QScrollArea):
    def __init__(self, context: Context) -> None:
        super().__init__(widgetResizable=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(SIDEBAR_WIDTH)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        settings, layers = Disclosure("mode", tr("More settings")), Disclosure("show", tr("More to show"))
        self.data = DataControls(context)
        self.model = ModelControls(context, settings)
        self.switches = Switches(context, layers)
        self.result = ResultRows(context)
        parts = (
            column(label(tr("DATA"), "heading"), self.data, spacing=3),
            column(settings.beside(label(tr("MODE"), "heading")), self.model, spacing=3),
            column(layers.beside(label(tr("SHOW"), "heading")), self.switches, spacing=3),
        )
        self.setWidget(widgets.holder(column(*parts, self.result, None, spacing=10, margin=6)))
        for more in (settings, layers):
            context.session.other_data_shown.connect(more.tidy)
