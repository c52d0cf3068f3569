"""These fail first when a new pyqtgraph changes something that it never documented."""

import gc

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QObject
from PySide6.QtGui import QFont, QImage, QPainter, QPixmap

from svmstudio.ui.kit.platform.pyqtgraph_internals import (
    collecting_in_the_gui_thread,
    draw_lines,
    draw_stamps,
    set_axis_name,
)


def inked(draw):
    image = QImage(8, 8, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        draw(painter)
    return {(x, y) for x in range(8) for y in range(8) if image.pixelColor(x, y).lightness() < 128}


def test_lines_land_where_their_rows_say(qapp):
    pixels = inked(lambda painter: draw_lines(painter, np.array([[1.0, 2, 3, 2], [6, 4, 6, 5]])))
    assert pixels == {(1, 2), (2, 2), (3, 2), (6, 4), (6, 5)}


def test_stamps_are_centred_and_scaled(qapp):
    stamp = QPixmap(4, 4)
    stamp.fill("black")
    pixels = inked(lambda painter: draw_stamps(painter, np.array([[2.0, 5]]), stamp, 0.5))
    assert pixels == {(1, 4), (1, 5), (2, 4), (2, 5)}


def test_an_axis_takes_its_name_and_no_prefix(qapp):
    set_axis_name(axis := pg.AxisItem("bottom"), "sugar", "#000000", QFont())
    axis.setRange(0, 0.4)
    assert axis.label.toPlainText().strip() == "sugar" and axis.autoSIPrefixScale == 1


def test_the_automatic_collector_rests_and_comes_back(qapp):
    with collecting_in_the_gui_thread():
        assert not gc.isenabled()
    assert gc.isenabled()


def test_it_comes_back_only_once_no_qt_object_is_left_for_it(qapp):
    was_automatic = []
    with collecting_in_the_gui_thread():
        litter = QObject()
        litter.itself = litter
        litter.destroyed.connect(lambda: was_automatic.append(gc.isenabled()))
        del litter
    assert was_automatic == [False]


def test_a_script_that_had_switched_it_off_keeps_it_off(qapp):
    gc.disable()
    try:
        with collecting_in_the_gui_thread():
            pass
        assert not gc.isenabled()
    finally:
        gc.enable()
