"""Draw the line at which the decision changes, once the threshold has been moved from f = 0."""

from PySide6.QtGui import QPainter

from svmstudio.core.arrays import Floats
from svmstudio.playground.scenes.scene import MAIN
from svmstudio.playground.text.probabilities import threshold_name
from svmstudio.ui.canvas.labels import Labeller
from svmstudio.ui.canvas.layers.ghost import label_ghost
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.kit.painting.strokes import draw_curves, pen


def _curves(picture: Picture) -> list[Floats]:
    scene, field = picture.frame.scene, picture.frame.field
    is_moved = scene.threshold and scene.has_threshold and picture.panel in (None, MAIN)
    return field.curves(scene.threshold) if field and is_moved else []


def _draw(painter: QPainter, picture: Picture) -> None:
    draw_curves(painter, picture, _curves(picture), pen(picture.theme.extra, 2.6 * picture.zoom))


def _draw_label(painter: QPainter, picture: Picture) -> None:
    if curves := _curves(picture):
        text = threshold_name(picture.frame.scene.threshold)
        label_ghost(Labeller(painter, picture), picture, curves, text, picture.theme.extra, 0.9)


LINE = Layer("threshold", _draw, floats=True)
NAME = Layer("threshold_label", _draw_label, floats=True)
