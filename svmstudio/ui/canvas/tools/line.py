"""Try a line lets the user place and turn a boundary, and see it judged beside the optimum."""

import html
import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QBoxLayout

from svmstudio.analysis.line import Line, Score, score_line, score_optimum
from svmstudio.core.arrays import Floats
from svmstudio.core.models.binary.problem import Problem
from svmstudio.language import marked, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.slide import MAX_GUESSES, Guess, carried, guess_of, line_of
from svmstudio.playground.text.numbers import number, signed_sum
from svmstudio.playground.text.result import slack_cost_symbol
from svmstudio.playground.text.status import why_no_solution
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.canvas.surface import Pointer
from svmstudio.ui.canvas.tools.card import CardTool, table
from svmstudio.ui.canvas.tools.tool import CLICK_SLOP, GRAB
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.painting.strokes import (
    FEW,
    Mark,
    across_the_view,
    draw_curves,
    draw_marks,
    draw_segments,
    path_of,
    pen,
)
from svmstudio.ui.kit.painting.theme import colour
from svmstudio.ui.kit.widgets.value_slider import ValueSlider, log_stops

ARM = 90  # pixels from the anchor to each knob
USUAL_MARGIN = 70  # pixels from a new line to its f = ±1
SCALES = 1e-100, 1e100  # whose squares stay finite and above 0


