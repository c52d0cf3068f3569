"""The Lift tab: the points rise into a third dimension, where a flat plane does what the curve does below."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QEasingCurve, QPointF, Qt, QVariantAnimation
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton

from svmstudio.analysis.lift import PLAIN, Lift, kind_of, lift_by_feature, lift_by_model
from svmstudio.analysis.subsample import subsample
from svmstudio.core.arrays import Indices
from svmstudio.core.model import Model
from svmstudio.playground.scene import Scene
from svmstudio.playground.words import count
from svmstudio.ui.inspector import Panel
from svmstudio.ui.panels.lift.space import START_ELEVATION, Space
from svmstudio.ui.widgets import column, combo, describe, label, row

if TYPE_CHECKING:
    from svmstudio.ui.window import Window

MOST_POINTS = 2_000
CHOICES = {"model": "Height from f", "product": "Height x₁x₂", "radius": "Height x₁² + x₂²"}
HEIGHTS = {
    "quadratic": "The height is the quadratic part of f. The rest of f is linear, so the boundary is exactly where "
    "a tilted plane cuts the surface.",
    "distance": "The height is f/‖w‖, each point's coordinate along w in feature space. The boundary is the level "
    "plane at height 0.",
    "value": "The height is f itself, since the sigmoid has no feature space. The boundary is the level plane at "
    "height 0.",
    "product": "The height is the plain feature x₁x₂, a saddle. No plane is fitted: turn the points to find one.",
    "radius": "The height is the plain feature x₁² + x₂², a bowl. No plane is fitted: turn the points to find one.",
}


class LiftPanel(Panel):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.worker, self.space, self.sentence = window.new_worker(), Space(self.appearance), label(wrap=True)
        self._asked: object = None
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentence.setMinimumHeight(86)
        self.choice = combo("Height", "What the third coordinate is", CHOICES, lambda _: self._start_again())
        self.rising, self.turning = self._animation(1200), self._animation(600)
        self.rising.setStartValue(0.0)
        self.rising.setEndValue(1.0)
        self.rising.valueChanged.connect(self.space.set_rise)
        self.turning.valueChanged.connect(lambda angles: self.space.turn_to(angles.x(), angles.y()))
        self._rise, self._edge_on = QPushButton("Rise"), QPushButton("Edge on")
        describe(self._rise, "Rise", "Lift the points from the plane again")
        describe(self._edge_on, "Edge on", "Turn until the plane is seen as a line")
        self._rise.clicked.connect(self._start_again)
        self._edge_on.clicked.connect(lambda: self._turn(*self.space.edge_on()))
        layout = column(row(self.choice, self._rise, self._edge_on), self.space, self.sentence, margin=4)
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

    def _start_again(self) -> None:
        self.refresh()
        if self.space.elevation < START_ELEVATION:  # from the side the floor cannot be seen
            self._turn(self.space.azimuth, START_ELEVATION)
        self.rising.stop()
        self.rising.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._start_again()

    def rest(self) -> None:
        self.worker.cancel()
        self.rising.stop()
        self.turning.stop()
        self._asked = None

    def _obstacle(self, plain: bool) -> str:
        frame = self.session.frame
        if not len(frame.scene.y):
            return "Add some points to lift."
        if plain:
            return ""
        if self.session.look.hidden:
            why = "The solution is hidden"
        elif frame.model is None:
            why = "There is no boundary"
        elif frame.model.flat:
            why = "With w = 0, f is the same everywhere"
        else:
            return ""
        return f"{why}, so f gives no height. A plain feature from the list above still does."

    def refresh(self) -> None:
        scene, model, choice = self.session.frame.scene, self.session.frame.model, self.choice.currentData()
        obstacle = self._obstacle(choice in PLAIN)
        for control in (self.space, self._rise, self._edge_on):
            control.setVisible(not obstacle)
        self.space.update()
        if obstacle:
            self.worker.cancel()
            self._asked = self.space.lift = None
            self.sentence.setText(obstacle)
        elif self.worker.busy and choice not in PLAIN:
            self.schedule()  # let it finish, or a long run would never be shown
        elif (question := (scene, model, choice, self.session.selected_ids.tobytes())) != self._asked:
            self._asked, rows = question, subsample(len(scene.y), MOST_POINTS)
            if model is None or choice in PLAIN:
                self.worker.cancel()
                self._show(scene, rows, lift_by_feature(choice, scene.points[rows]), HEIGHTS[choice])
            else:
                work = lift_by_model(model, scene.points[rows])
                self.worker.attempt(work, lambda lift: self._show(scene, rows, lift, _about(model)))

    def _show(self, scene: Scene, rows: Indices, lift: Lift, sentence: str) -> None:
        self.space.show_lift(lift, scene.y[rows], np.isin(scene.ids[rows], self.session.selected_ids))
        which = f" A random {len(rows):,} of the {len(scene.y):,} points are shown." if len(rows) < len(scene.y) else ""
        self.sentence.setText(sentence + which)


def _about(model: Model) -> str:
    wrong = int(model.misclassified.sum())
    result = f"leaves {count(wrong, 'point')} on the wrong side" if wrong else "separates the classes"
    return f"{HEIGHTS[kind_of(model)]} {'It' if model.converged else 'So far it'} {result}."
