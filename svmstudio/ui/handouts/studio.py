"""A tab whose charts only it can draw is posed in a window that nobody sees."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QSize, Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QProgressBar,
    QWidget,
)

from svmstudio.core.arrays import Indices
from svmstudio.language import marked, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.slide import Look, Slide
from svmstudio.playground.text.paper import Sentence
from svmstudio.ui.handouts.paper import Illustration, Part, parts_of
from svmstudio.ui.inspector.inspector import TABS
from svmstudio.ui.inspector.panel import Panel
from svmstudio.ui.kit.application import application
from svmstudio.ui.kit.painting.drawing import Drawing, drawing_of, posed
from svmstudio.ui.kit.platform.pyqtgraph_internals import collecting_in_the_gui_thread
from svmstudio.ui.kit.platform.worker import Worker
from svmstudio.ui.kit.text.paper_view import PaperView
from svmstudio.ui.kit.text.prose import Prose
from svmstudio.ui.window import Window

TAB_SIZE, CHART_SIZE = QSize(400, 640), QSize(640, 560)
PART_SIZE = QSize(380, 310)  # of a chart in a handout, whose labels can then be read on a phone
CONTROLS = QAbstractButton, QAbstractScrollArea, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit, QProgressBar
TURN_MS = 3


class Studio:
    def __init__(self) -> None:
        application(offscreen=True)
        self._collecting = ExitStack()
        self._collecting.enter_context(collecting_in_the_gui_thread())
        self._window = window = Window(Scene(), scripted=True)
        self._errors: list[BaseException] = []
        window.context.workers.errored.disconnect()
        window.context.workers.errored.connect(self._errors.append)
        window.context.appearance.wear("light")
        window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        window.show()

    def _open(self, slide: Slide) -> Panel:
        window, look = self._window, slide.look
        tab = look.tab if look.tab in TABS else Look.tab
        window.session.load(slide.scene, replace(look, tab=tab, stage=0.0), instant=True)
        window.session.show_inspector(True)
        self._wait(lambda: tab in window.inspector.panels)
        return window.inspector.panels[tab]

    def parts(self, slide: Slide, selected_ids: Indices) -> list[Part]:
        """Give the slide's tab as its sentences and its charts, from the top down."""
        panel = self._open(slide)
        self._window.session.select_ids(selected_ids)
        self._wait(lambda: True)
        panel.hold_still()
        return list(_parts_in(panel))

    def tab(self, slide: Slide, alone: bool = False) -> Drawing:
        """Draw the slide's tab, or `alone` the chart that its look names."""
        panel, look = self._open(slide), slide.look
        if alone and look.chart not in panel.chart_ids:
            raise ValueError(_no_such_chart(look.tab, look.chart, panel.chart_ids))
        with posed(part := panel.exported(alone), CHART_SIZE if alone else TAB_SIZE):
            self._wait(lambda: True)
            panel.hold_still()
            return drawing_of(part)

    def _wait(self, condition: Callable[[], bool]) -> None:
        """Wait until the condition holds and all is at rest for some event loop turns, since a layout takes several."""
        calm_turns = 0
        while calm_turns < 4:
            loop = QEventLoop()
            QTimer.singleShot(TURN_MS, loop.quit)
            loop.exec()
            if self._errors:
                raise self._errors[0]
            calm_turns = calm_turns + 1 if condition() and self._is_calm() else 0

    def _is_calm(self) -> bool:
        window = self._window
        is_due = any(timer.isActive() and timer.isSingleShot() for timer in window.inspector.findChildren(QTimer))
        return (
            window.session.conductor.settled
            and not is_due
            and not any(each.busy for each in window.findChildren(Worker))
        )

    def close(self) -> None:
        self._window.abandon()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self._collecting.close()


def drawn_alone(chart: QWidget, size: QSize) -> Drawing:
    with posed(chart, size):
        return drawing_of(chart)


def _parts_in(widget: QWidget) -> Iterator[Part]:
    """Whatever is neither text, a control nor a holder of others is a chart."""
    if isinstance(widget, PaperView):
        yield from parts_of(widget.sections)
    elif isinstance(widget, Prose):
        yield Sentence(widget.markup)
    elif isinstance(widget, QLabel):
        yield from [Sentence(widget.text(), verbatim=True)] * bool(widget.text() and widget.wordWrap())
    elif widget.layout():
        children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        for child in sorted(filter(QWidget.isVisible, children), key=lambda child: (child.y(), child.x())):
            yield from _parts_in(child)
    elif not isinstance(widget, CONTROLS):
        yield Illustration(drawn_alone(widget, PART_SIZE), widget.accessibleName())


def _no_such_chart(tab: str, chart: str, ids: list[str]) -> str:
    if not ids:
        return tr("the tab {tab} has no charts to choose among", tab=tab)
    text = marked("the tab {tab} has no chart “{chart}” for this scene: choose from {ids}")
    return tr(text, tab=tab, chart=chart, ids=", ".join(ids))
