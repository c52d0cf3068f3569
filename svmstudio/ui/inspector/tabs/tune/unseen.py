"""The charts of the threshold and of calibration show the optimum's f at points that it was not trained on."""

from PySide6.QtCore import QTimer

from svmstudio.core.arrays import Work
from svmstudio.core.models.fitting import Fit
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.compared import no_optimum
from svmstudio.playground.solving.jobs import LatestAnswer
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.panel import Panel
from svmstudio.ui.inspector.tabs.tune.setting_chart import FADE_MS
from svmstudio.ui.kit.widgets import Paragraph, column, holder
from svmstudio.ui.state.context import Context


class OnUnseenPoints[Found](Panel):
    flat: str  # what to say where w = 0

    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(context, canvas)
        self.sentence = Paragraph(2)
        self.body = column(spacing=4)
        self._figure = holder(self.body)
        self._figure.hide()
        layout = column(self.sentence, self._figure, None, spacing=4)
        layout.setStretchFactor(self._figure, 1)
        self.setLayout(layout)
        self._found: LatestAnswer[Found | str] = self.in_background(self._take)
        self._outdated = QTimer(self, singleShot=True, interval=FADE_MS)
        self._outdated.timeout.connect(lambda: self._say(tr("Solving…")))

    def work_out(self, scene: Scene, fitted: Fit) -> Work[Found | str]:
        """Work out what is drawn, or a sentence on why there is nothing."""
        raise NotImplementedError

    def draw(self, scene: Scene, found: Found) -> str:
        """Plot it, and return the sentence about it."""
        raise NotImplementedError

    def _obstacle(self, fitted: Fit | None) -> str:
        frame = self.session.frame
        if not frame.scene.solvable:
            return tr("A boundary needs both classes.")
        if frame.hidden:
            return tr("The solution is hidden.")
        if fitted and not fitted.converged:
            return no_optimum(next(run.status for run in fitted.runs.values() if not run.optimum), frame.scene.task)
        return tr(self.flat) if frame.optimum and frame.optimum.flat else ""

    def refresh(self) -> None:
        scene, fitted, in_gesture = self.session.frame.scene, self.session.frame.fit, self.session.history.in_gesture
        if obstacle := self._obstacle(fitted):
            self._found.forget()
            self._say(obstacle)
            return
        known = self._found.answer
        if fitted:
            question = fitted.models, scene.raw_test_inputs.tobytes(), scene.test_y.tobytes()
            self._found.ask(question, lambda: self.work_out(scene, fitted), patient=in_gesture)
        if not fitted or self._found.answer is None:
            if not (in_gesture or self._outdated.isActive()):
                self._outdated.start()
        elif known is self._found.answer:
            self._take(self._found.answer)

    def _take(self, found: Found | str) -> None:
        if isinstance(found, str):
            self._say(found)
        else:
            self._say(self.draw(self.session.frame.scene, found), has_figure=True)

    def _say(self, sentence: str, has_figure: bool = False) -> None:
        self._outdated.stop()
        self.sentence.setText(sentence)
        self._figure.setVisible(has_figure)
