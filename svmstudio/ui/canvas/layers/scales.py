"""What the legend says of the axes, when the picture is not the plain plane. It draws nothing."""

from collections.abc import Iterator

from svmstudio.language import tr
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.kit.strokes import Mark


def _legend(picture: Picture) -> Iterator[tuple[Mark, str]]:
    if picture.frame.scene.scaling is not None:
        yield Mark("none", 0), tr("solved in standardised units")
    if not picture.keeps_angles:
        yield Mark("none", 0), tr("two scales: angles are not true")


SCALES = Layer("scales", lambda *_: None, legend=_legend)
