"""In the Lift tab the points rise into a third dimension, where a flat plane does what the curve does below."""

from functools import partial

from PySide6.QtCore import QEasingCurve, QPointF, QVariantAnimation
from PySide6.QtGui import QShowEvent

from svmstudio.analysis.lift import PLAIN, kind_of
from svmstudio.core.arrays import Indices, Work
from svmstudio.core.models.binary.model import Model
from svmstudio.language import joined, marked, tr, tr_count
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.solving.jobs import LatestAnswer
from svmstudio.playground.text.result import written_out
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.canvas.lifted import HEIGHT_TITLES, START_ELEVATION, Lifted, lifted_points, why_no_lift
from svmstudio.ui.inspector.panel import Panel
from svmstudio.ui.inspector.tabs.lift.space import Space
from svmstudio.ui.kit.widgets import Paragraph, column, combo, push_button, row
from svmstudio.ui.state.context import Context

HEIGHTS = frozendict(
    map=marked(
        "The height is the weighted sum of the features other than x₁ and x₂, so the boundary is where a flat plane "
        "cuts the surface."
    ),
    quadratic=marked(
        "The height is the quadratic part of f. The rest of f is linear, so the boundary is exactly where "
        "a tilted plane cuts the surface."
    ),
    distance=marked(
        "The height is f/‖w‖, each point's coordinate along w in feature space. The boundary is the level "
        "plane at height 0."
    ),
    value=marked(
        "The height is f itself, since this kernel has no feature space. The boundary is the level plane at height 0."
    ),
    product=marked("The height is the plain feature x₁x₂, a saddle. No plane is fitted: turn the points to find one."),
    radius=marked(
        "The height is the plain feature x₁² + x₂², a bowl. No plane is fitted: turn the points to find one."
    ),
)


class LiftPanel(Panel):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(context, canvas)
        self._lifts: LatestAnswer[tuple[Lifted, str]] = self.in_background(self._show)
        self.space = Space(self.appearance)
        self.sentence = Paragraph(4)
        choices = {name: tr(title) for name, title in HEIGHT_TITLES.items()}
        self.choice = combo(tr("Height"), tr("What the third coordinate is"), choices, self._choose)
        self.rising, self.turning = self._animation(1200), self._animation(600)
        self.rising.setStartValue(0.0)
        self.rising.setEndValue(1.0)
        self.rising.valueChanged.connect(self.space.set_rise)
        self.turning.valueChanged.connect(lambda angles: self.space.turn_to(angles.x(), angles.y()))
        self._rise = push_button(tr("Rise"), tr("Lift the points from the plane again"), self._start_again)
        tip = tr("Turn until the plane is seen as a line")
        self._edge_on = push_button(tr("Edge on"), tip, lambda: self._turn(*self.space.edge_on()))
        layout = column(row(self.choice, self._rise, self._edge_on), self.space, self.sentence, None, margin=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _animation(self, milliseconds: int) -> QVariantAnimation:
        animation = QVariantAnimation(self)
        animation.setDuration(milliseconds)
        animation.setEasingCurve(QEasingCurve.Type.InOutCubic)
        return animation

    def _turn(self, azimuth: float, elevation: float) -> None:
        self.turning.stop()
        self.turning.blockSignals(True)  # or each new end would move the view at once
        self.turning.setStartValue(QPointF(self.space.azimuth, self.space.elevation))
        self.turning.setEndValue(QPointF(azimuth, elevation))
        self.turning.blockSignals(False)
        self.turning.start()

    def _choose(self, height: str) -> None:
        self.session.set_look(height=height)
        self._start_again()

    def _start_again(self) -> None:
        self.refresh()
        if self.space.elevation < START_ELEVATION:  # from the side the floor cannot be seen
            self._turn(self.space.azimuth, START_ELEVATION)
        self.rising.stop()
        self.rising.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._start_again()

    def hold_still(self) -> None:
        self.rising.stop()
        self.space.set_rise(1.0)

    def rest(self) -> None:
        self._lifts.forget()
        self.rising.stop()
        self.turning.stop()

    def refresh(self) -> None:
        frame, choice = self.session.frame, self.session.look.height
        self.choice.setCurrentIndex(self.choice.findData(choice))
        obstacle = why_no_lift(frame, choice)
        for control in (self.space, self._rise, self._edge_on):
            control.setVisible(not obstacle)
        self.space.update()
        if obstacle:
            self._lifts.forget()
            self.space.show_lifted(None)
            self.sentence.setText(obstacle)
        else:
            question = frame.scene, frame.model, choice, self.session.selected_ids.tobytes()
            self._lifts.ask(
                question, partial(_lift, frame, choice, self.session.selected_ids), patient=choice not in PLAIN
            )

    def _show(self, answer: tuple[Lifted, str]) -> None:
        self.space.show_lifted(answer[0])
        self.sentence.setText(answer[1])


def _lift(frame: Frame, choice: str, selected_ids: Indices) -> Work[tuple[Lifted, str]]:
    """Return the lifted points, and what is said of them."""
    lifted, model = (yield from lifted_points(frame, choice, selected_ids)), frame.model
    if model is None or choice in PLAIN:
        sentence = tr(HEIGHTS[choice])
    else:
        weights = f"\n{written_out(model)}" if kind_of(model) == "map" else ""
        sentence = joined(tr(HEIGHTS[kind_of(model)]), _how_it_does(model)) + weights
    part, whole = len(lifted.y), len(frame.scene.y)
    some = tr("A random {part:,} of the {whole:,} points are shown.", part=part, whole=whole)
    return lifted, joined(sentence, some) if part < whole else sentence


def _how_it_does(model: Model) -> str:
    if not model.problem.task.has_labels:
        return tr_count("It leaves {count} point outside.", "It leaves {count} points outside.", model.errors)
    if not model.errors:
        return tr("It separates the classes.") if model.converged else tr("So far it separates the classes.")
    if model.converged:
        return tr_count(
            "It leaves {count} point on the wrong side.", "It leaves {count} points on the wrong side.", model.errors
        )
    return tr_count(
        "So far it leaves {count} point on the wrong side.",
        "So far it leaves {count} points on the wrong side.",
        model.errors,
    )
