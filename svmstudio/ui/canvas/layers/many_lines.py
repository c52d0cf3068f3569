"""Draw several lines that separate the classes. This layer has no switch: a scene asks for it among its layers."""

from PySide6.QtGui import QPainter

from svmstudio.analysis.many_lines import separating_lines
from svmstudio.ui.canvas.picture import Layer, Picture, in_the_plane
from svmstudio.ui.kit.painting.strokes import across_the_view, draw_curves, pen

NAME = "many_lines"


def _draw(painter: QPainter, picture: Picture) -> None:
    if NAME not in picture.layers:
        return
    scene = picture.frame.scene
    old, lines = picture.cache.get(NAME, (None, []))
    if old is None or not old.has_same_points(scene) or old.point_weights is not scene.point_weights:
        lines = separating_lines(*scene.present_points)
        picture.cache[NAME] = scene, lines
    curves = [across_the_view(picture, line.anchor, line.along) for line in lines]
    draw_curves(painter, picture, curves, pen(picture.theme.faint, 1.4 * picture.zoom))


MANY_LINES = Layer(NAME, _draw, applies=in_the_plane)
