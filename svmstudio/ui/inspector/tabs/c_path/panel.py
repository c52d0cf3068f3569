"""The C path tab: what each value of C buys, with a cursor that sets it."""

import math
import time
from functools import partial

from PySide6.QtCore import Qt

from svmstudio.core.arrays import Work
from svmstudio.language import marked, tr
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving import c_path
from svmstudio.playground.solving.c_path import PathPoint
from svmstudio.playground.solving.jobs import LatestAnswer
from svmstudio.playground.text.numbers import number
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.panel import Panel
from svmstudio.ui.inspector.tabs.c_path.charts import PathCharts
from svmstudio.ui.kit.widgets import column, label
from svmstudio.ui.state.context import Context

GRACE_SECONDS = 0.25  # a quick path replaces the old one whole, instead of growing from nothing
PAUSE_SECONDS = 0.005


class CPathPanel(Panel):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(context, canvas)
        self.path: list[PathPoint] = []
        self._scene: Scene | None = None  # whose path that is
        self._decades = c_path.decades(1)
        self._started = 0.0
        self._drawn: object = None
        self.charts = PathCharts(self.appearance)
        self._solving: LatestAnswer[None] = self.in_background(lambda _: self.refresh(), gradual=True)
        self._at_cursor: LatestAnswer[PathPoint] = self.in_background(self.charts.show_values)
        self.sentence = label(wrap=True)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentence.setMinimumHeight(36)
        layout = column(self.sentence, self.charts, spacing=0, margin=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.charts.chosen.connect(lambda C: self.session.adjust(edits.with_finite_C(self.session.scene, C), live=True))
        self.charts.released.connect(self.session.end_gesture)
        self.session.scene_changed.connect(self._scene_changed)

    def _scene_changed(self) -> None:
        if self.isVisible():
            self._drop_if_stale()
            self.charts.show_cursor(self.session.scene.settings.active_C)
            self.schedule()

    def _drop_if_stale(self) -> None:
        if self._scene and not c_path.same_path(self._scene, self.session.scene):
            self._solving.forget()
            self._scene = None
            self.charts.fade()

    def _obstacle(self) -> str:
        if not self.session.scene.solvable:
            return tr("Add points of both classes to see what each value of C buys.")
        if not self.session.conductor.ready:
            return tr("Preparing the solver.")
        return tr("The solution is hidden.") if self.session.frame.hidden else ""

    def refresh(self) -> None:
        scene, frame, obstacle = self.session.scene, self.session.frame, self._obstacle()
        self.charts.setVisible(not obstacle)
        if obstacle:
            self.rest()
            self.sentence.setText(obstacle)
            return
        self._drop_if_stale()
        low, high = c_path.decades(scene.settings.active_C)
        if self._scene:
            low, high = min(low, self._decades[0]), max(high, self._decades[1])
        self._scene = self._scene or scene
        self._decades = low, high
        self._solving.ask((self._scene, low, high), partial(self._start, scene))
        self.charts.show_cursor(scene.settings.active_C)
        if not self._solving.busy or time.perf_counter() - self._started > GRACE_SECONDS:
            self._draw(scene)
        if (optimum := frame.optimum) and not optimum.problem.hard:
            self._at_cursor.ask(
                (optimum, frame.scene, self.appearance.theme), partial(c_path.measure, frame.scene, optimum)
            )
        else:
            self._at_cursor.forget()
            self.charts.show_values(None)

    def _start(self, scene: Scene) -> Work[None]:
        self._started = time.perf_counter()
        self.path = []
        return self._giving_way(c_path.follow(scene, c_path.stops(*self._decades), self.path))

    def _draw(self, scene: Scene) -> None:
        path, selection = self.path[:], self.session.selection
        if (drawn := (self._started, len(path), self.appearance.theme, selection.tobytes())) != self._drawn:
            self._drawn = drawn
            self.charts.show_path(self._decades, path, scene.y, selection)
        self.sentence.setText(self._sentence())

    def _giving_way(self, work: Work[None]) -> Work[None]:
        """Run in the worker, which stands aside whenever the main solve needs the processor."""
        for _ in work:
            yield None
            while self.session.conductor.working:
                time.sleep(PAUSE_SECONDS)
                yield None

    def _sentence(self) -> str:
        waiting, C = c_path.stops(*self._decades)[len(self.path) :], self.session.scene.settings.active_C
        if waiting and self._solving.busy:
            return tr("Solving at C = {C}…", C=number(waiting[0]))
        if waiting:
            text = marked("The path ends at C = {C}, where no optimum was reached. Standardising may help.")
            return tr(text, C=number(waiting[0]))
        if math.isinf(C):
            return tr("The hard margin is C = ∞, beyond the right edge. Drag across the charts to allow slack.")
        return tr("C = {C}. Drag across the charts to set it: a small C buys a wide margin with slack.", C=number(C))
