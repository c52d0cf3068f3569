"""Put a red dot on each point that breaks its KKT condition. This layer has no switch: a handout asks for it."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis import kkt
from svmstudio.core.models.binary.model import Model
from svmstudio.language import tr
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.kit.painting.strokes import Mark, draw_marks

NAME = "violations"


def draw_violations(painter: QPainter, picture: Picture, model: Model) -> None:
    corner = np.array([-0.72, -0.72]) * picture.size  # on its ring, and so clear of its number
    flags = picture.pixels[kkt.violations(model) > 0] + corner
    draw_marks(painter, picture, flags, Mark("circle", max(0.6 * picture.size, 3), picture.theme.warning))


def _draw(painter: QPainter, picture: Picture) -> None:
    if NAME in picture.layers and picture.model and picture.frame.status is None:
        draw_violations(painter, picture, picture.model)


def _legend(picture: Picture) -> Iterator[tuple[Mark, str]]:
    if NAME in picture.layers and picture.model:
        yield Mark("circle", 6, picture.theme.warning), tr("breaks KKT")


VIOLATIONS = Layer(NAME, _draw, legend=_legend)
