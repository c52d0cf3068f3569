"""What every tool is given, and may answer."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from svmstudio.core.arrays import Floats
from svmstudio.ui.canvas.picture import Picture

if TYPE_CHECKING:
    from svmstudio.ui.canvas.canvas import Canvas

CLICK_SLOP = 4  # pixels that the pointer may move during a click


class Pointer(NamedTuple):
    pixel: Floats
    position: Floats  # in the plane
    right: bool = False
    shift: bool = False


class Tool:
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, canvas: "Canvas") -> None:
        self.canvas, self.session = canvas, canvas.session

    def press(self, pointer: Pointer) -> None:
        """A button went down."""

    def drag(self, pointer: Pointer) -> None:
        """The pointer moved with it held."""

    def release(self, pointer: Pointer) -> None:
        """It came up; the canvas then closes the gesture."""

    def hover(self, pointer: Pointer | None) -> None:
        """The pointer moved with no button held, or left the picture."""

    def draw(self, painter: QPainter, picture: Picture) -> None:
        """Paint over the layers while this is the active tool."""
