"""A newcomer reads the welcome first. It stays away once it has been closed or a lesson has been opened."""

from PySide6.QtWidgets import QFrame

from svmstudio.core.solver.outcome import Status
from svmstudio.language import marked, tr
from svmstudio.ui.deck.lessons import Lessons
from svmstudio.ui.kit.painting.appearance import font
from svmstudio.ui.kit.platform.storage import preferences
from svmstudio.ui.kit.widgets import column, label, push_button, row
from svmstudio.ui.state.context import Context

WELCOMED = "window/welcomed"
OF_THE_LINE = marked(
    "The solid line parts the two classes, with the widest margin that it can find. "
    "The ringed points, called support vectors, decide where it lies: drag one and see."
)


class Welcome(QFrame):
    def __init__(self, context: Context, lessons: Lessons) -> None:
        super().__init__()
        self.hide()
        self.setObjectName("card")
        self._context = context
        self.words = label(tr(OF_THE_LINE), wrap=True)
        self.words.setFont(font(15))
        start = push_button(tr("Start lesson 1"), tr("A few minutes on what you see here"), lambda: lessons.open(1))
        start.setDefault(True)
        close = push_button(tr("Close"), tr("Do not show this again"), self._dismiss, name=tr("Close the welcome"))
        self.setLayout(layout := row(self.words, column(start, close, spacing=4), spacing=16, margin=12))
        layout.setStretch(0, 1)
        context.document.changed.connect(self._give_way)
        context.session.arrangement_changed.connect(self._give_way)
        context.session.scene_changed.connect(self._give_way)
        context.session.frame_changed.connect(self._follow_the_line)

    def _follow_the_line(self) -> None:
        frame = self._context.session.frame
        if not frame.scene.solvable:
            self.words.setText(tr("A line needs points of both classes. Click for one, and right-click for the other."))
        elif frame.status is Status.NOT_SEPARABLE:
            self.words.setText(tr("A hard margin allows no point on the wrong side. Move one, or choose Soft."))
        else:
            self.words.setText(tr(OF_THE_LINE))

    def offer(self) -> None:
        self.setVisible(not preferences().value(WELCOMED, False, type=bool))

    def _dismiss(self) -> None:
        preferences().setValue(WELCOMED, True)
        self.hide()

    def _give_way(self) -> None:
        document, arrangement = self._context.document, self._context.session.arrangement
        if self.isHidden():
            return
        scene = self._context.session.scene
        is_as_told = scene.is_plane and scene.task.has_labels and len(scene.classes) == 2
        if document.in_lesson:
            self._dismiss()
        elif (
            document.path
            or len(document.slides) > 1
            or arrangement.presenting
            or arrangement.inspector
            or not is_as_told
        ):
            self.hide()
