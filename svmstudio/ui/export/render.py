"""A slide as a picture file, with no window and no display."""

from pathlib import Path

from PySide6.QtCore import Qt

from svmstudio.analysis.field import View
from svmstudio.core.arrays import finish
from svmstudio.playground.frame import Frame, derive
from svmstudio.playground.run import Run
from svmstudio.playground.slide import Slide
from svmstudio.ui.canvas.figure import Figure
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.export.pictures import Sheet, encoder_for, write_picture
from svmstudio.ui.qt import application
from svmstudio.ui.theme import LIGHT

SIZE = 860, 720


def render_to_file(slide: Slide, out: Path) -> None:
    encoder_for(out)  # refuse a wrong name before the work, not after
    app, scene = application(offscreen=True), slide.scene
    figure = Figure(Picture(Frame(scene), slide.look, LIGHT, View()))
    figure.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    figure.resize(*SIZE)
    figure.show()
    figure.show_bounds(slide.look.view or scene.bounds)
    app.processEvents()  # lets the layout settle
    run = Run(scene) if scene.solvable else None
    if run is not None:
        finish(run.perform())
    figure.show_picture(frame=finish(derive(scene, run, None, figure.picture.view)))
    sheet = Sheet.of(figure)
    figure.close()
    finish(write_picture(sheet, out))
