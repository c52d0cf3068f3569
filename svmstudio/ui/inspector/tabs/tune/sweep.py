"""Each of Tune's charts solves the scene at many values of one or two settings, in the background."""

import time
from collections.abc import Callable

from svmstudio.core.arrays import Work
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving import c_path
from svmstudio.playground.solving.compared import too_few
from svmstudio.playground.solving.jobs import LatestAnswer
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.panel import Panel
from svmstudio.ui.inspector.tabs.tune.setting_chart import SettingChart, with_settings
from svmstudio.ui.kit.widgets import Paragraph, column, holder
from svmstudio.ui.state.context import Context

GRACE_SECONDS = 0.25  # a quick sweep replaces the old one whole, instead of growing from nothing
PAUSE_SECONDS = 0.005
LIGHT_SIZE = 300  # points, whose sweep can follow a drag


class Sweep(Panel):
    def __init__(self, context: Context, canvas: Canvas, title: str, *names: str) -> None:
        """`names` are those of the settings."""
        super().__init__(context, canvas)
        self.names = names
        self.chart = SettingChart(context, title, names)
        self.sentence = Paragraph(2)
        self.cancelled = False
        self.decades = c_path.decades(1)  # of C
        self.working: LatestAnswer[None] = self.in_background(lambda _: self.refresh(), gradual=True)
        self._swept: Scene | None = None
        self._work: Callable[[], Work[None]] | None = None
        self._started = 0.0
        self.body = column(self.chart, spacing=4)
        self.body.setStretchFactor(self.chart, 1)
        self._figure = holder(self.body)
        layout = column(self.sentence, self._figure, None, spacing=4)
        layout.setStretchFactor(self._figure, 1)
        self.setLayout(layout)
        self.session.scene_changed.connect(self._scene_changed)
        self.session.gesture_ended.connect(self.schedule)

    @property
    def scene(self) -> Scene:
        return self.session.scene

    def begin(self, scene: Scene) -> Callable[[], Work[None]]:
        """Start with no results, and return the work that fills in whichever of them are missing."""
        raise NotImplementedError

    def draw(self) -> str:
        """Plot the results so far, and return the sentence about them."""
        raise NotImplementedError

    def same_sweep(self, first: Scene, second: Scene) -> bool:
        one, other = (with_settings(each, dict.fromkeys(self.names, 1.0)) for each in (first, second))
        return one.poses_same_problem(other)

    def drop(self) -> None:
        """Let go of results that belong to an earlier scene."""
        self.working.forget()
        self._swept = None
        self.chart.fade()

    def obstacle(self) -> str:
        if not self.session.scene.solvable:
            return (
                too_few(self.scene)
                if self.scene.task.has_targets
                else tr("Add points of both classes to see what each value of C buys.")
            )
        if not self.session.scene.task.has_score:
            return tr("One class has no labels to score against. Set ν to the share of outliers that you expect.")
        return tr("The solution is hidden.") if self.session.frame.hidden else ""

    def _scene_changed(self) -> None:
        if self.isVisible():
            self._drop_if_stale()
            self.chart.update()
            self.schedule()

    def _drop_if_stale(self) -> None:
        if self._swept and not self.same_sweep(self._swept, self.scene):
            self.drop()

    def refresh(self) -> None:
        self._figure.setVisible(not (obstacle := self.obstacle()))
        if obstacle:
            self.rest()
            self.sentence.setText(obstacle)
            return
        self._drop_if_stale()
        low, high = c_path.decades(self.scene.settings.active_C, self.scene.training.decade)
        if self._swept:
            low, high = min(low, self.decades[0]), max(high, self.decades[1])
        if self._swept is None or (low, high) != self.decades:
            self._swept, self.decades, self.cancelled = self.scene, (low, high), False
            self._work, self._started = self.begin(self.scene), time.perf_counter()
        if (work := self._work) and not self.cancelled:
            self.working.ask(work, lambda: self.giving_way(work()))
        if not self.working.busy or not self.chart.notes or time.perf_counter() - self._started > GRACE_SECONDS:
            self.sentence.setText(self.draw())

    def giving_way(self, work: Work[None]) -> Work[None]:
        """Run in a worker, which pauses for the main solve and, in a large scene, during a drag."""
        session = self.session
        for _ in work:
            yield None
            while session.conductor.working or (session.history.in_gesture and len(session.scene.y) > LIGHT_SIZE):
                time.sleep(PAUSE_SECONDS)
                yield None
