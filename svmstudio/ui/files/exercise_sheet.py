"""This dialog writes numbered exercises to a file, as `svmstudio practice` does."""

from functools import cache
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QProgressBar, QSpinBox, QWidget

from svmstudio.language import marked, tr
from svmstudio.playground.practice.exercises import KINDS, MAX_COUNT
from svmstudio.playground.scenes.slide import Variant
from svmstudio.ui.files import origins, recent
from svmstudio.ui.files.handout import write_exercises
from svmstudio.ui.kit.widgets import column, combo, describe, holder, push_button, row
from svmstudio.ui.kit.widgets.dialogs import ask_where, button_box
from svmstudio.ui.state.context import Context

FORMATS = frozendict(
    pdf="PDF", html="HTML", tex="LaTeX", md="Markdown", svmstudio=marked("SVM Studio, which checks answers")
)
USUAL_COUNT, MAX_SEED = 10, 999_999_999


class ExerciseSheet(QDialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Sheet of exercises"))
        self._context = context
        self.worker = context.workers.new()
        kinds, formats = ({key: tr(title) for key, title in each.items()} for each in (KINDS, FORMATS))
        self.kind = combo(tr("Kind"), tr("The kind of exercise"), kinds, lambda _: None)
        self.count = QSpinBox(minimum=1, maximum=MAX_COUNT, value=USUAL_COUNT)
        describe(self.count, tr("How many"), tr("Each exercise is another variant"))
        self.seed = QSpinBox(minimum=1, maximum=MAX_SEED)
        describe(
            self.seed, tr("First seed"), tr("A seed always gives the same exercise, and the next has the next seed")
        )
        for box in (self.count, self.seed):
            box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)  # which the themes do not style
        self.format = combo(tr("Format"), tr("The kind of file"), formats, lambda _: None)
        self.format.setSizeAdjustPolicy(self.format.SizeAdjustPolicy.AdjustToContents)
        self.key = QCheckBox(tr("With the key"))
        describe(self.key, self.key.text(), tr("Add the answers and their working, from a new page"))
        form = QFormLayout()
        for field in (self.kind, self.count, self.seed, self.format):
            form.addRow(field.accessibleName(), field)
        form.addRow("", self.key)
        self._fields = holder(column(form))
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(tr("Exporting…"))
        self._save = push_button(tr("Save as…"), tr("Choose the file, and write it"), self._ask_where)
        buttons = row(None, button_box(self, self._save))
        self.setLayout(column(self._fields, self.progress, buttons, spacing=10, margin=12))
        self.finished.connect(self.worker.cancel)

    def begin(self) -> None:
        if variant := self._context.document.current.exercise:
            self.kind.setCurrentIndex(self.kind.findData(variant.kind))
            self.seed.setValue(min(max(variant.seed, 1), MAX_SEED))
        self._show_busy(False)
        self.count.setFocus()
        self.count.selectAll()
        self.open()

    def _show_busy(self, busy: bool) -> None:
        for part in (self._fields, self._save):
            part.setEnabled(not busy)
        self.progress.setValue(0)
        self.progress.setVisible(busy)
        self.adjustSize()

    def _ask_where(self) -> None:
        suggested = recent.folder() / f"svm-exercises.{self.format.currentData()}"
        ask_where(self, suggested, self.format.currentText(), self._write)

    def _write(self, path: Path) -> None:
        if refusal := origins.refusal_to_export(path, self._context.document.files):
            self._context.workers.report(refusal)
            return
        self._show_busy(True)
        first = Variant(self.kind.currentData(), self.seed.value())
        self.worker.submit(
            write_exercises(first, self.count.value(), path, self.key.isChecked()),
            lambda _: self.accept(),
            progress=lambda share: self.progress.setValue(int(100 * share)),
            failed=lambda: self._show_busy(False),
        )


def add_sheet_command(context: Context, host: QWidget) -> None:
    dialog = cache(lambda: ExerciseSheet(context, host))  # built when it is first asked for
    text, tip = tr("Sheet of exercises…"), tr("Write numbered variants to a file, with or without their key")
    context.commands.add("lessons", "exercise_sheet", text, lambda: dialog().begin(), tip=tip, icon="printer-outline")
