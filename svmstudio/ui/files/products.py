"""A product is one export, ready to be previewed, copied or written by any thread."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from svmstudio.core.arrays import Work
from svmstudio.formats.files import write_text
from svmstudio.language import tr, tr_count
from svmstudio.playground.scenes.slide import Slide
from svmstudio.ui.files import origins
from svmstudio.ui.files.animation import Stills, as_gif, filmed
from svmstudio.ui.files.devices import Drawable, image_of
from svmstudio.ui.files.handout import write_handout
from svmstudio.ui.files.pictures import dots_per_pixel, write_bytes, write_picture

CSV_ENCODING = "utf-8-sig"  # the byte order mark makes Excel read it as UTF-8
PREVIEW_LINES, PREVIEW_COLUMNS = 100, 40
MOST_ENLARGED = 2.0  # so that a small figure still looks small


class Preview(NamedTuple):
    """A preview has pictures with their durations, or rows of cells, or else text."""

    note: str = ""
    frames: Sequence[tuple[QImage, int]] = ()
    rows: Sequence[Sequence[str]] = ()
    text: str = ""


class Product(Protocol):
    def preview(self, room: QSize, ratio: float) -> Work[Preview]:
        """Pictures fit the room, on a screen with `ratio` dots to the pixel."""

    def write(self, path: Path) -> Work[None]: ...


@runtime_checkable
class Copyable(Protocol):
    def copy(self) -> Work[QImage | str]: ...


def fitting(size: QSize, room: QSize) -> float:
    return min(room.width() / size.width(), room.height() / size.height(), MOST_ENLARGED)


@dataclass(frozen=True)
class Image:
    drawable: Drawable
    centimetres: tuple[float, float] | None = None

    def preview(self, room: QSize, ratio: float) -> Work[Preview]:
        image = yield from image_of(self.drawable, ratio * fitting(self.drawable.size, room))
        dots = self.drawable.size * dots_per_pixel(self.centimetres)
        return Preview(tr("As PNG, {width} × {height} pixels", width=dots.width(), height=dots.height()), [(image, 0)])

    def write(self, path: Path) -> Work[None]:
        return write_picture(self.drawable, path, self.centimetres)

    def copy(self) -> Work[QImage]:
        return image_of(self.drawable, dots_per_pixel(self.centimetres))


@dataclass(frozen=True)
class Animation:
    stills: Callable[[], Stills]
    size: QSize
    palette: bytes

    def preview(self, room: QSize, ratio: float) -> Work[Preview]:
        scale = min(ratio * fitting(self.size, room), 1.0)
        frames = yield from filmed(self.stills(), self.size, scale, lambda image: image)
        seconds = sum(milliseconds for _, milliseconds in frames) / 1000
        count = tr_count("{count} frame", "{count} frames", len(frames))
        return Preview(" · ".join([count, tr("{seconds:.1f} seconds", seconds=seconds)]), frames)

    def write(self, path: Path) -> Work[None]:
        return write_bytes(as_gif(self.stills(), self.size, self.palette), path)


@dataclass(frozen=True)
class Table:
    chunks: Callable[[], Iterable[str]]  # of CSV, each with whole rows
    sources: tuple[Path, ...] = ()  # the files that it is made from
    delimiter: str = ","

    def preview(self, room: QSize, ratio: float) -> Work[Preview]:
        yield None
        rows = [row[:PREVIEW_COLUMNS] for row in islice(self._rows(), PREVIEW_LINES + 2)]
        note = tr("The first {count} rows", count=PREVIEW_LINES) if len(rows) > PREVIEW_LINES + 1 else ""
        return Preview(note, rows=rows[: PREVIEW_LINES + 1])

    def _rows(self) -> Iterator[list[str]]:
        for chunk in self.chunks():
            yield from csv.reader(io.StringIO(chunk, newline=""), delimiter=self.delimiter)

    def write(self, path: Path) -> Work[None]:
        if origins.is_among(path, self.sources):
            raise ValueError(tr("“{name}” is the original table. Export under another name.", name=path.name))
        yield from write_text(path, self.chunks(), CSV_ENCODING)

    def copy(self) -> Work[str]:
        """A spreadsheet parts pasted cells at tabs."""
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        for row in self._rows():
            yield writer.writerow(row)
        return text.getvalue()


@dataclass(frozen=True)
class Script:
    text: Callable[[], str]

    def preview(self, room: QSize, ratio: float) -> Work[Preview]:
        lines = (yield from self.copy()).splitlines()
        note = tr("The first {count} lines", count=PREVIEW_LINES) if len(lines) > PREVIEW_LINES else ""
        return Preview(note, text="\n".join(line[:500] for line in lines[:PREVIEW_LINES]))

    def write(self, path: Path) -> Work[None]:
        yield from write_text(path, [self.text()])

    def copy(self) -> Work[str]:
        yield None
        return self.text()


@dataclass(frozen=True)
class Handout:
    slides: list[Slide]
    answers: bool

    def preview(self, room: QSize, ratio: float) -> Work[Preview]:
        """List the contents, since making the pages takes another process some seconds."""
        yield None
        rows = [(tr("Scene"), tr("Answer"))]
        for place, slide in enumerate(self.slides, 1):
            has_answer = slide.question or slide.exercise or slide.look.hidden
            answer = "" if not has_answer else tr("shown") if self.answers else tr("withheld")
            rows.append((slide.title or tr("Scene {scene}", scene=place), answer))
        return Preview(tr("The handout's contents"), rows=rows)

    def write(self, path: Path) -> Work[None]:
        return write_handout(self.slides, path, self.answers)
