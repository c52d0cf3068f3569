"""Show the open table's columns in the left panel."""

import math
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QFormLayout

from svmstudio.analysis.subsample import subsample
from svmstudio.core.arrays import Work
from svmstudio.core.kernels.families import MAX_PARAMETER
from svmstudio.core.selection.grid_search import cross_validated
from svmstudio.formats.scenes.open_table import link_of, table_scene
from svmstudio.formats.scenes.other_columns import with_choice
from svmstudio.formats.tables.columns.choice import Choice, suggest
from svmstudio.formats.tables.columns.model_columns import usable_columns, with_columns
from svmstudio.language import tr
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.jobs import LatestAnswer
from svmstudio.playground.text.tuning import percentage
from svmstudio.ui.controls.model_columns import ColumnTicks
from svmstudio.ui.kit.widgets import label, push_button
from svmstudio.ui.kit.widgets.column_boxes import ColumnBoxes
from svmstudio.ui.state.context import Context

MOST_SCORED = 2_000  # rows


class ColumnControls(ColumnBoxes):
    def __init__(self, context: Context) -> None:
        super().__init__(tr("Across"), tr("Up"), tr("Label"))
        self._session = context.session
        self.worker = context.workers.new()
        self._form = form = QFormLayout(self, verticalSpacing=2, horizontalSpacing=6)
        form.setContentsMargins(0, 0, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.model = push_button("", tr("Choose the columns that the model takes"), self._ask_columns, name=tr("Model"))
        self.ticks = ColumnTicks(self)
        self.ticks.chosen.connect(self._use_columns)
        for box in (self.model, self.across, self.up, self.label, self.encoding):
            form.addRow(label(box.accessibleName()), box)
        self.f_chosen.connect(lambda on: self._session.edit(edits.draw_along_f(self._session.scene, on)))
        self.scores = label(style="note", wrap=True)
        self.scores.setToolTip(
            tr(
                "Five-fold cross-validation with these settings, on at most {most:,} rows. "
                "For all the columns, γ keeps its ratio to the default.",
                most=MOST_SCORED,
            )
        )
        form.addRow(self.scores)
        self._scores = LatestAnswer[str](context.workers.new(), self.scores.setText, at_once=0.0)
        self._session.frame_changed.connect(self._compare)
        self._session.gesture_ended.connect(self._compare)
        self.changed.connect(self._change)
        self.recoded.connect(self._recode)
        self._session.scene_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.worker.cancel()  # its scene would undo whatever has been done since
        link = link_of(self._session.scene)
        self.setVisible(link is not None)
        if link is not None:
            scene, usable = self._session.scene, len(usable_columns(link.table, link.choice))
            self.show_choice(link.table, link.choice, scene.along_f)
            used = len(scene.input_names)
            self.model.setText(tr("{part:,} of {whole:,} columns", part=used, whole=usable))
            self._form.setRowVisible(self.model, bool(scene.features) or usable > used)
            self._form.setRowVisible(self.up, not link.choice.is_regression)
            self._form.setRowVisible(self.encoding, bool(link.table.encoding))

    def _compare(self) -> None:
        """Two columns can teach what is false of the table, so their score stands beside that of all."""
        session, scene = self._session, self._session.scene
        link = link_of(scene)
        is_part = (
            link is not None
            and not scene.features
            and len(usable_columns(link.table, link.choice)) > len(scene.input_names)
        )
        applies = (
            is_part
            and scene.task.has_score
            and not (session.look.hidden or scene.settings.active_kernel.family.needs_plane)
        )
        self._form.setRowVisible(self.scores, applies)
        if not applies:
            self._scores.forget()
        elif (session.conductor.working and not session.frame.status) or session.history.in_gesture:
            self._scores.forget()
            self.scores.setText(_beside("…", "…"))
        else:
            self._scores.ask(scene, lambda: _scores(scene))

    def _ask_columns(self) -> None:
        if link := link_of(self._session.scene):
            self.ticks.open_under(self.model, link.table, link.choice)

    def _use_columns(self, columns: tuple[int, ...] | None) -> None:
        if link := link_of(self._session.scene):
            self._change(lambda: with_columns(link.table, link.choice, columns))

    def _change(self, choose: Callable[[], Choice]) -> None:
        work = _other_scene(self._session.scene, choose)
        self.worker.submit(work, self._session.load, failed=self._refresh)

    def _recode(self, encoding: str) -> None:
        self.worker.submit(_in_encoding(self._session.scene, encoding), self._session.load, failed=self._refresh)


def _beside(own: str, every: str) -> str:
    return tr("Cross-validated: {own}, and {every} on all the columns.", own=own, every=every)


def _scores(scene: Scene) -> Work[str]:
    yield None
    link = link_of(scene)
    assert link is not None
    scores = [math.nan] * 2
    with suppress(ValueError):  # too few points, or too many columns
        scores[0] = yield from _score(scene)
        wide = with_choice(scene, with_columns(link.table, link.choice, None))
        gamma = min(wide.default_gamma * scene.settings.gamma / scene.default_gamma, MAX_PARAMETER)
        scores[1] = yield from _score(edits.configure(wide, gamma=gamma))
    return _beside(*map(percentage, scores))


def _score(scene: Scene) -> Work[float]:
    return cross_validated(scene.specification, scene.training.subset(subsample(len(scene.y), MOST_SCORED)))


def _in_encoding(scene: Scene, encoding: str) -> Work[Scene]:
    yield None
    link = link_of(scene)
    assert link is not None and link.table.read_as is not None
    table = link.table.read_as(encoding)
    return table_scene(table, suggest(table), scene.settings)


def _other_scene(scene: Scene, choose: Callable[[], Choice]) -> Work[Scene]:
    yield None
    return with_choice(scene, choose())
