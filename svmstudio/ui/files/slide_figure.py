"""Write a slide's figure, or a GIF of its run, where there is no window."""

from pathlib import Path

from PySide6.QtCore import QSize

from svmstudio.core.arrays import Work
from svmstudio.playground.scenes.slide import Slide
from svmstudio.ui.files.animation import as_gif, gif_palette, room_under_caption, run_stills
from svmstudio.ui.files.pictures import Page, room_on, write_bytes, write_picture
from svmstudio.ui.files.snapshot import snapshot_of


def write_figure(slide: Slide, size: QSize, path: Path, centimetres: tuple[float, float] | None) -> Work[None]:
    if path.suffix.lower() != ".gif":
        return write_picture(Page(snapshot_of(slide, room_on(size)), size), path, centimetres)
    snapshot = snapshot_of(slide, room_under_caption(size))
    palette = gif_palette(snapshot.picture.theme, len(slide.scene.classes))
    return write_bytes(as_gif(run_stills(snapshot), size, palette), path)
