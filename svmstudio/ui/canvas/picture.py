"""A picture holds everything that a layer draws from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from PySide6.QtGui import QPainter

from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.data.labels import LABELS
from svmstudio.core.models.binary.model import Model
from svmstudio.playground.scenes.scene import ComparedModel, Scene
from svmstudio.playground.scenes.slide import Guess
from svmstudio.playground.solving.compared import Answer
from svmstudio.playground.solving.comparisons import Comparisons
from svmstudio.playground.solving.frame import Frame
from svmstudio.ui.canvas.sizes import draw_scaled, mark_scales, print_scale
from svmstudio.ui.kit.painting.strokes import FEW, Mark, Plane, mark_of, mark_size

FADED = 0.38
ROOM_FOR_MARKS = 290  # pixels of the shorter side that marks of the usual size need, or their rings overlap
GLOW, WITNESS_RING = 40, 28  # pixels across, before the zoom
CROWD = 900  # points, past which those that stand still are kept as one bitmap, and lines are drawn above them


@dataclass(frozen=True, eq=False, kw_only=True)
class Picture(Plane):
    frame: Frame
    layers: frozenset[str]  # those of the optional ones that are on
    sign: float = 1.0  # the label of the class that a click adds
    comparisons: Comparisons = field(default_factory=Comparisons)
    guesses: tuple[Guess, ...] = ()
    of_machine: bool = False  # a tool asks for the machine in focus, where the whole classifier would be drawn
    panel: ComparedModel | None = None  # whose panel this is, when the models are side by side
    is_backdrop: bool = False  # of a machine in focus
    cache: dict[str, Any] = field(default_factory=dict)  # lasts from one picture to the next

    def __post_init__(self) -> None:
        object.__setattr__(self, "frame", self.frame.drawn)

    @property
    def model(self) -> Model | None:
        return self.frame.model

    @property
    def levels(self) -> tuple[int, ...]:
        """Return the values of f whose curves are drawn, beginning with the boundary's."""
        return self.frame.scene.task.levels if "margins" in self.layers else (0,)

    @property
    def whole(self) -> Picture:
        """Return the picture of all the classes' points.

        If a picture cached itself, every old run would wait for the garbage collector.
        """
        return self if self.frame.scene.part is None else self._without_answer

    @cached_property
    def _without_answer(self) -> Picture:
        return replace(self, frame=Frame(self.frame.scene.whole, is_drawn=True), is_backdrop=True)

    @property
    def most_shapes(self) -> int:
        """In a large scene, or in each of many panels, only a dragged point or two are worth drawing smoothly."""
        return FEW if len(self.frame.scene.whole.y) <= 2 * FEW and self.panel is None else 2

    @cached_property
    def pixels(self) -> Floats:
        """Return the pixel position of each of the scene's points."""
        return self.to_pixels(self.frame.scene.points)

    def pixels_of(self, rows: Indices) -> Floats:
        """Return the pixel positions of these rows, which in a crowd is far quicker than `pixels`."""
        if self.crowded:
            return self.to_pixels(self.frame.scene.points.take(rows, axis=0))
        return self.pixels.take(rows, axis=0)

    @cached_property
    def size(self) -> float:
        """Return the width of a point's mark, rounded to half a pixel so that few stamps are needed."""
        zoom = min(self.zoom, max(min(self.view[1:]) / ROOM_FOR_MARKS, 1.0))
        return round(2 * mark_size(len(self.frame.scene.whole.y)) * zoom * print_scale(self)) / 2

    @cached_property
    def scales(self) -> Floats | None:
        return mark_scales(self.frame.scene)

    def class_marks(self, size: float) -> Iterator[tuple[float, Mark]]:
        """Yield each class's label and mark, which is faded if the class has no part in the machine in focus."""
        negative, positive = self.theme.sides
        scene = self.frame.scene
        several = (self.is_backdrop or scene.part is not None) and len(scene.whole.present_classes) > 1
        if scene.task.has_targets:  # whose points keep their classes only for a way back to classification
            yield from ((label, mark_of(self.theme, 1, size)) for label in LABELS[: len(scene.classes)])
            return
        for index in range(len(scene.whole.classes)):
            is_faded = several and negative is not None and index not in (negative, positive)
            yield LABELS[index], mark_of(self.theme, index, size)._replace(opacity=FADED if is_faded else 1.0)

    def draw_on(self, painter: QPainter, rows: Indices, mark: Mark) -> None:
        """Draw a mark on each of these points, larger for a heavier one."""
        draw_scaled(painter, self, self.pixels_of(rows), None if self.scales is None else self.scales[rows], mark)

    def curves_of(self, answer: Answer, level: float = 0) -> list[Floats]:
        """Return another model's curves in this picture's units. Its vote stands beside a vote."""
        scene = self.frame.scene
        return answer.curves(level, scene, whole=scene.part is None)

    @property
    def others(self) -> list[tuple[ComparedModel, Answer]]:
        """List the compared models that are drawn over this picture."""
        answers, models = self.comparisons.answers, () if self.panel else self.frame.scene.whole.comparison.others
        return [(model, answers[model, 0]) for model in models if (model, 0) in answers]

    @property
    def crowded(self) -> bool:
        return len(self.frame.scene.whole.y) > CROWD


type Overlay = Callable[[QPainter, Picture], None]


def in_the_plane(scene: Scene) -> bool:
    return scene.is_plane


class Layer(NamedTuple):
    name: str
    draw: Overlay
    title: str = ""  # a layer with a title can be switched off
    tip: str = ""
    legend: Callable[[Picture], Iterable[tuple[Mark, str]]] = lambda _: ()
    in_panel: bool = True  # whether that switch is in the left panel, beside being in the menu
    floats: bool = False  # over a crowd of points, which would bury it
    applies: Callable[[Scene], bool] = lambda _: True

    def is_on(self, picture: Picture) -> bool:
        return (not self.title or self.name in picture.layers) and self.applies(picture.frame.scene)
