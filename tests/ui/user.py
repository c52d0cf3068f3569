"""A person at the window: real mouse and key events, in the canvas's own coordinates."""

import time

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QWidget

from svmstudio.ui.inspector.inspector import TABS
from svmstudio.ui.kit.platform.worker import Worker
from svmstudio.ui.kit.widgets.disclosure import Disclosure

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


def pause(milliseconds):
    """Run the event loop. QTest.qWait would keep the GIL from the workers."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the window never got there"
        pause(2)


class User:
    def __init__(self, window):
        self.window, self.session, self.canvas = window, window.session, window.canvas

    @property
    def status(self):
        return self.window.timeline.status.text()

    def settle(self):
        wait_until(lambda: self.session.conductor.settled)
        return self.session.frame

    def calm(self):
        """Wait for the run, the throttled tabs, every background job and the layout."""

        def idle():
            parts = self.window.inspector, self.canvas
            waiting = (timer for part in parts for timer in part.findChildren(QTimer) if timer.isSingleShot())
            busy = any(worker.busy for worker in self.window.findChildren(Worker))
            return self.session.conductor.settled and not busy and not any(timer.isActive() for timer in waiting)

        def places():
            return [widget.geometry() for widget in self.window.findChildren(QWidget) if widget.isVisible()]

        def at_rest():  # a resize reaches nested layouts and scroll bars over several turns of the event loop
            if not idle():
                return False
            before = places()
            pause(0)
            pause(0)
            return idle() and places() == before

        pause(0)
        wait_until(at_rest)

    def tab(self, title):
        """Click a tab, and hand it back once it has caught up with the run."""
        inspector = self.window.inspector
        bar = inspector.tabBar()
        index = [bar.tabText(n) for n in range(bar.count())].index(title)
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
        name = list(TABS)[index]
        wait_until(lambda: name in inspector.panels)
        self.calm()
        return inspector.panels[name]

    def chart(self, title, name):
        """Choose one of a tab's charts by its id, and hand back its widget."""
        panel = self.tab(title)
        pick(self, panel.chooser, panel.offers[name].title)
        return panel.shown

    def click(self, position, button=LEFT, modifier=PLAIN):
        QTest.mouseClick(self.canvas.viewport(), button, modifier, self.canvas.widget_position(position))

    def press(self, position, button=LEFT, modifier=PLAIN):
        QTest.mousePress(self.canvas.viewport(), button, modifier, self.canvas.widget_position(position))

    def move(self, position):
        QTest.mouseMove(self.canvas.viewport(), self.canvas.widget_position(position))

    def release(self, position, button=LEFT, modifier=PLAIN):
        QTest.mouseRelease(self.canvas.viewport(), button, modifier, self.canvas.widget_position(position))

    def drag(self, start, end, button=LEFT, modifier=PLAIN, steps=6):
        pixels = [self.canvas.widget_position(position) for position in np.linspace(start, end, steps + 1)]
        self.press(start, button, modifier)
        for pixel in pixels[1:]:
            QTest.mouseMove(self.canvas.viewport(), pixel)
            pause(1)
        QTest.mouseRelease(self.canvas.viewport(), button, modifier, pixels[-1])

    def key(self, *keys):
        self.window.activateWindow()
        self.canvas.setFocus()
        pause(0)
        for key in keys:
            QTest.keySequence(self.canvas, QKeySequence(key))

    def type(self, box, text):
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, text)
        QTest.keyClick(box, Qt.Key.Key_Return)

    def disclose(self):
        for more in self.window.findChildren(Disclosure):
            if not more.isChecked():
                QTest.mouseClick(more, LEFT)
        pause(0)

    def push(self, name):
        """Click the visible button with this accessible name, looking behind the disclosures if there is none."""
        named = [each for each in self.window.findChildren(QAbstractButton) if each.accessibleName() == name]
        if not any(each.isVisible() for each in named):
            self.disclose()
        (button,) = (each for each in named if each.isVisible())
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))  # a check box is only live on its left


def pick(user, box, text):
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    user.calm()
