"""A figure as PNG, SVG, PDF or GIF. Only `Snapshot.of` needs the GUI thread."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRect, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter, QPicture
from PySide6.QtSvg import QSvgGenerator

from svmstudio.core.arrays import Work
from svmstudio.formats.files import replacing
from svmstudio.language import tr
from svmstudio.playground.solving.asides import finish_asides
from svmstudio.playground.solving.frame import derive
from svmstudio.playground.solving.run import solve_from_zero
from svmstudio.ui.canvas.figure import Figure, paint_layers
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.kit.theme import Theme

PNG_SCALE = 2  # sharp on a projector and on a dense screen
GIF_FRAMES = 80  # at most, which keeps the file to a few megabytes
GIF_MS, GIF_SLOWEST_MS, GIF_REST_MS = 5_000, 400, 2_000  # the whole run; one frame at most; the optimum
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # Qt writes them as they come in a name


@dataclass(frozen=True)
class Snapshot:
    picture: Picture
    surround: QPicture
    origin: QPointF
    size: QSize

    @classmethod
    def of(cls, figure: Figure) -> "Snapshot":
        return cls(replace(figure.picture, cache={}), figure.surround(), figure.origin, figure.viewport().size())

    def finished(self) -> Work["Snapshot"]:
        """With the rival, What if and the influence map worked out to their ends."""
        picture = self.picture
        if picture.asides.finished:
            return self
        asides = yield from finish_asides(picture.asides, picture.frame, picture.layers, picture.sign, picture.view)
        return replace(self, picture=replace(picture, asides=asides))

    def paint(self, device: QPaintDevice, **changes: Any) -> Work[None]:
        picture = replace((yield from self.finished()).picture, **changes)
        frame = picture.frame
        if frame.field is not None and frame.field.view != picture.view:  # the canvas was still catching up
            frame = yield from derive(frame.scene, frame.run, frame.position, picture.view, frame.playing, frame)
        with QPainter(device) as painter:
            painter.fillRect(QRect(0, 0, *self.size.toTuple()), QColor(picture.theme.card))
            painter.save()
            painter.translate(self.origin)
            yield from paint_layers(painter, replace(picture, frame=frame))
            painter.restore()
            painter.drawPicture(0, 0, self.surround)

    def image(self, scale: int = PNG_SCALE, **changes: Any) -> Work[QImage]:
        image = QImage(self.size * scale, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        yield from self.paint(image, **changes)
        return image


def _buffer() -> QBuffer:
    """Qt's writers do not all report a full disk, so they write to memory."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def _png(snapshot: Snapshot) -> Work[bytes]:
    image, buffer = (yield from snapshot.image()), _buffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _svg(snapshot: Snapshot) -> Work[bytes]:
    buffer, generator = _buffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # 1.1, for its clip paths
    generator.setOutputDevice(buffer)
    generator.setTitle("SVM Studio")
    generator.setResolution(snapshot.surround.logicalDpiX())
    generator.setSize(snapshot.size)
    generator.setViewBox(QRect(0, 0, *snapshot.size.toTuple()))
    yield from snapshot.paint(generator, vector=True)
    text = bytes(buffer.data().data()).decode(errors="replace")
    return NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text).encode()


def _pdf(snapshot: Snapshot) -> Work[bytes]:
    buffer, dots = _buffer(), snapshot.surround.logicalDpiX()
    writer = QPdfWriter(buffer)
    writer.setResolution(dots)
    writer.setPageSize(
        QPageSize(QSizeF(snapshot.size) / dots, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    yield from snapshot.paint(writer, vector=True)
    return bytes(buffer.data().data())


def gif_palette(theme: Theme, classes: int = 2) -> bytes:
    """Ramps from the paper to each ink: one palette for all frames, so that tints do not flicker."""
    paper = np.array(QColor(theme.card).getRgb())[:3]
    inks = dict.fromkeys(theme.classes[:classes], 120 // classes) | {theme.ink: 44, theme.accent: 40}
    inks |= dict.fromkeys((theme.warning, theme.extra, theme.rival), 17)
    ramps = [np.linspace(paper, np.array(QColor(ink).getRgb())[:3], steps) for ink, steps in inks.items()]
    return np.vstack(ramps).round().astype(np.uint8).tobytes()


def _gif(snapshot: Snapshot) -> Work[bytes]:
    """The run from α = 0, or along the user's pairs. A long one is sampled, most densely at its busy start."""
    from PIL import Image

    snapshot = yield from snapshot.finished()
    scene, view = snapshot.picture.frame.scene, snapshot.picture.view
    shown = snapshot.picture.frame.run
    run = yield from solve_from_zero(scene, shown.branch if shown and shown.hand_moves else None)
    total = len(run.trace) if run else 0
    steps = np.arange(min(total + 1, GIF_FRAMES))
    positions = steps + np.rint((total - steps[-1]) * (steps / max(steps[-1], 1)) ** 3).astype(int)
    images = []
    frame = None
    palette = Image.new("P", (1, 1))
    palette.putpalette(gif_palette(snapshot.picture.theme, len(scene.whole.classes)))
    for position in positions.tolist():
        frame = yield from derive(scene, run, position, view, last=frame)
        image = yield from snapshot.image(1, frame=frame)
        pixels = Image.frombytes("RGB", (image.width(), image.height()), bytes(image.constBits()), "raw", "BGRX")
        images.append(pixels.quantize(palette=palette, dither=Image.Dither.NONE))
        yield len(images) / (len(positions) + 1)
    durations = [min(GIF_MS // len(images), GIF_SLOWEST_MS)] * (len(images) - 1) + [GIF_REST_MS]
    buffer = io.BytesIO()
    images[0].save(buffer, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0)
    return buffer.getvalue()


ENCODERS: dict[str, Callable[[Snapshot], Work[bytes]]] = {".png": _png, ".svg": _svg, ".pdf": _pdf, ".gif": _gif}


def encoder_for(path: Path) -> Callable[[Snapshot], Work[bytes]]:
    if path.suffix.lower() not in ENCODERS:
        raise ValueError(
            tr("{name}: a picture's name must end in {choices}", name=path.name, choices=", ".join(ENCODERS))
        )
    return ENCODERS[path.suffix.lower()]


def write_picture(snapshot: Snapshot, path: Path) -> Work[None]:
    data = yield from encoder_for(path)(snapshot)
    yield None  # the last chance to cancel
    with replacing(path) as temporary:
        temporary.write_bytes(data)
