"""Animate a run, a sweep of one setting or the turning Lift, and encode that as a GIF."""

import io
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter
lazy from PIL import Image

from svmstudio.core.arrays import Work
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.subproblems import in_focus
from svmstudio.playground.scenes.sweeps import SWEEPS
from svmstudio.playground.solving.compared import Summary, no_optimum, solved
from svmstudio.playground.solving.comparisons import Comparisons
from svmstudio.playground.solving.frame import Frame, derive
from svmstudio.playground.solving.run import solve_from_zero
from svmstudio.playground.text.compared import facts
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.status import place_on_timeline
from svmstudio.ui.canvas.lifted import HEIGHT_TITLES, START_AZIMUTH, Projection, lifted_points
from svmstudio.ui.files.devices import Drawable, as_pillow, image_of
from svmstudio.ui.files.pictures import Page, room_on
from svmstudio.ui.files.snapshot import Snapshot
from svmstudio.ui.kit.painting.appearance import font
from svmstudio.ui.kit.painting.theme import Theme

RUN_FRAMES = 80  # at most, which keeps the file to a few megabytes
RUN_MS, SLOWEST_MS, REST_MS = 5_000, 400, 2_000  # the whole run; one frame at most; the last frame
SWEEP_MS, TURN_MS, TURN_DEGREES = 150, 80, 5  # for each frame
HEADROOM = 3.05  # which the Lift needs at its usual elevation
CAPTION, INSET = 26, 10  # pixels


class Still(NamedTuple):
    """A still is one frame of an animation, under a caption that states its step or value."""

    content: Drawable
    theme: Theme
    caption: str
    remark: str
    milliseconds: int
    share: float  # of the animation that is done

    @property
    def size(self) -> QSize:
        return self.content.size + QSize(0, CAPTION)

    def paint_with(self, painter: QPainter, vector: bool = False) -> Work[None]:
        painter.fillRect(0, 0, self.size.width(), CAPTION + 1, QColor(self.theme.card))
        room = QRect(INSET, 4, self.size.width() - 2 * INSET, CAPTION - 4)
        for text, face, ink, side in (
            (self.caption, font(15, bold=True), self.theme.ink, Qt.AlignmentFlag.AlignLeft),
            (self.remark, font(12), self.theme.muted, Qt.AlignmentFlag.AlignRight),
        ):
            painter.setFont(face)
            painter.setPen(QColor(ink))
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, side | Qt.AlignmentFlag.AlignVCenter, text)
            room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(text) + INSET)
        painter.translate(0, CAPTION)
        yield from self.content.paint_with(painter, vector)


type Stills = Iterator[object]  # `Work` that yields each `Still` as it is ready


def room_under_caption(size: QSize) -> QSize:
    """Return the size at which to lay out the picture of a GIF."""
    return room_on(size) - QSize(0, CAPTION)


