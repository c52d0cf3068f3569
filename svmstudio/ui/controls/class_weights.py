"""How the price of slack is shared between the classes."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from svmstudio.core.weights import EVEN, in_ratio
from svmstudio.language import tr
from svmstudio.playground.text.numbers import number
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.value_slider import ValueSlider, log_stops
from svmstudio.ui.kit.widgets import column, label, row
from svmstudio.ui.state.context import Context

RATIO_STOPS = log_stops(-2, 2)


class ClassWeightControls(QWidget):
    def __init__(self, context: Context, across: bool) -> None:
        super().__init__()
        self._session = session = context.session
        tip = tr("How many times as much a positive point's slack costs as a negative one's.")
        self.ratio = ValueSlider(tr("+ : −"), tip, RATIO_STOPS, self._set)
        self.ratio.released.connect(session.end_gesture)
        self.prices = label(style="note")
        self.prices.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        balance = widgets.button(context.commands["balance"])
        balancing = row(balance) if across else row(self.prices, balance)
        balancing.setStretchFactor(self.prices, 1)
        self._balancing = widgets.holder(balancing)
        self.setLayout(row(self.ratio, self._balancing) if across else column(self.ratio, self._balancing, spacing=3))
        session.scene_changed.connect(self._refresh)
        self._refresh()

    def _set(self, ratio: float, live: bool) -> None:
        self._session.configure(live, class_weights=in_ratio(self._session.scene.y, ratio))

    def _refresh(self) -> None:
        negative, positive = weights = self._session.scene.settings.class_weights
        self.ratio.show_value(float(f"{positive / negative:.12g}"))
        values = {"positive": number(positive), "negative": number(negative)}
        self._balancing.setVisible(not self._session.scene.classes_weigh_alike)
        self.prices.setText(
            tr("The classes weigh alike") if weights == EVEN else tr("Weights {positive} and {negative}", **values)
        )
