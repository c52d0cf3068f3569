"""Give a figure or a tab its size, and write it to the kind of file that its name says."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QSize, QSizeF
from PySide6.QtGui import QPainter

from svmstudio.core.arrays import Work
from svmstudio.formats.files import replacing
from svmstudio.language import marked, tr
from svmstudio.ui.files.devices import PER_INCH, Drawable, as_pdf, as_png, as_svg

PER_CENTIMETRE = PER_INCH / 2.54
SCREEN_SCALE = 2  # of a PNG: sharp on a projector and on a dense screen
PRINT_SCALE = 300 / PER_INCH  # and of one whose size is given
# The size of type in points, by a page's mean side in centimetres: a column, the usual sizes, and a poster.
TYPE_SIZES, USUAL_TYPE = frozendict({7.5: 7.2, 10: 9, 21: 9, 63: 27}), 9


def size_in_pixels(centimetres: tuple[float, float]) -> QSize:
    return (QSizeF(*centimetres) * PER_CENTIMETRE).toSize()


def room_on(size: QSize) -> QSize:
    """Return the size at which to lay out the content of a `Page`, so that its type and lines suit that page."""
    side = math.sqrt(size.width() * size.height()) / PER_CENTIMETRE
    return size * (USUAL_TYPE / float(np.interp(side, list(TYPE_SIZES), list(TYPE_SIZES.values()))))


class Page(NamedTuple):
    """A page scales its content to fill it."""

    content: Drawable
    size: QSize

    def paint_with(self, painter: QPainter, vector: bool = False) -> Work[None]:
        scale = max(self.size.width() / self.content.size.width(), self.size.height() / self.content.size.height())
        painter.scale(scale, scale)
        yield from self.content.paint_with(painter, vector)


def dots_per_pixel(centimetres: tuple[float, float] | None) -> float:
    return PRINT_SCALE if centimetres else SCREEN_SCALE


def write_bytes(making: Work[bytes], path: Path) -> Work[None]:
    data = yield from making
    yield None  # the last chance to cancel
    with replacing(path) as temporary:
        temporary.write_bytes(data)


def write_picture(drawable: Drawable, path: Path, centimetres: tuple[float, float] | None = None) -> Work[None]:
    encoders: dict[str, Callable[[Drawable], Work[bytes]]] = {
        ".png": partial(as_png, scale=dots_per_pixel(centimetres)),
        ".svg": as_svg,
        ".pdf": as_pdf,
    }
    if path.suffix.lower() not in encoders:
        message = marked("{name}: a picture's name must end in {choices}")
        raise ValueError(tr(message, name=path.name, choices=", ".join(encoders)))
    yield from write_bytes(encoders[path.suffix.lower()](drawable), path)
