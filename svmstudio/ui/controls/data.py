"""The left panel's Data section shows a sample with its size and noise, or a table with its columns."""

from dataclasses import replace
from typing import Any, cast

from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QWidget

from svmstudio.core.limits import check_point_count
from svmstudio.core.tasks.kinds import TASKS
from svmstudio.formats.scenes.open_table import table_notes
from svmstudio.formats.scenes.sample_tables import TABLES, sample_name
from svmstudio.formats.scenes.saved_table import SavedTable
from svmstudio.language import joined, marked, tr
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.samples import MAX_NOISE, SAMPLES
from svmstudio.playground.text.typed_numbers import whole_number
from svmstudio.ui.controls.columns import ColumnControls
from svmstudio.ui.controls.type_points import add_type_points
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.widgets import column, label, row
from svmstudio.ui.kit.widgets.value_slider import ValueSlider
from svmstudio.ui.state.context import Context

LISTED_COMMANDS = "type_points", "practice"  # above the samples
SIZES = [4, 6, 10, 20, 30, 40, 60, 80, 100, 150, 200, 300, 500, 1_000, 2_000, 5_000, 10_000, 20_000]
NOISES = [tenth / 10 for tenth in range(41)]


class DataControls(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.session = session = context.session
        titles = {name: tr(sample.title) for name, sample in SAMPLES.items()} | {
            name: tr(title) for name, title in TABLES.items()
        }
        add_type_points(context, self)
        commands = [context.commands[name] for name in LISTED_COMMANDS]
        self.sample = widgets.combo(
            tr("Sample"),
            tr("Load a sample"),
            titles,
            lambda name: context.commands[f"sample_{name}"].trigger(),
            commands,
        )
        self._tasks = {name: context.commands[f"task_{name}"] for name in TASKS}
        titles = {name: action.text() for name, action in self._tasks.items()}
        tip = tr("The kind of SVM. One class needs points that are all of one class.")
        self.task = widgets.combo(tr("Task"), tip, titles, lambda name: self._tasks[name].trigger())
        for action in self._tasks.values():
            action.enabledChanged.connect(self._refresh)
        self.size_slider = ValueSlider(tr("Size"), tr("How many points to draw"), [*map(float, SIZES)], self._set_size)
        self.noise = ValueSlider(tr("Noise"), tr("Spread, relative to the usual"), NOISES, self._set_noise)
        self.note = label(style="note", wrap=True)
        again = widgets.button(context.commands["draw_again"], text=False)
        self._again, self._other_tests = again, widgets.button(context.commands["other_test_points"], text=False)
        self.columns = ColumnControls(context)
        top = row(self.sample, again, self._other_tests, spacing=3)
        top.setStretch(0, 1)
        self.setLayout(column(top, self.task, self.columns, self.size_slider, self.noise, self.note, spacing=3))
        for slider in (self.size_slider, self.noise):
            slider.released.connect(session.end_gesture)
        session.scene_changed.connect(self._refresh)
        self._refresh()

    def _set_size(self, value: float, live: bool) -> None:
        check_point_count(size := whole_number(value))
        if size < 2:
            raise ValueError(tr("a sample needs at least 2 points"))
        self._redraw(live, size=size)

    def _set_noise(self, value: float, live: bool) -> None:
        if not 0 <= value <= MAX_NOISE:
            raise ValueError(tr("noise goes from 0 to {most}", most=MAX_NOISE))
        self._redraw(live, noise=value)

    def _redraw(self, live: bool, **changes: Any) -> None:
        if recipe := self.session.scene.recipe:
            self.session.edit(edits.redraw(self.session.scene, replace(recipe, **changes)), live)

    def _refresh(self) -> None:
        scene, recipe = self.session.scene, self.session.scene.recipe
        self.sample.setPlaceholderText(scene.source_title or tr("Your own points"))
        self.sample.setCurrentIndex(self.sample.findData(recipe.name if recipe else sample_name(scene)))
        self.task.setCurrentIndex(self.task.findData(scene.task.name))
        for place, action in enumerate(self._tasks.values()):
            cast(QStandardItemModel, self.task.model()).item(place).setEnabled(action.isEnabled())
        for slider in (self.size_slider, self.noise):
            slider.setVisible(scene.random_recipe is not None)
        self._again.setVisible(scene.random_recipe is not None)
        self._other_tests.setVisible(len(scene.test_y) > 0 and not scene.test_source)
        if recipe:
            self.size_slider.show_value(recipe.size)
            self.noise.show_value(recipe.noise)
        notes = table_notes(scene)
        if isinstance(scene.table, SavedTable):
            text = marked("“{name}” has moved or changed, so the columns cannot be changed.")
            notes.append(tr(text, name=scene.table.file.path.name))
        self.note.setText(joined(*notes))
        self.note.setVisible(bool(notes))
