"""Draw the lines that an audience has guessed, each with the width of the empty band round it."""

from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis.line import Line, score_line
from svmstudio.core.arrays import Floats
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.slide import line_of
from svmstudio.playground.text.numbers import number
from svmstudio.ui.canvas.labels import Labeller
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.kit.painting.strokes import across_the_view, draw_curves, pen
from svmstudio.ui.kit.painting.theme import DARK, LIGHT

NAMES = "ABCDEFGHI"  # those kept, and on paper the one being tried
# One for each name. None is the blue or orange of the two classes, and the last is that of the line being tried.
ON_LIGHT = "#c0287f", "#6b46c8", "#8f6a00", "#00838f", "#c62828", "#5a7d00", "#283593", "#6d4c41", LIGHT.extra
ON_DARK = "#ff7cc4", "#a98bf5", "#e3cf4f", "#4dd0e1", "#ff6b6b", "#b2dd5b", "#c5cae9", "#c9a48f", DARK.extra
CLEAR = 60  # pixels from the other lines, at which a label cannot be taken for theirs


def verdict_on(line: Line, scene: Scene) -> tuple[float, str]:
    """Return the width of the empty band, which is 0 if the line makes a mistake, and the verdict in words."""
    if not scene.data.size:
        return 0.0, "—"
    score = score_line(line.facing(*scene.present_points), *scene.present_points)
    if score.misclassified:
        return 0.0, tr("{count:,} wrong", count=score.misclassified)
    width = 2 * max(score.geometric or 0.0, 0.0)
    return width, tr("width {width}", width=number(width))


class Shown(NamedTuple):
    ends: Floats  # in the plane
    ink: str
    label: str
    is_widest: bool


def shown_guesses(picture: Picture) -> list[Shown]:
    """The widest of several is marked once the solution shows, with any other whose width reads the same."""
    lines = [line_of(guess) for guess in picture.guesses]
    verdicts = [verdict_on(line, picture.frame.scene) for line in lines]
    width, best = max(verdicts, default=(0.0, ""))
    is_decided = width > 0 and len(lines) > 1 and not picture.frame.hidden
    inks, shown = ON_DARK if picture.theme.card == DARK.card else ON_LIGHT, []
    for name, ink, line, (_, verdict) in zip(NAMES, inks, lines, verdicts, strict=False):
        is_widest = is_decided and verdict == best
        label = f"{name}: {tr('{width}, the widest', width=verdict) if is_widest else verdict}"
        shown.append(Shown(across_the_view(picture, line.anchor, line.along), ink, label, is_widest))
    return shown


def _draw(painter: QPainter, picture: Picture) -> None:
    for ends, ink, _, is_widest in shown_guesses(picture):
        if is_widest:
            draw_curves(painter, picture, [ends], pen(ink, 9 * picture.zoom, opacity=0.3))
        draw_curves(painter, picture, [ends], pen(ink, 1.8 * picture.zoom))


def _draw_names(painter: QPainter, picture: Picture) -> None:
    """Each label lies on its line, where that is clear of the others."""
    if not (guesses := shown_guesses(picture)):
        return
    labeller = Labeller(painter, picture)
    paths = np.array([picture.to_pixels(each.ends) for each in guesses]) @ (1, 1j)
    starts, ways = paths[:, 0], np.sign(paths[:, 1] - paths[:, 0])
    for place, guess in sorted(enumerate(guesses), key=lambda each: not each[1].is_widest):
        path = np.linspace(starts[place], paths[place, 1], 120)
        gaps = np.delete(np.abs(((path[:, None] - starts) * ways.conj()).imag), place, axis=1)
        path = path[np.lexsort((path.imag, -gaps.min(axis=1, initial=CLEAR * picture.zoom)))]
        spots = np.column_stack([path.real, path.imag])
        if len(spots := spots[((spots > 0) & (spots < picture.view[1:])).all(axis=1)]):
            labeller.at_best(spots, guess.label, guess.ink, plate=True)


GUESSES = Layer("guesses", _draw, floats=True)
GUESS_NAMES = Layer("guess_names", _draw_names, floats=True)
