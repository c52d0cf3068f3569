"""Lay out the Step tab's widgets."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QToolButton

from svmstudio.analysis.step import Step, explain
from svmstudio.core.arrays import Work
from svmstudio.core.models.binary.model import Model, model_at
from svmstudio.core.models.binary.run import Run
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.jobs import LatestAnswer
from svmstudio.playground.text.numbers import by_hand, fractions_wanted
from svmstudio.playground.text.run_ends import direct_step_story, start_story
from svmstudio.playground.text.status import why_no_solution
from svmstudio.playground.text.step import shown_position, update_heading, update_story
from svmstudio.playground.text.tasks import multiplier_names
from svmstudio.playground.text.working import Quantities, quantities
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.panel import Panel
from svmstudio.ui.inspector.tabs.step import figures
from svmstudio.ui.inspector.tabs.step.pair_controls import PairControls
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.painting.zoom import zoom_of
from svmstudio.ui.kit.text.prose import FittedProse
from svmstudio.ui.kit.widgets.chart import Chart
from svmstudio.ui.state.context import Context

LETTER = 0.555  # of the type's size, on average
ROOMY, USUAL, SMALLEST = 15.0, 12.0, 9.5  # pixels of type, before the zoom
GAPS = 26  # pixels, between the parts
SIDE = 92  # pixels, at least, of each picture


type _Explained = tuple[Scene, Step, Quantities, bool]  # the last says whether it is only an example


class StepPanel(Panel):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(context, canvas)
        self.step: Step | None = None
        self._pixels = USUAL
        self._fitted_to: object = None
        self._run: Run | None = None  # that was last asked about
        self._explained: LatestAnswer[_Explained] = self.in_background(lambda answer: self._show(*answer))
        self.heading = widgets.label(style="strong")
        self.heading.setMinimumSize(1, 28)
        tip = tr("This update is an example from the finished run. Move the timeline and the canvas to it.")
        self.go_there = QToolButton()
        widgets.describe(self.go_there, tr("Go to this update"), tip)
        self.go_there.clicked.connect(lambda: self.session.conductor.seek(shown_position(self.session.frame)))
        self.pair = [QToolButton(), QToolButton()]
        for index, button in enumerate(self.pair):
            widgets.describe(button, tr("Select point {name}", name="ij"[index]), tr("Select this point"))
            button.clicked.connect(partial(self._select, index))
        tip = tr("The multipliers that moved, inside the box 0 ≤ α ≤ C")
        self.box = Chart(self.appearance, tr("The box"), tip, SIDE, left=False, bottom=False)
        tip = tr("The rise of the dual along the line; the shaded part is inside the box")
        self.parabola = Chart(self.appearance, tr("The parabola"), tip, SIDE, left=False, bottom=False)
        key = widgets.label(tr("○ before     ● after     × unclipped"), "note")
        key.setAlignment(Qt.AlignmentFlag.AlignCenter)
        both = widgets.row(self.box, self.parabola)
        both.setStretch(0, 2)
        both.setStretch(1, 3)
        self.pictures = widgets.holder(widgets.column(both, key, spacing=0))
        self.prose = FittedProse(self.appearance, 60, USUAL)
        self.prose.setAccessibleName(tr("The update in words"))
        jumps = [widgets.button(context.commands[name]) for name in ("next_clipped", "next_touching")]
        self._jumps = widgets.holder(widgets.row(*jumps, None))
        self.controls = PairControls(context, self.schedule)
        heading = widgets.row(self.heading, self.go_there, None, *self.pair)
        layout = widgets.column(self.controls, heading, self.pictures, self.prose, None, self._jumps, spacing=4)
        layout.setStretchFactor(self.pictures, 1)
        layout.setContentsMargins(0, 4, 0, 0)
        self.setLayout(layout)

    def _select(self, index: int, _checked: bool = False) -> None:
        frame = self.session.frame
        if self.step and frame.run and self.step.after.problem is frame.run.problem.by_multiplier:
            self.session.select_ids(frame.scene.ids[frame.run.problem.points_of(self.step.rows[[index]])])

    def refresh(self) -> None:
        frame = self.session.frame
        run, model = frame.run, frame.model
        self.controls.refresh()
        self.go_there.setIcon(self.appearance.icon("map-marker-right-outline"))
        self._jumps.setVisible(not self.session.arrangement.presenting)
        if run is None or model is None:
            self._tell(tr("No update to show"), why_no_solution(frame))
        elif frame.position == 0:
            self._tell(*start_story(run))
        elif run.trace.is_direct(frame.position):
            self._tell(*direct_step_story(run))
        else:
            patient = self._run is run or self.session.history.in_gesture
            self._run, position = run, shown_position(frame)
            work = partial(_explain, frame.scene, run, position, model if position == frame.position else None)
            self._explained.ask((model, position, self._room, fractions_wanted()), work, patient)
            if self._explained.busy and not patient:
                self._lay_out(None, tr("Update {position:,}", position=position), tr("Working out this update…"))

    def rest(self) -> None:
        self._explained.forget()
        self._run = self.step = None
        self.box.clear()
        self.parabola.clear()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.schedule()

    def _tell(self, heading: str, markup: str) -> None:
        self._explained.forget()
        self._pixels = USUAL
        self.prose.set_text_size(ROOMY if self.session.arrangement.presenting else USUAL)
        self._lay_out(None, heading, markup)
        self.prose.refit()

    def _show(self, scene: Scene, step: Step, found: Quantities, is_example: bool) -> None:
        frame = self.session.frame
        figures.show_box(self.box, step)
        figures.show_parabola(self.parabola, step, by_hand(found.taken))
        for button, index, name in zip(self.pair, "ij", multiplier_names(scene, step.rows[:2]), strict=False):
            button.setText(f"{index} = #{name}")
        heading = update_heading(step, bool(frame.status and frame.model and frame.model.by_multiplier is step.after))
        if is_example:
            heading = tr("Example: update {position:,}", position=step.position)
        was = self._pixels, self._fitted_to
        if self._room != self._fitted_to:  # otherwise the type only shrinks, so that it holds still during a run
            self._pixels, self._fitted_to = USUAL, self._room
        while True:
            self.prose.set_text_size(self._pixels)
            line = int(self.prose.width() / (LETTER * self.prose.type_size))
            self._lay_out(step, heading, update_story(scene, step, found, line), is_example)
            if self._pixels == SMALLEST or not self.session.arrangement.presenting or self._is_all_in_sight():
                break
            self._pixels -= 0.5  # since a room cannot scroll
        if (self._pixels, self._fitted_to) != was:
            self.prose.refit()

    @property
    def _room(self) -> tuple[int, int, float]:
        return self.width(), self.visibleRegion().boundingRect().height(), zoom_of(self)

    def _is_all_in_sight(self) -> bool:
        controls = max(self.controls.heightForWidth(self.width()), 0)  # in Present they are only words
        above = controls + sum(part.minimumSizeHint().height() for part in (self.pair[0], self.pictures)) + GAPS
        text = self.prose.document().clone()
        text.setTextWidth(self.width())  # as it will be with no scroll bar
        text.deleteLater()
        return above + text.size().height() <= self._room[1]

    def _lay_out(self, step: Step | None, heading: str, markup: str, is_example: bool = False) -> None:
        self.step = step
        self.go_there.setVisible(is_example and not self.session.arrangement.presenting)
        self.heading.setText(heading)
        self.pictures.setVisible(step is not None)
        for button in self.pair:
            button.setVisible(step is not None and not step.joint)
        self.prose.set_markup(markup)


def _explain(scene: Scene, run: Run, position: int, on_show: Model | None) -> Work[_Explained]:
    model = on_show or model_at(run.problem, run.trace, position)
    yield from model.prepare()
    step = yield from explain(run.trace, position, model)
    return scene, step, quantities(run.trace, [step])[0], on_show is None
