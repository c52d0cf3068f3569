"""A slide as a picture file, with no window and no display."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt

from svmstudio.analysis.field import View
from svmstudio.core.arrays import finish
from svmstudio.playground.scenes.machines import in_focus
from svmstudio.playground.scenes.slide import Slide
from svmstudio.playground.solving.asides import Asides, finish_asides
from svmstudio.playground.solving.frame import Frame, derive
from svmstudio.playground.solving.run import solve_from_zero
from svmstudio.ui.canvas.figure import Figure
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.files.pictures import Snapshot, encoder_for, write_picture
from svmstudio.ui.kit.application import application
from svmstudio.ui.kit.theme import LIGHT

SIZE = 860, 720


def render_to_file(slide: Slide, out: Path) -> None:
    encoder_for(out)  # refuse a wrong name before the work, not after
    app, scene = application(offscreen=True), in_focus(slide.scene)
    figure = Figure(Picture(frame=Frame(scene), layers=slide.look.layers, theme=LIGHT, view=View()))
    figure.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    figure.resize(*SIZE)
    figure.show()
    own_scales = slide.look.has_own_scales(slide.scene)
    figure.show_bounds(slide.look.view or slide.scene.bounds(own_scales), own_scales)
    app.processEvents()  # lets the layout settle
    run = finish(solve_from_zero(scene, slide.look.branch))
    look, view = slide.look, figure.picture.view
    frame = finish(derive(scene, run, look.position, view, playing=look.position is None)).as_seen(look)
    asked = Asides(without=np.array(look.without, np.int64))
    asides = finish(finish_asides(asked, frame, look.layers, look.sign, view))
    figure.show_picture(frame=frame, sign=look.sign, asides=asides)
    snapshot = Snapshot.of(figure)
    figure.close()
    finish(write_picture(snapshot, out))
