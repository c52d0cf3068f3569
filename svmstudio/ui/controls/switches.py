"""The left panel's Show section has a few switches, any others that are on, and the rest behind a disclosure."""

from PySide6.QtWidgets import QGridLayout, QWidget

from svmstudio.playground.scenes.slide import Look
from svmstudio.ui.canvas.layers import LAYERS
from svmstudio.ui.canvas.layers.regions import TIES
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.widgets.disclosure import Disclosure
from svmstudio.ui.state.context import Context

USUAL = *(f"layer_{layer.name}" for layer in LAYERS if layer.name in Look.layers), "test_points"
OTHERS = *(f"layer_{layer.name}" for layer in LAYERS if layer.title and layer.in_panel), "what_if"


class Switches(QWidget):
    def __init__(self, context: Context, more: Disclosure) -> None:
        super().__init__()
        self._session, self._more = context.session, more
        names = dict.fromkeys([*USUAL, *OTHERS, "one_scale", f"layer_{TIES}"])
        self._boxes = {name: widgets.check_box(context.commands[name]) for name in names}
        self._shown: list[str] = []
        self._grid = QGridLayout(self)
        self._grid.setVerticalSpacing(1)
        self._grid.setContentsMargins(0, 0, 0, 0)
        for box in self._boxes.values():
            box.setParent(self)
        for signal in (context.session.scene_changed, context.session.look_changed, more.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        scene, look = self._session.scene, self._session.look
        in_use = {f"layer_{name}": True for name in look.layers} | dict.fromkeys(USUAL, True)
        in_use |= {"what_if": look.what_if, "one_scale": bool(look.own_scales)}
        applies = {"one_scale": bool(scene.file_rows or look.own_scales), f"layer_{TIES}": len(scene.classes) > 2}
        withheld = [f"layer_{layer.name}" for layer in LAYERS if not layer.applies(scene)]
        shown = [
            name
            for name, box in self._boxes.items()
            if applies.get(name, True) and name not in withheld and self._more.shows(box, in_use.get(name, False))
        ]
        if shown == self._shown:
            return
        self._shown = shown
        for name, box in self._boxes.items():
            self._grid.removeWidget(box)
            if name in shown:
                self._grid.addWidget(box, *divmod(shown.index(name), 2))
            box.setVisible(name in shown)
