"""The Step tab's widgets."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from svmstudio.analysis.step import Step, explain
from svmstudio.playground.absence import absence
from svmstudio.playground.run import Run
from svmstudio.playground.scene import Scene
from svmstudio.ui import widgets
from svmstudio.ui.chart import Chart
from svmstudio.ui.inspector import Panel
from svmstudio.ui.panels.step import figures, story
from svmstudio.ui.prose import Prose, literal

if TYPE_CHECKING:
    from svmstudio.ui.window import Window

SIDE = 140  # of each picture


class StepPanel(Panel):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.step: Step | None = None
        self._explaining: Run | None = None
        self.worker = window.new_worker()
        self.heading = widgets.label(style="strong")
        self.heading.setMinimumHeight(28)
        self.pair = [QToolButton(), QToolButton()]
        for index, button in enumerate(self.pair):
            widgets.describe(button, f"Select point {'ij'[index]}", "Select this point")
            button.clicked.connect(partial(self._select, index))
        tip = "The multipliers that moved, inside the box 0 ≤ α ≤ C"
        self.box = Chart(self, "The box", tip, SIDE, axes=False)
        self.box.setFixedWidth(SIDE + 4)
        tip = "The rise of the dual along the line; the shaded part is inside the box"
        self.parabola = Chart(self, "The parabola", tip, SIDE, axes=False)
        key = widgets.label("○ before     ● after     × unclipped", "note")
        key.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.pictures = widgets.holder(widgets.column(widgets.row(self.box, self.parabola), key, spacing=0))
        self.prose = Prose(self.appearance, 12)
        self.prose.setAccessibleName("The update in words")
        jumps = [widgets.button(window.commands[name]) for name in ("next_clipped", "next_touching")]
        layout = widgets.column(
            widgets.row(self.heading, None, *self.pair), self.pictures, self.prose, widgets.row(*jumps, None), spacing=4
        )
        layout.setStretchFactor(self.prose, 1)
        layout.setContentsMargins(0, 4, 0, 0)
        self.setLayout(layout)

    def _select(self, index: int, _checked: bool = False) -> None:
        if self.step and self.step.after is self.session.frame.model:
            ids = self.session.frame.scene.ids[self.step.rows[[index]]]
            self.session.select(self.session.scene.rows(ids))

    def refresh(self) -> None:
        frame = self.session.frame
        if reason := absence(frame, self.session.look.hidden):
            self._tell("No update to show", literal(reason))
        elif frame.run and frame.model:
            if frame.position == 0:
                self._tell(*story.of_start(frame.run))
            elif frame.run.trace.is_direct(frame.position):
                self._tell(*story.of_direct_step(frame.run))
            elif self.step and self.step.after is frame.model:
                self._show(frame.scene, self.step)
            elif self.worker.busy and (self._explaining is frame.run or self.session.history.in_gesture):
                self.schedule()  # let it finish, or a playing run might never be explained
            else:
                another_run, self._explaining = self._explaining is not frame.run, frame.run
                work = explain(frame.run.trace, frame.position, frame.model)
                self.worker.attempt(work, partial(self._show, frame.scene), 0.004)
                if another_run and self.worker.busy and not self.session.history.in_gesture:
                    self._lay_out(None, f"Update {frame.position:,}", "Working out this update…")

    def rest(self) -> None:
        self.worker.cancel()

    def _tell(self, heading: str, markup: str) -> None:
        self.worker.cancel()
        self._lay_out(None, heading, markup)

    def _show(self, scene: Scene, step: Step) -> None:
        frame = self.session.frame
        last = ", the last" if frame.status and frame.model is step.after else ""
        figures.show_box(self.box, step)
        figures.show_parabola(self.parabola, step)
        for button, name, row in zip(self.pair, "ij", step.rows, strict=False):
            button.setText(f"{name} = #{scene.number(row)}")
        self._lay_out(
            step, f"{'Joint step' if step.joint else 'Update'} {step.position:,}{last}", story.of_update(scene, step)
        )

    def _lay_out(self, step: Step | None, heading: str, markup: str) -> None:
        self.step = step
        self.heading.setText(heading)
        self.pictures.setVisible(step is not None)
        for button in self.pair:
            button.setVisible(step is not None and not step.joint)
        self.prose.set_markup(markup)
