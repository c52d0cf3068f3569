"""A laptop's touchpad."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.ui.user import PLAIN

PLACE = 1.0, 1.0


def scroll(user, pixels, turn, phase, modifier=PLAIN):
    at = QPointF(user.canvas.widget_position(PLACE))
    event = QWheelEvent(at, at, QPoint(*pixels), QPoint(*turn), Qt.MouseButton.NoButton, modifier, phase, False)
    QApplication.sendEvent(user.canvas.viewport(), event)


def state(user):
    return np.array(user.canvas.widget_position(PLACE).toTuple()), np.ptp(user.canvas.picture.view.bounds[:2])


def test_two_fingers_carry_the_picture_along(user):
    pixel, width = state(user)
    scroll(user, (30, -20), (60, -40), Qt.ScrollPhase.ScrollUpdate)
    assert state(user)[0] == pytest.approx(pixel + np.array([30, -20]), abs=1) and state(user)[1] == pytest.approx(
        width
    )


@pytest.mark.parametrize(
    ("phase", "modifier"),
    [(Qt.ScrollPhase.NoScrollPhase, PLAIN), (Qt.ScrollPhase.ScrollUpdate, Qt.KeyboardModifier.ControlModifier)],
)
def test_a_wheel_or_the_pinch_of_windows_zooms_about_the_pointer(user, phase, modifier):
    pixel, width = state(user)
    scroll(user, (0, 0), (0, 120), phase, modifier)
    assert state(user)[0] == pytest.approx(pixel, abs=1) and state(user)[1] < 0.95 * width


def test_a_pinch_zooms_by_as_much_as_the_fingers_part(user):
    pixel, width = state(user)
    at, kind = QPointF(*pixel), Qt.NativeGestureType.ZoomNativeGesture
    event = QNativeGestureEvent(kind, QPointingDevice.primaryPointingDevice(), 2, at, at, at, 0.25, QPointF())
    QApplication.sendEvent(user.canvas.viewport(), event)
    assert state(user)[0] == pytest.approx(pixel, abs=1) and state(user)[1] == pytest.approx(width / 1.25)
