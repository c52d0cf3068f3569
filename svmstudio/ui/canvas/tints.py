"""Colour areas of the plane, as an image on screen and as filled outlines in a vector file."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from svmstudio.analysis.field import View
from svmstudio.core.arrays import Floats
from svmstudio.ui.kit.painting.strokes import Plane, path_of


def draw_image(painter: QPainter, plane: Plane, view: View, colours: NDArray[np.uint32]) -> None:
    """Draw colours given at evenly spaced nodes from edge to edge of `view`, with the bottom row first."""
    colours = np.ascontiguousarray(colours[::-1])
    height, width = colours.shape
    image = QImage(colours.data, width, height, QImage.Format.Format_RGB32)
    left, right, bottom, top = view.bounds
    corners = plane.to_pixels(np.array([[left, top], [right, bottom]]))
    painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawImage(QRectF(*(QPointF(*c) for c in corners)), image, QRectF(0.5, 0.5, width - 1, height - 1))


def fill_region(painter: QPainter, plane: Plane, rings: list[Floats], ink: QColor) -> None:
    if rings:
        painter.fillPath(path_of(map(plane.to_pixels, rings)), ink)