def run_stills(snapshot: Snapshot) -> Stills:
    """Animate the run from α = 0, or along the user's pairs. A long one is sampled, most densely at its busy start."""
    snapshot = yield from snapshot.finished()
    picture = snapshot.picture
    scene, shown = picture.frame.scene, picture.frame.run
    run = yield from solve_from_zero(scene, shown.branch if shown and shown.hand_moves else None)
    total = len(run.trace) if run else 0
    steps = np.arange(min(total + 1, RUN_FRAMES))
    positions = steps + np.rint((total - steps[-1]) * (steps / max(steps[-1], 1)) ** 3).astype(int)
    frame = None
    for done, position in enumerate(positions.tolist(), 1):
        frame = yield from derive(scene, run, position, picture.view, position == total, frame)
        milliseconds = REST_MS if position == total else min(RUN_MS // len(steps), SLOWEST_MS)
        caption = place_on_timeline(frame) if run else ""
        remark = _numbers(frame) if frame.status else ""
        yield Still(snapshot.showing(frame=frame), picture.theme, caption, remark, milliseconds, done / len(steps))


def sweep_stills(snapshot: Snapshot, name: str, scenes: list[Scene]) -> Stills:
    """Solve each of the `swept` scenes, starting from the answer to the one before."""
    picture, run = snapshot.picture, None
    for done, scene in enumerate(map(in_focus, scenes), 1):
        run = yield from solved(scene, run)
        frame = yield from derive(scene, run, None, picture.view, last=picture.frame)
        earlier = Comparisons(picture.comparisons.answers, without=picture.comparisons.without)
        snapshot = yield from snapshot.showing(frame=frame, comparisons=earlier).finished()
        picture = snapshot.picture
        caption = f"{SWEEPS[name].symbol} = {number(getattr(scene.settings, name))}"
        milliseconds = REST_MS // 2 if done in (1, len(scenes)) else SWEEP_MS
        yield Still(snapshot, picture.theme, caption, _numbers(frame), milliseconds, done / len(scenes))


def _numbers(frame: Frame) -> str:
    """Side by side, the numbers of one model would seem to be those of all."""
    if len(frame.scene.whole.comparison.panels) > 1:
        return ""
    summary = Summary.of_frame(frame) if frame.optimum else None
    return " · ".join(facts(summary)) if summary else no_optimum(frame.status, frame.scene.task)


def lift_stills(frame: Frame, height: str, theme: Theme, size: QSize) -> Stills:
    """Turn the lifted points once round, so that the loop has no seam."""
    projection = Projection(
        (yield from lifted_points(frame, height, frame.scene.ids[:0])), theme, size, headroom=HEADROOM
    )
    for degrees in range(0, 360, TURN_DEGREES):
        turned = replace(projection, azimuth=START_AZIMUTH + math.radians(degrees))
        remark = tr("turned by {degrees}°", degrees=degrees)
        yield Still(turned, theme, tr(HEIGHT_TITLES[height]), remark, TURN_MS, degrees / 360)


def filmed[T](stills: Stills, size: QSize, scale: float, keep: Callable[[QImage], T]) -> Work[list[tuple[T, int]]]:
    """Paint each still, and return what is kept of it with its duration. It yields the share that is done."""
    frames, share = [], 0.0
    for still in stills:
        if isinstance(still, Still):
            image, share = (yield from image_of(Page(still, size), scale)), still.share
            frames.append((keep(image), still.milliseconds))
        yield share
    return frames


def gif_palette(theme: Theme, classes: int = 2) -> bytes:
    """Return ramps from the paper to each ink. All frames share this palette, so that tints do not flicker."""
    paper = np.array(QColor(theme.card).getRgb())[:3]
    inks = dict.fromkeys(theme.classes[:classes], 120 // classes) | {theme.ink: 44, theme.accent: 40}
    inks |= dict.fromkeys((theme.warning, theme.extra, theme.rival), 17)
    ramps = [np.linspace(paper, np.array(QColor(ink).getRgb())[:3], steps) for ink, steps in inks.items()]
    return np.vstack(ramps).round().astype(np.uint8).tobytes()


def in_palette(image: QImage, palette: bytes) -> Any:
    """Return a Pillow image. Pillow looks a colour up by its top six bits, and would turn white paper pink."""
    coarse = Image.new("P", (1, 1))
    coarse.putpalette(bytes(level & 0b11111100 for level in palette))
    result = as_pillow(image).quantize(palette=coarse, dither=Image.Dither.NONE)
    result.putpalette(palette)
    return result


def as_gif(stills: Stills, size: QSize, palette: bytes) -> Work[bytes]:
    frames = yield from filmed(stills, size, 1, lambda image: in_palette(image, palette))
    (first, *rest), durations = zip(*frames, strict=True)
    buffer = io.BytesIO()
    first.save(buffer, "GIF", save_all=True, append_images=rest, duration=durations if rest else REST_MS, loop=0)
    return buffer.getvalue()
