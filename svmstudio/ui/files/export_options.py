"""These controls set the `Options` of an export. Each shows only while the chosen entry reads its option."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from svmstudio.core.arrays import Work
from svmstudio.formats.any_file import one_table, read_file
from svmstudio.formats.tables.table import Table
from svmstudio.language import short, tr
from svmstudio.playground.scenes.slide import Look
from svmstudio.ui.canvas.layers import LAYERS
from svmstudio.ui.canvas.layers.regions import TIES
from svmstudio.ui.files import recent
from svmstudio.ui.files.exportable import Options
from svmstudio.ui.kit.painting.theme import LIGHT
from svmstudio.ui.kit.platform.storage import preferences
from svmstudio.ui.kit.platform.worker import Worker
from svmstudio.ui.kit.widgets import column, combo, describe, holder, label, menu_text, push_button, row
from svmstudio.ui.kit.widgets.dialogs import chosen_file, file_dialog
from svmstudio.ui.kit.widgets.disclosure import Disclosure
from svmstudio.ui.state.context import Context

REMEMBERED = "size", "pixels", "legend", "white", "answers"  # the others belong to a scene
OTHER = "other"
MAX_NAME = 30  # characters of a file's


def remembered(options: Options) -> Options:
    """Return the options with the choices that were last made in any window."""
    settings, usual = preferences(), {name: getattr(Options, name) for name in REMEMBERED}
    kept: dict[str, Any] = {name: settings.value(f"export/{name}", each, type(each)) for name, each in usual.items()}
    return replace(options, **kept)


def titled(title: str, *controls: QWidget) -> QWidget:
    return holder(column(label(title, "heading"), *controls, spacing=4))


class SizeBox(QWidget):
    """It lists the usual sizes, and has a box for typing any other."""

    def __init__(self, tip: str, usual: dict[str, str], now: str, chosen: Callable[[str], None]) -> None:
        super().__init__()
        self._chosen = chosen
        self.list = combo(tr("Picture size"), tip, usual | {OTHER: tr("Another size")}, self._choose)
        self.typed = QLineEdit(now or next(filter(None, usual)))
        describe(self.typed, tr("Width and height"), tip)
        self.typed.textChanged.connect(lambda text: chosen(text or " "))  # since no text is the size on screen
        self.setLayout(column(label(tr("Picture size"), "heading"), self.list, self.typed, spacing=4))
        self.list.setCurrentIndex(self.list.findData(now if now in usual else OTHER))
        self.typed.setVisible(now not in usual)

    def _choose(self, size: str) -> None:
        self.typed.setVisible(size == OTHER)
        self._chosen((self.typed.text() or " ") if size == OTHER else size)


class OptionControls(QWidget):
    changed = Signal()

    def __init__(self, context: Context, options: Options) -> None:
        super().__init__()
        self.options = options
        self._context = context
        self.reader = Worker(self)
        self.reader.errored.connect(context.workers.report)
        self._rows = push_button(tr("Choose a table…"), tr("A table with the model's columns"), self._ask_for_rows)
        self.ends = QLineEdit(), QLineEdit()
        for box, name in zip(self.ends, (tr("First value"), tr("Last value")), strict=True):
            describe(box, name, name)
            box.textChanged.connect(lambda: self._set("ends", tuple(each.text() for each in self.ends)))
        centimetres = {
            "": tr("As on screen"),
            "8.5 × 6.5 cm": tr("One column, 8.5 × 6.5 cm"),
            "17.5 × 11 cm": tr("Two columns, 17.5 × 11 cm"),
        }
        sizes = (480, 360), (640, 480), (960, 720), (1280, 720)
        pixels = {f"{w} × {h}": tr("{width} × {height} pixels", width=w, height=h) for w, h in sizes}
        self.controls: dict[str, QWidget] = {
            "size": SizeBox(tr("In centimetres, such as 12x9"), centimetres, options.size, partial(self._set, "size")),
            "pixels": SizeBox(tr("In pixels, such as 640x480"), pixels, options.pixels, partial(self._set, "pixels")),
            "ends": titled(tr("Range"), holder(row(self.ends[0], label("–"), self.ends[1]))),
            "rows": titled(tr("Rows to predict"), self._rows),
            "legend": self._switch("legend", tr("Legend"), tr("Say under the plot what each mark means")),
            "white": self._switch("white", tr("White background"), tr("Draw in the light theme, as for paper")),
            "reveal": self._switch("reveal", tr("With the hidden solution"), tr("The window goes on hiding it")),
            "answers": self._switch(
                "answers", tr("With the answers"), tr("Add the answers with their working, and show hidden solutions")
            ),
            "layers": self._layers(),
        }
        self.setLayout(column(*self.controls.values(), spacing=10))

    def show_only(self, names: tuple[str, ...]) -> None:
        applies = {
            "white": self._context.appearance.theme.card != LIGHT.card,
            "reveal": self._context.session.look.hidden,
        }
        for name, control in self.controls.items():
            control.setVisible(name in names and applies.get(name, True))

    def _set(self, name: str, value: Any) -> None:
        self.options = replace(self.options, **{name: value})
        if name in REMEMBERED:
            preferences().setValue(f"export/{name}", value)
        self.changed.emit()

    def _ask_for_rows(self) -> None:
        def take(table: Table) -> None:
            self._rows.setText(menu_text(short(table.source, MAX_NAME)))
            self._set("rows", table)

        if path := chosen_file(file_dialog(self, tr("Open"), recent.folder(), tr("All files (*)"))):
            self.reader.submit(_one_table(path), take)

    def _switch(self, name: str, title: str, tip: str) -> QCheckBox:
        return _check_box(title, tip, getattr(self.options, name), partial(self._set, name))

    def _layers(self) -> QWidget:
        """The usual layers and those that are on come first, and the rest are behind a disclosure."""
        session, more, grid = self._context.session, Disclosure("export", tr("More layers")), QGridLayout()
        on = {*session.look.layers, *self.options.layers, *Look.layers}
        layers = [
            each
            for each in LAYERS
            if each.title and each.applies(session.scene) and (each.name != TIES or len(session.scene.classes) > 2)
        ]
        rest: list[QWidget] = []
        grid.setVerticalSpacing(2)
        for place, layer in enumerate(sorted(layers, key=lambda layer: layer.name not in on)):
            is_on = self.options.layers.get(layer.name, layer.name in session.look.layers)
            box = _check_box(tr(layer.title), tr(layer.tip), is_on, partial(self._switch_layer, layer.name))
            grid.addWidget(box, *divmod(place, 2))
            rest += [box] * (layer.name not in on)

        def disclose() -> None:
            for box in rest:
                box.setVisible(more.isChecked())

        part = holder(column(more.beside(label(tr("Layers"), "heading")), grid, spacing=4))
        more.changed.connect(disclose)
        disclose()
        return part

    def _switch_layer(self, name: str, is_on: bool) -> None:
        switched, shown = self.options.layers | {name: is_on}, self._context.session.look.layers
        self._set("layers", frozendict({each: on for each, on in switched.items() if on != (each in shown)}))


def _check_box(title: str, tip: str, is_on: bool, toggled: Callable[[bool], None]) -> QCheckBox:
    box = QCheckBox(title)
    box.setChecked(is_on)
    describe(box, title, tip)
    box.toggled.connect(lambda: toggled(box.isChecked()))
    return box


def _one_table(path: Path) -> Work[Table]:
    yield None
    return one_table(read_file(path), path.name)
