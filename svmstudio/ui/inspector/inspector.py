"""The right panel shows one tab at a time. A tab that cannot be seen computes nothing."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, cast

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QScrollArea, QTabWidget, QWidget

from svmstudio.language import marked, tr
from svmstudio.playground.scenes.slide import HALF_IN_PRESENT, MOST_STAGE, USUAL_STAGE
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.panel import Panel
from svmstudio.ui.inspector.tabs.kernel.panel import KernelPanel
from svmstudio.ui.inspector.tabs.lift.panel import LiftPanel
from svmstudio.ui.inspector.tabs.objective.panel import ObjectivePanel
from svmstudio.ui.inspector.tabs.points.panel import PointsPanel
from svmstudio.ui.inspector.tabs.step.panel import StepPanel
from svmstudio.ui.inspector.tabs.tune.panel import TunePanel
from svmstudio.ui.kit import widgets
from svmstudio.ui.state.context import Context


class Tab(NamedTuple):
    title: str
    tip: str
    make: Callable[[Context, Canvas], Panel]


TABS = frozendict(
    # by the id that documents know it by
    step=Tab(marked("Step"), marked("One update of the solver, step by step"), StepPanel),
    points=Tab(marked("Points"), marked("Every point's numbers and its KKT condition"), PointsPanel),
    objective=Tab(marked("Problem"), marked("The primal, the dual and the way to their optimum"), ObjectivePanel),
    tune=Tab(marked("Tune"), marked("Choose C and γ by cross-validation, and see what C buys"), TunePanel),
    kernel=Tab(marked("Kernel"), marked("The kernel, its Gram matrix and Mercer's test"), KernelPanel),
    lift=Tab(marked("Lift"), marked("The points in three dimensions, where the boundary is flat"), LiftPanel),
)


class Inspector(QTabWidget):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(usesScrollButtons=False)
        self.setObjectName("inspector")
        self.setAccessibleName(tr("Inspector"))
        self.panels: dict[str, Panel] = {}  # each is built when it is first shown
        self._charts: dict[str, str] = {}  # the one that each tab was left with
        self._context = context
        self._canvas = canvas
        self._session = context.session
        for key, (name, tab) in enumerate(TABS.items(), 1):
            title, tip = tr(tab.title), tr(tab.tip)
            self.setTabToolTip(self.addTab(widgets.scrolling(widgets.holder(widgets.column())), title), tip)
            context.commands.add("view/tab", f"tab_{name}", title, partial(self.open, name), keys=f"Alt+{key}", tip=tip)
        context.commands.add(
            "view",
            "stage",
            tr("Enlarge the tab"),
            self._toggle_stage,
            keys="X",
            tip=tr("Let this tab share the centre with the canvas"),
            icon="arrow-expand-horizontal",
            checked=lambda: self._session.look.stage > 0,
        )
        self.setCornerWidget(widgets.button(context.commands["stage"], text=False))
        self.currentChanged.connect(self._switched)
        self._session.look_changed.connect(self._follow_look)
        self._session.scene_changed.connect(self._offer_tabs)
        self._offer_tabs()

    def _offer_tabs(self) -> None:
        """Only the plane can be lifted."""
        has_lift = self._session.scene.is_plane
        if self.isTabVisible(place := list(TABS).index("lift")) != has_lift:
            self.setTabVisible(place, has_lift)

    def open(self, name: str) -> None:
        self._session.show_inspector(True)
        self._turn_to(name)

    def _turn_to(self, name: str) -> None:
        look = self._session.look
        self._charts[look.tab] = look.chart
        self._session.set_look(tab=name, chart=self._charts.get(name, look.chart))

    def _toggle_stage(self) -> None:
        look = self._session.look
        has_half = self._session.arrangement.presenting and look.tab in HALF_IN_PRESENT
        self._session.set_look(stage=0.0 if look.stage else MOST_STAGE if has_half else USUAL_STAGE)

    @property
    def panel(self) -> Panel | None:
        """Return the panel on show, if any."""
        return self.panels.get(list(TABS)[self.currentIndex()]) if self.isVisible() else None

    def exported(self) -> QWidget | None:
        return self.panel.exported() if self.panel else None

    def _follow_look(self) -> None:
        if self._session.look.tab in TABS and self.isTabVisible(place := list(TABS).index(self._session.look.tab)):
            self.setCurrentIndex(place)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        QTimer.singleShot(0, self, self._switched)

    def _switched(self) -> None:
        if not self.isVisible():
            return
        name = list(TABS)[self.currentIndex()]
        self._turn_to(name)
        page = cast(QScrollArea, self.currentWidget()).widget()
        if name not in self.panels and page and (layout := page.layout()):
            self.panels[name] = TABS[name].make(self._context, self._canvas)
            layout.addWidget(self.panels[name])
