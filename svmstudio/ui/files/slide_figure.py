"""Write a slide's figure, or a GIF of it, where there is no window."""

from pathlib import Path

from PySide6.QtCore import QSize

from svmstudio.core.arrays import Work, finish
from svmstudio.playground.scenes.slide import Slide
from svmstudio.playground.scenes.sweeps import swept, usual_range
from svmstudio.ui.files.animation import as_gif, gif_palette, room_under_caption, run_stills, sweep_stills
from svmstudio.ui.files.pictures import Page, room_on, size_in_pixels, write_bytes, write_picture
from svmstudio.ui.files.snapshot import snapshot_of

USUAL_SIZE = QSize(860, 720)


def render_figure(
    slide: Slide,
    path: Path,
    centimetres: tuple[float, float] | None,
    pixels: tuple[int, int] | None = None,
    sweep: str = "",
) -> None:
    """The size in `pixels` and the name of a setting to `sweep` are for a GIF."""
    size = size_in_pixels(centimetres) if centimetres else QSize(*pixels) if pixels else USUAL_SIZE
    if path.suffix.lower() == ".gif":
        finish(_write_gif(slide, size, path, sweep))
    else:
        finish(write_picture(Page(snapshot_of(slide, room_on(size)), size), path, centimetres))


def _write_gif(slide: Slide, size: QSize, path: Path, sweep: str) -> Work[None]:
    """Animate the run, or the named setting over its usual range."""
    scene, snapshot = slide.scene, snapshot_of(slide, room_under_caption(size))
    stills = (
        sweep_stills(snapshot, sweep, swept(scene, sweep, *usual_range(scene, sweep)))
        if sweep
        else run_stills(snapshot)
    )
    return write_bytes(as_gif(stills, size, gif_palette(snapshot.picture.theme, len(scene.classes))), path)
