"""A snapshot holds a figure so that any thread can paint it. Making one needs the GUI thread."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPicture

from svmstudio.analysis.field import Bounds, View
from svmstudio.core.arrays import Work, finish
from svmstudio.playground.scenes.slide import Slide
from svmstudio.playground.scenes.subproblems import in_focus
from svmstudio.playground.solving.compared import wanted_answers
from svmstudio.playground.solving.comparisons import Comparisons, finish_comparisons
from svmstudio.playground.solving.frame import derive
from svmstudio.playground.solving.run import solve_from_zero
from svmstudio.ui.canvas.figure import Figure
from svmstudio.ui.canvas.panels import paint_panel, panels_of
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.kit.painting.drawing import replay
from svmstudio.ui.kit.painting.theme import LIGHT


@dataclass(frozen=True)
class Snapshot:
    picture: Picture
    surround: QPicture
    origins: list[QPointF]  # of the panels
    size: QSize

    @classmethod
    def of(cls, figure: Figure) -> Snapshot:
        return cls(
            replace(figure.picture, cache={}, label_boxes=[]),
            figure.surround(),
            [place.topLeft() for place in figure.places],
            figure.viewport().size(),
        )

    @classmethod
    def at_size(cls, picture: Picture, size: QSize, bounds: Bounds, own_scales: bool) -> Snapshot:
        figure = Figure(replace(picture, zoom=1.0, cache={}, label_boxes=[]))
        figure.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        figure.resize(size)
        figure.show()
        figure.show_bounds(bounds, own_scales)
        if not picture.comparisons.answers and next(wanted_answers(picture.frame.scene.whole), None):
            done = finish(cls.of(figure).finished()).picture  # now, since the legend lists what they draw
            figure.show_picture(frame=done.frame, comparisons=done.comparisons)
        snapshot = cls.of(figure)
        figure.deleteLater()
        figure.hide()
        return snapshot

    def finished(self) -> Work[Snapshot]:
        """Return it with its comparisons complete, and the frame derived for the view."""
        picture, frame = self.picture, self.picture.frame
        if any(each is not None and each.view != picture.view for each in (frame.field, frame.vote)):
            frame = yield from derive(frame.scene, frame.run, frame.position, picture.view, frame.playing, frame)
        comparisons = picture.comparisons
        if not comparisons.finished:
            comparisons = yield from finish_comparisons(comparisons, frame, picture.layers, picture.sign, picture.view)
        return replace(self, picture=replace(picture, frame=frame, comparisons=comparisons))

    def paint_with(self, painter: QPainter, vector: bool = False) -> Work[None]:
        picture = replace((yield from self.finished()).picture, vector=vector)
        painter.fillRect(QRect(QPoint(), self.size), QColor(picture.theme.card))
        for panel, origin in zip(panels_of(picture), self.origins, strict=True):
            painter.save()
            painter.translate(origin)
            yield from paint_panel(painter, panel._replace(is_marked=False))
            painter.restore()
        replay(painter, self.surround)


def snapshot_of(slide: Slide, size: QSize) -> Snapshot:
    """Solve the slide here and now, and return its snapshot in the light theme."""
    look, scene, own_scales = slide.look, in_focus(slide.scene), slide.look.has_own_scales(slide.scene)
    run = finish(solve_from_zero(scene, look.branch))
    frame = finish(derive(scene, run, look.position, View(width=60, height=60), look.position is None)).as_seen(look)
    picture = Picture(
        frame=frame,
        layers=look.layers,
        theme=LIGHT,
        view=View(),
        sign=look.sign,
        comparisons=Comparisons(without=np.array(look.without, np.int64)),
        guesses=look.all_guesses,
    )
    return finish(Snapshot.at_size(picture, size, look.view or frame.bounds(own_scales), own_scales).finished())
