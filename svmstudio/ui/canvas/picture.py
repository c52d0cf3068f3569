"""What a layer draws from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from PySide6.QtGui import QPainter

from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.model import Model
from svmstudio.playground.solving.asides import Asides
from svmstudio.playground.solving.frame import Frame
from svmstudio.ui.canvas.sizes import draw_scaled, mark_scales
from svmstudio.ui.kit.strokes import FEW, Mark, Plane, mark_size

CROWD = 900  # points, past which those that stand still are kept as one bitmap, and lines are drawn above them


@dataclass(frozen=True, eq=False, kw_only=True)
class Picture(Plane):
    frame: Frame
    layers: frozenset[str]  # those of the optional ones that are on
    sign: float = 1.0  # of the class that a click adds
    asides: Asides = field(default_factory=Asides)
    cache: dict[str, Any] = field(default_factory=dict)  # lasts from one picture to the next

    @property
    def model(self) -> Model | None:
        return self.frame.model

    @property
    def most_shapes(self) -> int:
        """In a large scene only a dragged point or two are worth drawing smoothly."""
        return FEW if len(self.frame.scene.y) <= 2 * FEW else 2

    @cached_property
    def pixels(self) -> Floats:
        """Where each of the scene's points is."""
        return self.to_pixels(self.frame.scene.points)

    @cached_property
    def size(self) -> float:
        """The width of a point's mark, in half pixels so that few stamps are needed."""
        return round(2 * mark_size(len(self.frame.scene.y)) * self.zoom) / 2

    @cached_property
    def scales(self) -> Floats | None:
        return mark_scales(self.frame.scene)

    def draw_on(self, painter: QPainter, rows: Indices, mark: Mark) -> None:
        """A mark on each of these points, larger for a heavier one."""
        draw_scaled(painter, self, self.pixels[rows], None if self.scales is None else self.scales[rows], mark)

    @property
    def crowded(self) -> bool:
        return len(self.frame.scene.y) > CROWD


Overlay = Callable[[QPainter, Picture], None]


class Layer(NamedTuple):
    name: str
    draw: Overlay
    title: str = ""  # a layer with a title can be switched off
    tip: str = ""
    legend: Callable[[Picture], Iterable[tuple[Mark, str]]] = lambda _: ()
    floats: bool = False  # over a crowd of points, which would bury it

    def is_on(self, picture: Picture) -> bool:
        return not self.title or self.name in picture.layers
