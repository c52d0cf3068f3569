"""The test points, drawn hollow."""

from collections.abc import Iterator

from PySide6.QtGui import QPainter

from svmstudio.analysis.subsample import subsample
from svmstudio.ui.canvas.picture import Layer, Mark, Picture, class_mark, draw_marks

MOST = 3_000  # more would bury the training points


def _draw(painter: QPainter, picture: Picture) -> None:
    scene = picture.frame.scene
    rows = subsample(len(scene.test_y), MOST)
    pixels = picture.to_pixels(scene.to_canvas(scene.test_X[rows]))
    for sign in (-1, 1):
        solid = class_mark(picture.theme, sign, max(0.8 * picture.size, 3.5))
        hollow = solid._replace(fill=None, edge=solid.fill, width=max(picture.size / 8, 0.8))
        draw_marks(painter, picture, pixels[scene.test_y[rows] == sign], hollow)


def _legend(picture: Picture) -> Iterator[tuple[Mark, str]]:
    if count := len(picture.frame.scene.test_y):
        text = f"{MOST:,} of the test points" if count > MOST else "test point"
        yield Mark("circle", 8, edge=picture.theme.positive, width=1.3), text


TEST_POINTS = Layer("test_points", _draw, legend=_legend)
