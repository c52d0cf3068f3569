"""Probe classifies the place under the pointer, term by term."""

import html
import math

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis.probe import Expansion, expand
from svmstudio.core.arrays import Floats
from svmstudio.core.models.binary.model import Model
from svmstudio.language import joined, marked, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.probabilities import probe_probabilities
from svmstudio.playground.text.status import why_no_solution
from svmstudio.playground.text.tasks import WORDS
from svmstudio.playground.text.units import place_text
from svmstudio.playground.text.vote import ballot, machine_name
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.canvas.surface import Pointer
from svmstudio.ui.canvas.tools.card import CardTool, table
from svmstudio.ui.canvas.tools.tool import GRAB
from svmstudio.ui.kit.painting.strokes import Mark, class_mark, draw_marks, draw_segments, draw_text, pen

NAMED = 5  # terms, whose lines to their points can still be told apart
MAX_NAME = 30  # characters of a class's name that fit the card
MAGNET = 5  # pixels within which the probe jumps to a round place


class Probe(CardTool):
    readout_name = marked("Probe readout")
    position: Floats | None = None
    expansion: Expansion | None = None
    held = False

    def forget(self) -> None:
        self.position = self.expansion = None
        self.held = False

    def hover(self, pointer: Pointer | None) -> None:
        if pointer is not None and not self.held:
            self.drag(pointer)

    def press(self, pointer: Pointer) -> None:
        offsets = self.surface.picture.to_pixels(self.keep_clear()) - pointer.pixel
        self.held = not (self.held and (np.hypot(*offsets.T) <= GRAB).any())
        self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        scene, picture = self.session.scene, self.surface.picture
        place = scene.from_canvas(pointer.position)
        pixel = np.array(scene.scaling.scale if scene.scaling else (1.0, 1.0)) / picture.pixels_per_unit
        self.position = scene.to_canvas(_rounded(place, pixel))
        self.refresh()

    def nudge(self, pixels: Floats) -> bool:
        assert self.position is not None
        self.position = self.position + pixels / self.surface.picture.pixels_per_unit
        self.refresh()
        return True

    def keep_clear(self) -> Floats:
        return super().keep_clear() if self.position is None else self.position[None]

    def read(self) -> str:
        picture = self.surface.picture
        if self.position is None or not picture.in_sight(self.position):
            self.position = picture.middle
            self.held = False
        scene, model = picture.frame.scene, picture.model
        self.expansion = expansion = expand(model, self.position, NAMED) if model else None
        place = place_text(scene, scene.from_canvas(self.position), 4)
        if model is None or expansion is None:
            return f"<b>({html.escape(place)})</b><br>{html.escape(why_no_solution(picture.frame))}"
        if math.isnan(expansion.value):
            self.expansion = None
            return "<br>".join([f"<b>({html.escape(place)})</b>", tr("The formula is not finite here.")])
        heading, votes = self._decision(picture.frame, self.position, place, expansion)
        rows = [("", "αy × K", tr("term"))]
        for row, weight, similarity in zip(expansion.rows, expansion.weights, expansion.similarities, strict=True):
            product = f"{number(weight)} × {number(similarity)}"
            rows.append((f"#{scene.number(row)}", product, number(weight * similarity)))
        if others := len(model.support) - len(expansion.rows):
            rows.append((tr("{count:,} more", count=others), "", number(expansion.rest)))
        rows += [("b", "", number(model.shown_b)), ("<b>f</b>", "", f"<b>{number(expansion.value)}</b>")]
        remarks = [_distance(model, expansion), *([] if model.converged else [tr("The run is not at its optimum.")])]
        remarks += map(html.escape, _at_threshold(scene, expansion.value))
        chances, remark = probe_probabilities(picture.frame, picture.comparisons, self.position)
        remarks.append(html.escape(remark))
        tables = table(rows) + (table(tuple(map(html.escape, row)) for row in chances) if chances else "")
        hint = tr("Click it to let go.") if self.held else tr("Click to hold it there.")
        return f"<b>{html.escape(heading)}</b>{votes}{tables}{joined(*filter(None, remarks))}<br><i>{hint}</i>"

    def _decision(self, frame: Frame, position: Floats, place: str, expansion: Expansion) -> tuple[str, str]:
        """Return the heading and, with several classes, the votes as rich text."""
        scene = frame.scene
        if places := WORDS[scene.task].places:
            return tr(places[expansion.sign > 0], place=place), ""
        name, votes = scene.class_name(expansion.sign), ""
        if frame.vote and frame.vote.regions and scene.part:
            winner, rows, remark = ballot(frame.vote, position)
            name, own = scene.whole.classes[winner], machine_name(scene.whole, scene.part.pair)
            votes = table([tuple(map(html.escape, row)) for row in rows])
            votes += f"{html.escape(remark)}{'<br>' * bool(remark)}<b>{html.escape(own)}</b>"
        return tr("({place}) is class {name}", place=place, name=name[:MAX_NAME]), votes

    def draw(self, painter: QPainter, picture: Picture) -> None:
        if self.position is None:
            return
        theme, zoom, expansion, model = picture.theme, picture.zoom, self.expansion, picture.model
        here = picture.to_pixels(self.position[None])
        if expansion is not None and model is not None:
            shares = np.abs(expansion.terms) / (np.abs(expansion.terms).max(initial=0) or 1)
            for row, share, term in zip(expansion.rows, shares, expansion.terms, strict=True):
                there, stroke = picture.pixels[[row]], round(0.8 + 3 * share, 1) * zoom
                draw_segments(painter, here, there, pen(theme.of_class(term), stroke, opacity=0.45))
                draw_marks(painter, picture, there, Mark("circle", 30 * zoom, theme.extra, opacity=0.22))
                if picture.in_sight(model.problem.X[row]):
                    name = f"#{picture.frame.scene.number(row)}"
                    draw_text(painter, picture, there[0] - (0, 24 * zoom), name, theme.extra, plate=True)
            if expansion.distance and model.problem.kernel.straight:
                foot = self.position - expansion.value * model.gradient / (model.gradient @ model.gradient)
                draw_segments(painter, here, picture.to_pixels(foot[None]), pen(theme.extra, 1.8 * zoom, (2.0, 2.0)))
            draw_marks(painter, picture, here, class_mark(theme, expansion.sign, 10 * zoom))
        draw_marks(painter, picture, here, Mark("circle", 19 * zoom, None, theme.extra, 2.2 * zoom))


def _at_threshold(scene: Scene, value: float) -> list[str]:
    if not (scene.threshold and scene.has_threshold):
        return []
    name = scene.class_name(1 if value >= scene.threshold else -1)[:MAX_NAME]
    return [tr("The threshold {value} makes it class {name}.", value=number(scene.threshold, 6), name=name)]


def _distance(model: Model, expansion: Expansion) -> str:
    if expansion.distance is None:
        return tr("This kernel has no distances.") if model.norm is None else tr("With w = 0 there is no boundary.")
    if model.problem.kernel.family.plain:
        return tr("Distance |f|/‖w‖ = {distance}.", distance=number(expansion.distance))
    return tr("Distance |f|/‖w‖ = {distance}, in feature space.", distance=number(expansion.distance))


def _rounded(place: Floats, pixel: Floats) -> Floats:
    """Return the roundest coordinates within reach. `pixel` is one pixel along each axis, in the same units."""
    fine = 10.0 ** np.floor(np.log10(2 * pixel))
    for step in (100 * fine, 50 * fine, 10 * fine):
        near = np.round(place / step) * step
        if (step >= 4 * MAGNET * pixel).all() and (np.abs(near - place) <= MAGNET * pixel).all():
            return near
    return np.round(place / fine) * fine
