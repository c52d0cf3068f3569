"""The C path tab: what each value of C buys, with a cursor that sets it."""

import math
import time
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from svmstudio.core.arrays import Work
from svmstudio.playground import c_path
from svmstudio.playground.c_path import Reading
from svmstudio.playground.scene import Scene
from svmstudio.playground.words import number
from svmstudio.ui.inspector import Panel
from svmstudio.ui.panels.c_path.charts import Charts
from svmstudio.ui.widgets import column, label

if TYPE_CHECKING:
    from svmstudio.ui.window import Window

GRACE_SECONDS = 0.25  # a quick path replaces the old one whole, instead of growing from nothing
PAUSE_SECONDS = 0.005


class CPathPanel(Panel):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.readings: list[Reading] = []
        self._scene: Scene | None = None  # whose path that is
        self._decades, self._started = c_path.decades(1), 0.0
        self.worker, self._reader = window.new_worker(), window.new_worker()
        self.charts, self.sentence = Charts(), label(wrap=True)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentence.setMinimumHeight(36)
        layout = column(self.sentence, self.charts, spacing=0, margin=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.charts.chosen.connect(self._set_C)
        self.charts.released.connect(self.session.end_gesture)
        self.session.scene_changed.connect(self._scene_changed)

    def _set_C(self, C: float) -> None:
        scene = c_path.at_C(self.session.scene, C)
        if scene.settings != self.session.scene.settings:
            self.session.edit(scene, live=True)

    def _scene_changed(self) -> None:
        if not self.isVisible():
            return
        if self._scene and not c_path.same_path(self._scene, self.session.scene):
            self._forget()
        self.charts.show_cursor(self.session.scene.settings.active_C)
        self.schedule()

    def _forget(self) -> None:
        self.worker.cancel()
        self._scene = None
        self.charts.fade()

    def rest(self) -> None:
        self._reader.cancel()
        if self.worker.busy:
            self._forget()

    def _obstacle(self) -> str:
        if not self.session.scene.solvable:
            return "Add points of both classes to see what each value of C buys."
        if not self.session.runner.ready:
            return "Preparing the solver."
        return "The solution is hidden." if self.session.look.hidden else ""

    def refresh(self) -> None:
        scene, frame, obstacle = self.session.scene, self.session.frame, self._obstacle()
        self.charts.setVisible(not obstacle)
        if obstacle:
            self.rest()
            self.sentence.setText(obstacle)
            return
        low, high = c_path.decades(scene.settings.active_C)
        if self._scene and c_path.same_path(self._scene, scene):
            low, high = min(low, self._decades[0]), max(high, self._decades[1])
        else:
            self._forget()
        if self._scene is None or (low, high) != self._decades:
            self._scene, self._decades, self._started, self.readings = scene, (low, high), time.perf_counter(), []
            path = c_path.follow(scene, c_path.stops(low, high), self.readings)
            self.worker.submit(self._giving_way(path), lambda _: self.refresh(), lambda _: self.schedule())
        self.charts.wear(self.appearance.theme, self._decades)
        self.charts.show_cursor(scene.settings.active_C)
        if not self.worker.busy or time.perf_counter() - self._started > GRACE_SECONDS:
            self.charts.show_path(self.readings[:], scene.y, self.session.selection)
            self.sentence.setText(self._sentence())
        if frame.run and (optimum := frame.run.solution) and optimum.converged and not optimum.problem.hard:
            self._reader.attempt(c_path.read(frame.scene, optimum), self.charts.show_reading, 0.005)
        else:
            self._reader.cancel()
            self.charts.show_reading(None)

    def _giving_way(self, work: Work[None]) -> Work[None]:
        """Run in the worker, which stands aside whenever the main solve needs the processor."""
        while True:
            while self.session.runner.solver.busy:
                time.sleep(PAUSE_SECONDS)
                yield None
            try:
                yield next(work)
            except StopIteration:
                return

    def _sentence(self) -> str:
        waiting, C = c_path.stops(*self._decades)[len(self.readings) :], self.session.scene.settings.active_C
        if waiting and self.worker.busy:
            return f"Solving at C = {number(waiting[0])}…"
        if waiting:
            return f"The path ends at C = {number(waiting[0])}, where no optimum was reached. Standardising may help."
        if math.isinf(C):
            return "The hard margin is C = ∞, beyond the right edge. Drag across the charts to allow slack."
        return f"C = {number(C)}. Drag across the charts to set it: a small C buys a wide margin with slack."
