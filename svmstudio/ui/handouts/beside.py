"""Gather what the window shows beside the plot: the machines of a vote, and the notes on its card."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QPainter

from svmstudio.analysis.field import View, sample_field
from svmstudio.core.arrays import Work, finish
from svmstudio.language import tr
from svmstudio.playground.scenes.held_out import result_on_tests
from svmstudio.playground.scenes.scene import MAIN
from svmstudio.playground.scenes.subproblems import subproblem_scene
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text import notes
from svmstudio.playground.text.compared import comparison_note, model_name
from svmstudio.playground.text.paper import Sentence
from svmstudio.playground.text.vote import machine_name, vote_accuracy
from svmstudio.ui.canvas.layers import LAYERS, boundary
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.handouts.paper import Gallery, Illustration, Listing, Part
from svmstudio.ui.kit.painting.strokes import pen

SMALL_WIDTH, SMALL_ZOOM = 112, 0.5  # of a machine's picture, three of which fit across a phone


class _Small(NamedTuple):
    picture: Picture
    size: QSize

    def paint_with(self, painter: QPainter, vector: bool = False) -> Work[None]:
        area = QRect(0, 0, self.size.width(), self.size.height())
        painter.fillRect(area, QColor(self.picture.theme.card))
        picture = replace(self.picture, vector=vector)
        for layer in LAYERS:
            if layer.is_on(picture) and layer is not boundary.LEVELS:  # whose labels would be too small to read
                painter.save()
                painter.setClipRect(area)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                layer.draw(painter, picture)
                painter.restore()
                yield None
        painter.setPen(pen(self.picture.theme.faint))
        painter.drawRect(area)


def machines(picture: Picture) -> Iterator[Gallery]:
    if (vote := picture.frame.vote) is None or len(vote.members) < 2 or not vote.whole.is_plane:
        return
    size = QSize(SMALL_WIDTH, max(round(SMALL_WIDTH * min(picture.view.height / picture.view.width, 2)), 1))
    view, small = View(picture.view.bounds, size.width(), size.height()), []
    for member in vote.members:
        field = finish(sample_field(member.model, view)) if member.model else None
        own = Picture(
            frame=Frame(subproblem_scene(vote.whole, member.pair), model=member.model, field=field),
            layers=frozenset({"shading"}),
            theme=picture.theme.sided(member.pair),
            view=view,
            zoom=SMALL_ZOOM,
        )
        small.append(Illustration(_Small(own, size), machine_name(vote.whole, member.pair)))
    yield Gallery(small)


def numbers(picture: Picture) -> Iterator[Part]:
    for note in _notes(picture):
        if note.table:
            yield Listing(list(note.table[0]), [list(row) for row in note.table[1:]])
        if note.title or note.text:
            yield Sentence(note.text, note.title and tr("{name}.", name=note.title), verbatim=True)


def _notes(picture: Picture) -> Iterator[notes.Note]:
    frame, comparisons, scene = picture.frame, picture.comparisons, picture.frame.scene
    if frame.hidden:
        return
    if comparisons.what_if:
        yield notes.what_if(frame, scene.rows(comparisons.without), comparisons.what_if)
    if scene.whole.comparison.others:
        note = comparison_note(frame, comparisons)
        head, (name, *ours), *others = note.table
        if scene.whole.comparison.side_by_side and frame.status:  # no panel is marked as the main one
            name = model_name(MAIN, scene.whole, in_full=True)
        yield note._replace(table=(head, (name, *ours), *others))
    if frame.vote and len(scene.whole.test_y):
        yield vote_accuracy(frame.vote)
    elif frame.model and len(scene.test_y):
        yield notes.accuracy(frame, finish(result_on_tests(scene, frame.model)))
