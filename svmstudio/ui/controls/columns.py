"""Show the open table's columns in the left panel."""

from collections.abc import Callable

from PySide6.QtWidgets import QFormLayout

from svmstudio.core.arrays import Work
from svmstudio.formats.scenes.open_table import link_of, table_scene
from svmstudio.formats.scenes.other_columns import with_choice
from svmstudio.formats.tables.columns.choice import Choice, suggest
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.ui.kit.widgets import label
from svmstudio.ui.kit.widgets.column_boxes import ColumnBoxes
from svmstudio.ui.state.context import Context


class ColumnControls(ColumnBoxes):
    def __init__(self, context: Context) -> None:
        super().__init__(tr("Across"), tr("Up"), tr("Label"))
        self._session = context.session
        self.worker = context.workers.new()
        self._form = form = QFormLayout(self, verticalSpacing=2, horizontalSpacing=6)
        form.setContentsMargins(0, 0, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for box in (self.across, self.up, self.label, self.encoding):
            form.addRow(label(box.accessibleName()), box)
        self.changed.connect(self._change)
        self.recoded.connect(self._recode)
        self._session.scene_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.worker.cancel()  # its scene would undo whatever has been done since
        link = link_of(self._session.scene)
        self.setVisible(link is not None)
        if link is not None:
            self.show_choice(link.table, link.choice)
            self._form.setRowVisible(self.up, not link.choice.is_regression)
            self._form.setRowVisible(self.encoding, bool(link.table.encoding))

    def _change(self, choose: Callable[[], Choice]) -> None:
        work = _other_scene(self._session.scene, choose)
        self.worker.submit(work, self._session.load, failed=self._refresh)

    def _recode(self, encoding: str) -> None:
        self.worker.submit(_in_encoding(self._session.scene, encoding), self._session.load, failed=self._refresh)


def _in_encoding(scene: Scene, encoding: str) -> Work[Scene]:
    yield None
    link = link_of(scene)
    assert link is not None and link.table.read_as is not None
    table = link.table.read_as(encoding)
    return table_scene(table, suggest(table), scene.settings)


def _other_scene(scene: Scene, choose: Callable[[], Choice]) -> Work[Scene]:
    yield None
    return with_choice(scene, choose())
