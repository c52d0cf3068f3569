"""The class weights set how the price of slack is shared between the classes."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from svmstudio.core.data.weights import for_each_class, in_ratio
from svmstudio.language import tr
from svmstudio.playground.text.numbers import number
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.widgets import column, label, row
from svmstudio.ui.kit.widgets.value_slider import ValueSlider, log_stops
from svmstudio.ui.state.context import Context

RATIO_STOPS = log_stops(-2, 2)


class ClassWeightControls(QWidget):
    def __init__(self, context: Context, across: bool) -> None:
        super().__init__()
        self._session = session = context.session
        tip = tr("Class weights: how many times as much a positive point's slack costs as a negative one's.")
        self.ratio = ValueSlider("C₊/C₋", tip, RATIO_STOPS, self._set)
        self.ratio.released.connect(session.end_gesture)
        self.prices = label(style="note")
        self._balance = widgets.button(context.commands["balance"], text=False)
        top = row(self.ratio, self._balance, spacing=4)
        self.setLayout(column(top, self.prices, spacing=0))
        self._across = across
        session.scene_changed.connect(self._refresh)
        self._refresh()

    def _set(self, ratio: float, live: bool) -> None:
        self._session.configure(live, class_weights=in_ratio(self._session.scene.present_points[1], ratio))

    def _refresh(self) -> None:
        scene = self._session.scene
        weights, has_two = for_each_class(scene.settings.class_weights, len(scene.classes)), len(scene.classes) == 2
        self.ratio.setVisible(has_two)
        self.ratio.show_value(float(f"{weights[1] / weights[0]:.12g}"))
        style = Qt.ToolButtonStyle
        self._balance.setToolButtonStyle(style.ToolButtonIconOnly if has_two else style.ToolButtonTextBesideIcon)
        if has_two:
            self.prices.setText(
                tr("Weights {positive} and {negative}", positive=number(weights[1]), negative=number(weights[0]))
            )
        else:
            self.prices.setText(tr("Weights {weights}", weights=", ".join(number(each, 2) for each in weights)))
        self.prices.setVisible((weights != 1).any().item() and not self._across)
