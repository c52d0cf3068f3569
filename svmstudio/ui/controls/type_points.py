"""Type points is a box of text that becomes the scene."""

from functools import cache

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QTextEdit, QWidget

from svmstudio.core.data.labels import LABELS
from svmstudio.language import short, tr, tr_count
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.retyping import retyped
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.typed_points import (
    LineError,
    TypedPoints,
    as_written,
    can_be_typed,
    check_length,
    read_points,
    write_points,
)
from svmstudio.ui.canvas.layers.grid import GRID
from svmstudio.ui.canvas.layers.points import NUMBERS
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.painting.theme import colour
from svmstudio.ui.kit.widgets.dialogs import button_box
from svmstudio.ui.state.context import Context

FEW = 20  # points that the box opens with, at most


class _Box(QPlainTextEdit):
    refused = Signal(str)

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Qt would take long to lay out a huge text."""
        try:
            check_length(len(source.text()))
        except ValueError as error:
            self.refused.emit(str(error))
        else:
            super().insertFromMimeData(source)


class TypePoints(QDialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Type points"))
        self._session, self._appearance = context.session, context.appearance
        self._scene: Scene | None = None
        self._shown = Scene().X
        self.box = _Box(tabChangesFocus=True, placeholderText="(1, 2) +1")
        self.box.setAccessibleName(tr("Points"))
        self.message = widgets.Paragraph(3)
        hint = tr(
            "One point on each line:  (1, 2) +1  or  1 2 1\nOr several after their class:  positives: (1, 2) (1/2, 3)"
        )
        keys = QKeySequence("Ctrl+Return")
        use = widgets.push_button(tr("Use these points"), keys.toString(keys.SequenceFormat.NativeText), self.accept)
        buttons = widgets.row(None, button_box(self, use))
        self.setLayout(widgets.column(widgets.label(hint, wrap=True), self.box, self.message, buttons, margin=12))
        QShortcut(keys, self, self.accept)
        self.box.textChanged.connect(self._preview)
        self.box.refused.connect(lambda text: self._say(text, "warning"))
        self.resize(440, 440)

    def begin(self) -> None:
        """What was typed and then cancelled is still there, until the scene changes."""
        if (scene := self._session.scene) is not self._scene:
            rows = slice(None if len(scene.y) <= FEW and can_be_typed(scene) and not scene.features else 0)
            self._scene, self._shown = scene, as_written(scene.X[rows])
            self.box.setPlainText(
                write_points(self._shown, scene.y[rows], () if scene.task.has_targets else scene.classes)
            )
            self.box.moveCursor(QTextCursor.MoveOperation.End)
        self._preview()
        self.box.setFocus()
        self.open()

    def _read(self) -> TypedPoints:
        scene = self._session.scene
        classes = scene.classes if len(self._shown) else Scene.classes
        return read_points(self.box.toPlainText(), classes, otherwise=classes[1] * scene.task.has_targets)

    def _say(self, text: str, style: str = "", line: int = 0) -> None:
        self.message.setText(text)
        widgets.restyle(self.message, style)
        marked = QTextEdit.ExtraSelection()
        marked.cursor = QTextCursor(self.box.document().findBlockByNumber(max(line - 1, 0)))
        marked.cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        marked.format.setBackground(colour(self._appearance.theme.warning, 0.18))
        self.box.setExtraSelections([marked] if line else [])

    def _preview(self) -> None:
        """The line that is being typed is not yet at fault."""
        try:
            typed = self._read()
        except ValueError as error:
            is_past = isinstance(error, LineError) and error.line != self.box.textCursor().blockNumber() + 1
            self._say(str(error), "warning" * is_past, error.line if isinstance(error, LineError) and is_past else 0)
            return
        sizes = (
            tr("{count:,} in class {name}", count=(typed.y == label).sum(), name=short(name))
            for label, name in zip(LABELS, typed.classes, strict=False)
            if not self._session.scene.task.has_targets
        )
        self._say(" · ".join([tr_count("{count} point", "{count} points", len(typed.y)), *sizes]))

    def accept(self) -> None:
        session = self._session
        try:
            X, y, classes = self._read()
            is_same = session.scene is self._scene and classes == session.scene.classes
            edited = retyped(session.scene, self._shown, X, y) if is_same and not session.scene.features else None
            scene = edited or edits.new_scene(X, y, session.scene.settings, classes=classes)
            if edited is None and session.scene.task.has_targets and y.min() == y.max():
                scene = edits.as_regression(scene)
        except LineError as error:
            self.box.setTextCursor(QTextCursor(self.box.document().findBlockByNumber(error.line - 1)))
            self.box.setFocus()
            self._say(str(error), "warning", error.line)
            return
        except ValueError as error:
            self._say(str(error), "warning")
            return
        super().accept()
        self._scene = None
        if edited is None:
            session.load(scene)
        elif scene is not session.scene:
            session.edit(scene)
            session.show_bounds()
        session.set_look(layers=session.look.layers | {GRID.name, *[NUMBERS.name] * (len(scene.y) <= FEW)})


def add_type_points(context: Context, host: QWidget) -> None:
    dialog = cache(lambda: TypePoints(context, host.window()))  # built when it is first asked for
    tip = tr("Type or paste points and their classes")
    context.commands.add(
        "edit", "type_points", tr("Type points…"), lambda: dialog().begin(), keys="Ctrl+Shift+T", tip=tip
    )
