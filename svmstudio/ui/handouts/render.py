"""Draw what `svmstudio render` writes, with no window and no display."""

from contextlib import closing
from pathlib import Path

from svmstudio.core.arrays import finish
from svmstudio.formats.files import replacing
from svmstudio.language import current_language, tr
from svmstudio.playground.scenes.slide import Slide
from svmstudio.ui.files.pictures import write_picture
from svmstudio.ui.handouts.pdf import pdf_handout
from svmstudio.ui.handouts.studio import Studio
from svmstudio.ui.handouts.web_page import html_handout
from svmstudio.ui.kit.application import application
from svmstudio.ui.kit.translation import NO_FONT, can_show


def start_drawing() -> str:
    """Start Qt with no window, and return a warning if the language's words cannot be drawn."""
    application(offscreen=True)
    return "" if can_show(current_language()) else NO_FONT


def render_tab(slide: Slide, out: Path, alone: bool = False) -> None:
    """With `alone`, draw only the chart that the look names, if it names one."""
    with closing(Studio()) as studio:
        finish(write_picture(studio.tab(slide, alone and bool(slide.look.chart)), out))


def render_handout(slides: list[Slide], out: Path, answers: bool) -> None:
    make = pdf_handout if out.suffix.lower() == ".pdf" else html_handout
    title = tr("Exercises") if all(each.exercise for each in slides) else slides[0].title or out.stem
    data = make(slides, title, answers)
    with replacing(out) as temporary:
        temporary.write_bytes(data)