class TryLine(CardTool):
    readout_name = marked("Try a line readout")
    line: Line | None = None
    score: Score | None = None
    _placed: Line | None = None
    _scene: Scene | None = None
    _priced: Problem | None = None  # None unless a line pays for slack here

    def controls(self) -> QBoxLayout:
        tip = tr("Multiply w and b: the functional margin follows, while the line and the geometric margin stay")
        self.scale = ValueSlider(tr("Scale"), tip, log_stops(-2, 2), self._rescale)
        tip = tr("Make the functional margin 1, as the hard margin does")
        self.normalise = widgets.push_button(
            tr("Scale to margin 1"), tip, self._normalise, name=tr("Scale to functional margin 1")
        )
        tip = tr("Leave this line standing with its width, and draw another")
        keep = widgets.push_button(tr("Keep"), tip, self.keep, name=tr("Keep the line"))
        tip = tr("Clear the kept lines")
        self._clear = widgets.push_button(tr("Clear"), tip, self.clear, name=tip)
        return widgets.column(self.scale, widgets.row(self.normalise, keep, self._clear, spacing=4), spacing=4)

    def clear(self) -> None:
        self.session.set_look(guesses=())

    def keep(self) -> None:
        """Past the limit, the oldest goes."""
        guesses, guess = self.session.look.guesses, self.session.guess
        if guess is not None and guess not in guesses:
            self.session.set_look(guesses=(*guesses, guess)[-MAX_GUESSES:])

    def forget(self) -> None:
        self.line = self.score = self._scene = self.session.guess = None

    def set_active(self, active: bool) -> None:
        self.session.guess = self._placed = None
        super().set_active(active)

    def restore(self, guess: Guess) -> None:
        self._change(line_of(guess))

    def place(self, line: Line) -> None:
        """Take a line whose w was chosen. It is kept as it is, even if it faces the wrong way or is out of sight."""
        self._placed = replace(line, scale=float(np.clip(line.scale, *SCALES)))
        self._change(self._placed)

    def _change(self, line: Line) -> None:
        self.line = line
        self.refresh()

    def _rescale(self, scale: float, _live: bool = False) -> None:
        if not SCALES[0] <= scale <= SCALES[1]:
            raise ValueError(
                tr("The scale must be positive, from {least:g} to {most:g}.", least=SCALES[0], most=SCALES[1])
            )
        assert self.line is not None
        self._change(replace(self.line, scale=scale))

    def _normalise(self) -> None:
        if self.score and self.score.geometric:
            self._rescale(float(np.clip(1 / self.score.geometric, *SCALES)))

    def _knobs(self, picture: Picture) -> Floats:
        assert self.line is not None
        return self.line.anchor + np.outer((-1, 1), self.line.along) * ARM * picture.zoom * picture.reach_along(
            self.line.along
        )

    def press(self, pointer: Pointer) -> None:
        self._follow = self._grab(pointer)

    def _grab(self, start: Pointer) -> Callable[[Pointer], Line]:
        """A knob turns the line and the line itself slides; anywhere else starts a new one."""
        line, picture = self.line, self.surface.picture
        assert line is not None
        reach = GRAB * picture.zoom
        if np.hypot(*(picture.to_pixels(self._knobs(picture)) - start.pixel).T).min() <= reach:
            return lambda pointer: line.pointing(pointer.position - line.anchor)
        if abs(line.offsets(start.position)) <= reach * _offset_of_a_pixel(picture, line):
            return lambda pointer: replace(line, anchor=line.anchor + pointer.position - start.position)

        def draw_anew(pointer: Pointer) -> Line:
            moved = replace(line, anchor=(start.position + pointer.position) / 2)
            clicked = np.hypot(*(pointer.pixel - start.pixel)) <= CLICK_SLOP
            return moved if clicked else moved.pointing(pointer.position - start.position)

        return draw_anew

    def drag(self, pointer: Pointer) -> None:
        self._change(self._follow(pointer))

    release = drag

    def nudge(self, pixels: Floats) -> bool:
        """Left and right turn it, a quarter of a degree for each pixel; up and down slide it."""
        line = self.line
        assert line is not None
        scales = self.surface.picture.pixels_per_unit
        along = line.along * scales / np.hypot(*(line.along * scales))  # on screen
        across = along[::-1] * (-1, 1)
        turned = line.pointing((along - math.tan(math.radians(pixels[0] / 4)) * across) / scales)
        upward = across if tuple(across[::-1]) > (0, 0) else -across
        self._change(replace(turned, anchor=line.anchor + pixels[1] * upward / scales))
        return True

    def _follow_units(self, scene: Scene) -> None:
        """Standardising moves the points, and the line must stay where it was among them."""
        old = self._scene
        self._scene = scene
        if self.line is not None and old is not None and old.scaling != scene.scaling:
            self.line = line_of(carried(guess_of(self.line), old, scene))

    def _within_view(self, picture: Picture) -> Line:
        """Return the line with its handles in reach, or a level one if it has left the picture."""
        if (line := self.line) is not None:
            nearest = across_the_view(picture, line.anchor, line.along).mean(axis=0)
            for anchor in (line.anchor, nearest):
                if picture.in_sight(anchor):
                    return replace(line, anchor=anchor)
        power = round(math.log10(picture.pixels_per_unit[1] / USUAL_MARGIN))
        self.scale.set_stops(log_stops(power - 2, power + 2))
        return Line(picture.middle, np.array([0.0, 1.0]), 10.0**power)

    def read(self) -> str:
        picture = self.surface.picture
        frame, scene = picture.frame, picture.frame.scene
        self._follow_units(scene)
        if (line := self.line) is None or line is not self._placed:
            self.line = line = self._within_view(picture).facing(*scene.present_points)
        self.score = score = score_line(line, *scene.present_points) if scene.data.size else None
        self.session.guess = guess_of(line)
        self.scale.show_value(line.scale)
        self._clear.setEnabled(bool(self.session.look.guesses))
        self.normalise.setEnabled(score is not None and score.functional > 0)
        plain, C = scene.settings.active_kernel.family.plain and scene.task.has_labels, scene.settings.active_C
        self._priced = scene.problem if plain and math.isfinite(C) and scene.solvable else None
        first, second = map(number, line.w)
        formula = f"<b>f = {signed_sum([f'{first} x₁', f'{second} x₂', number(line.b)])}</b>"
        if score is None:
            return "<br>".join([formula, tr("Add some points, and this line is judged on them.")])
        best = _figures(score_optimum(frame.optimum), self._priced) if frame.optimum and plain else {}
        unknown = "?" if frame.hidden else "—"
        rows = [(name, value, best.get(name, unknown)) for name, value in _figures(score, self._priced).items()]
        if best or frame.hidden:
            note = tr("Drag to draw, slide or turn it.")
        elif not scene.task.has_labels:
            note = tr("A line is compared with the optimum only for two classes.")
        elif not plain:
            note = tr("This kernel's optimum is measured in another space.")
        else:
            note = why_no_solution(frame) or tr("The solver has not reached the optimum.")
        heading = "", *(f"<b>{title}</b>" for title in (tr("Yours"), tr("Best")))
        return f"{formula}{table([heading, *rows])}<i>{html.escape(note)}</i>"

    def draw(self, painter: QPainter, picture: Picture) -> None:
        line, score, ink, zoom = self.line, self.score, picture.theme.extra, picture.zoom
        if line is None:
            return
        span = math.hypot(*picture.view[1:]) * _offset_of_a_pixel(picture, line)

        def parallel(offset: float) -> Floats:
            return across_the_view(picture, line.anchor + np.clip(offset, -span, span) * line.normal, line.along)

        if score is not None:
            if (clear := score.functional / line.scale) > 0:
                band = picture.to_pixels(np.vstack([parallel(clear), parallel(-clear)[::-1]]))
                painter.fillPath(path_of([band]), colour(ink, 0.13))
            self._draw_points(painter, picture, line, score)
        levels = [parallel(sign / line.scale) for sign in (-1, 1)]
        draw_curves(painter, picture, levels, pen(ink, 1.3 * zoom, (1.5, 3.0)))
        draw_curves(painter, picture, [parallel(0)], pen(ink, 2.4 * zoom))
        knob = Mark("circle", 12 * zoom, picture.theme.card, ink, 2 * zoom)
        draw_marks(painter, picture, picture.to_pixels(self._knobs(picture)), knob)
        draw_marks(painter, picture, picture.to_pixels(line.anchor[None]), Mark("circle", 7 * zoom, ink))

    def _draw_points(self, painter: QPainter, picture: Picture, line: Line, score: Score) -> None:
        """Tie each class's nearest point to the line. Where slack is paid, draw a stick to the point's own margin."""
        (X, y), ink = picture.frame.scene.present_points, picture.theme.extra
        nearest = [np.where(y == sign, score.margins, np.inf).argmin() for sign in (-1, 1) if (y == sign).any()]
        feet = X[nearest] - np.outer(line.offsets(X[nearest]), line.normal)
        draw_segments(painter, picture.to_pixels(X[nearest]), picture.to_pixels(feet), pen(ink, 2 * picture.zoom))
        draw_marks(
            painter, picture, picture.to_pixels(X[nearest]), Mark("circle", 28 * picture.zoom, ink, opacity=0.25)
        )
        if self._priced is not None:
            paying = np.flatnonzero(score.slack)
            paying = paying[:: len(paying) // (4 * FEW) + 1]
            ends = X[paying] + np.outer(y[paying] * score.slack[paying] / line.scale, line.normal)
            draw_segments(
                painter, picture.to_pixels(X[paying]), picture.to_pixels(ends), pen(ink, picture.zoom, opacity=0.6)
            )


def _offset_of_a_pixel(picture: Picture, line: Line) -> float:
    return math.hypot(*(line.normal / picture.pixels_per_unit))


def _figures(score: Score, priced: Problem | None) -> dict[str, str]:
    geometric = score.geometric
    figures = {
        tr("Functional margin"): number(score.functional),
        tr("Geometric margin"): number(geometric),
        tr("Empty band's width"): number(2 * geometric) if geometric and geometric > 0 else tr("none"),
        tr("Misclassified"): f"{score.misclassified:,}",
    }
    if priced is not None:
        figures[tr("Margin 2/‖w‖")] = number(2 / score.norm if score.norm else math.inf)
        figures[tr("Slack Σξ")] = number(float(score.slack.sum()))
        figures[f"½‖w‖² + {slack_cost_symbol(priced)}"] = number(score.objective(priced.upper_bounds[priced.present]))
    return figures
