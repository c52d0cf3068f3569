"""Probe: classify the place under the pointer, term by term."""

import html

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis.probe import Verdict, classify
from svmstudio.core.arrays import Floats
from svmstudio.core.model import Model
from svmstudio.playground.absence import absence
from svmstudio.playground.words import number
from svmstudio.ui.canvas.picture import Mark, Picture, class_mark, draw_marks, draw_segments, draw_text, pen
from svmstudio.ui.canvas.tools.card import CardTool, in_sight, middle, table
from svmstudio.ui.canvas.tools.tool import Pointer

NAMED = 5  # terms
GRAB = 10  # pixels


class Probe(CardTool):
    title = "Probe"
    position: Floats | None = None
    verdict: Verdict | None = None
    held = False

    def forget(self) -> None:
        self.position, self.verdict, self.held = None, None, False

    def hover(self, pointer: Pointer | None) -> None:
        if pointer is not None and not self.held:
            self.drag(pointer)

    def press(self, pointer: Pointer) -> None:
        pixel = self.avoid()
        self.held = not (self.held and pixel is not None and np.hypot(*(pixel - pointer.pixel)) <= GRAB)
        self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        self.position = pointer.position
        self.refresh()

    def nudge(self, direction: Floats) -> None:
        assert self.position is not None
        self.position = self.position + direction / self.canvas.picture.pixels_per_unit
        self.refresh()

    def avoid(self) -> Floats | None:
        return None if self.position is None else self.canvas.picture.to_pixels(self.position)

    def read(self) -> str:
        picture = self.canvas.picture
        if self.position is None or not in_sight(picture, self.position):
            self.position, self.held = middle(picture), False
        scene, model = picture.frame.scene, picture.model
        self.verdict = verdict = classify(model, self.position, NAMED) if model else None
        place = ", ".join(number(value, 4) for value in scene.from_canvas(self.position))
        if model is None or verdict is None:
            return f"<b>({place})</b><br>{html.escape(absence(picture.frame, picture.look.hidden))}"
        name = html.escape(scene.class_name(verdict.sign)[:30])
        rows = [("", "αy × K", "term")]
        for row, weight, similarity in zip(verdict.rows, verdict.weights, verdict.similarities, strict=True):
            product = f"{number(weight)} × {number(similarity)}"
            rows.append((f"#{scene.number(row)}", product, number(weight * similarity)))
        if others := len(model.support) - len(verdict.rows):
            rows.append((f"{others:,} more", "", number(verdict.rest)))
        rows += [("b", "", number(model.b)), ("<b>f</b>", "", f"<b>{number(verdict.value)}</b>")]
        unfinished = "" if model.converged else " The run is not at its optimum."
        hint = "Click it to let go." if self.held else "Click to hold it there."
        return f"<b>({place}) is class {name}</b>{table(rows)}{_distance(model, verdict)}{unfinished}<br><i>{hint}</i>"

    def draw(self, painter: QPainter, picture: Picture) -> None:
        if self.position is None:
            return
        theme, zoom, verdict, model = picture.theme, picture.zoom, self.verdict, picture.model
        here = picture.to_pixels(self.position[None])
        if verdict is not None and model is not None:
            shares = np.abs(verdict.terms) / (np.abs(verdict.terms).max(initial=0) or 1)
            for row, share, term in zip(verdict.rows, shares, verdict.terms, strict=True):
                there, stroke = picture.pixels[[row]], round(0.8 + 3 * share, 1) * zoom
                draw_segments(painter, here, there, pen(theme.of_class(term), stroke, opacity=0.45))
                draw_marks(painter, picture, there, Mark("circle", 30 * zoom, theme.extra, opacity=0.22))
                if in_sight(picture, model.problem.X[row]):
                    name = f"#{picture.frame.scene.number(row)}"
                    draw_text(painter, picture, there[0] - (0, 24 * zoom), name, theme.extra, plate=True)
            if verdict.distance and model.problem.kernel.order == 1:
                foot = self.position - verdict.value * model.gradient / (model.gradient @ model.gradient)
                draw_segments(painter, here, picture.to_pixels(foot[None]), pen(theme.extra, 1.8 * zoom, (2.0, 2.0)))
            draw_marks(painter, picture, here, class_mark(theme, verdict.sign, 10 * zoom))
        draw_marks(painter, picture, here, Mark("circle", 19 * zoom, None, theme.extra, 2.2 * zoom))


def _distance(model: Model, verdict: Verdict) -> str:
    if verdict.distance is None:
        return "This kernel has no distances." if model.norm is None else "With w = 0 there is no boundary."
    where = "" if model.problem.kernel.name == "linear" else ", in feature space"
    return f"Distance |f|/‖w‖ = {number(verdict.distance)}{where}."
