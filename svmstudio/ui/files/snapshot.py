"""A snapshot holds a figure so that any thread can paint it. Making one needs the GUI thread."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPicture

from svmstudio.analysis.field import Bounds, View
from svmstudio.core.arrays import Work, finish
from svmstudio.playground.scenes.slide import Slide
from svmstudio.playground.scenes.subproblems import in_focus
from svmstudio.playground.solving.comparisons import Comparisons, finish_comparisons
from svmstudio.playground.solving.frame import derive
from svmstudio.playground.solving.run import solve_from_zero
from svmstudio.ui.canvas.figure import Figure
from svmstudio.ui.canvas.legend import draw_legend, legend_entries
from svmstudio.ui.canvas.panels import paint_panel, panels_of
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.kit.painting.drawing import replay
from svmstudio.ui.kit.painting.theme import LIGHT


@dataclass(frozen=True)
class Snapshot:
    picture: Picture
    axes: QPicture
    origins: list[QPointF]  # of the panels
    size: QSize
    legend_place: QRectF
    with_legend: bool = True

    @classmethod
    def of(cls, figure: Figure) -> Snapshot:
        return cls(
            replace(figure.picture, cache={}, label_boxes=[]),
            figure.recorded_axes(),
            [place.topLeft() for place in figure.places],
            figure.viewport().size(),
            figure.legend_place,
        )

    @classmethod
    def at_size(cls, picture: Picture, size: QSize, bounds: Bounds, own_scales: bool, legend: bool = True) -> Snapshot:
        """Lay the picture out for print."""
        figure = Figure(replace(picture, zoom=1.0, for_print=True, cache={}, label_boxes=[]))
        figure.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        figure.resize(size)
        figure.show()
        figure.show_bounds(bounds, own_scales)
        figure.tighten(legend)
        snapshot = replace(cls.of(figure), with_legend=legend)
        figure.deleteLater()
        figure.hide()
        return snapshot

    def showing(self, **changes: Any) -> Snapshot:
        """Return it with these fields of its picture replaced."""
        return replace(self, picture=replace(self.picture, **changes))

    def finished(self) -> Work[Snapshot]:
        """Return it with its comparisons complete, and the frame derived for the view."""
        picture, frame = self.picture, self.picture.frame
        if any(each is not None and each.view != picture.view for each in (frame.field, frame.vote)):
            frame = yield from derive(frame.scene, frame.run, frame.position, picture.view, frame.playing, frame)
        comparisons = picture.comparisons
        if not comparisons.finished:
            comparisons = yield from finish_comparisons(comparisons, frame, picture.layers, picture.sign, picture.view)
        return self.showing(frame=frame, comparisons=comparisons)

    def paint_with(self, painter: QPainter, vector: bool = False) -> Work[None]:
        picture = replace((yield from self.finished()).picture, vector=vector)
        painter.fillRect(QRect(QPoint(), self.size), QColor(picture.theme.card))
        panels = panels_of(picture)
        for panel, origin in zip(panels, self.origins, strict=True):
            painter.save()
            painter.translate(origin)
            try:
                yield from paint_panel(painter, panel._replace(is_marked=False))
            finally:  # since the work can be dropped
                painter.restore()
        replay(painter, self.axes)
        painter.save()
        painter.translate(self.legend_place.topLeft())
        draw_legend(painter, self.legend_place.size(), legend_entries(panels, self.with_legend), picture)
        painter.restore()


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
    bounds = look.view or frame.bounds(own_scales)
    first = Snapshot.at_size(picture, size, bounds, own_scales)
    done = finish(first.finished())
    if legend_entries(panels_of(done.picture)) == legend_entries(panels_of(first.picture)):
        return done
    # Lay it out again, now that the legend also lists what the comparisons draw.
    picture = replace(done.picture, comparisons=replace(done.picture.comparisons, finished=False))
    return finish(Snapshot.at_size(picture, size, bounds, own_scales).finished())
