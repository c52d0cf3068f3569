"""The Compare popup lists the other models, adds to them, and sets them side by side."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QSizePolicy, QToolButton, QWidget

from svmstudio.language import tr
from svmstudio.playground.scenes import comparing
from svmstudio.playground.scenes.scene import MAIN, ComparedModel, Scene
from svmstudio.playground.scenes.settings import RIVALS
from svmstudio.playground.text.compared import ink_of, model_name
from svmstudio.playground.text.tasks import WORDS
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.widgets import column, label, row
from svmstudio.ui.state.context import Context

ROWS, GRIDS = ("C", "epsilon", "gamma", "degree", "kernel"), ("C_gamma", "C_degree", "C_kernel")
WIDTH = 400  # pixels


class ComparePopup(QFrame):
    def __init__(self, context: Context, host: QWidget) -> None:
        super().__init__(host, Qt.WindowType.Popup)
        self.setObjectName("card")
        self.setAccessibleName(tr("Compare"))
        self._context, self._session = context, context.session
        self._list = column(spacing=2)
        self._listed: QWidget | None = None
        self._priced: dict[QToolButton, str] = {}

        def check(name: str) -> QWidget:
            return widgets.hidden_with(context.commands[name], widgets.check_box(context.commands[name]))

        additions = QGridLayout()
        additions.setVerticalSpacing(3)
        learners = dict.fromkeys(["hard", "least_squares", *RIVALS])  # those of regression first, to leave no gaps
        for place, name in enumerate(["freeze", "compare_settings", *(f"compare_{each}" for each in learners)]):
            additions.addWidget(check(name), *divmod(place, 2))
        figures = [row(*map(self._figure, names), spacing=4) for names in (ROWS, GRIDS, ("loss", "units"))]
        layout = column(
            column(label(tr("SIDE BY SIDE, OVER"), "heading"), *figures, spacing=4),
            column(label(tr("ADD A MODEL"), "heading"), additions, spacing=4),
            self._list,
            row(check("side_by_side"), check("resample"), None, self._clear_button(), spacing=14),
            spacing=12,
            margin=10,
        )
        layout.addStrut(WIDTH)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        QShortcut(QKeySequence("V"), self, self.close)
        self._session.scene_changed.connect(lambda: self._refresh() if self.isVisible() else None)

    def open_at(self, place: QPoint) -> None:
        self._refresh()
        self.adjustSize()
        host = self.parentWidget()
        assert host is not None
        right = host.mapToGlobal(host.rect().topRight()).x() - self.width() - 4
        self.move(min(place.x(), right), place.y() + 2)
        self.show()
        self.focusNextChild()

    def _figure(self, name: str) -> QToolButton:
        button = widgets.button(action := self._context.commands[f"vary_{name}"])
        button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        button.setAccessibleName(action.statusTip())
        button.clicked.connect(self.close)  # it would cover the panels
        if name.startswith("C"):
            self._priced[button] = action.text().removeprefix("C")
        return button

    def _clear_button(self) -> QWidget:
        def clear() -> None:
            self._session.edit(comparing.with_models(self._session.scene, [MAIN]))

        self._clear = widgets.push_button(tr("Remove all"), tr("Remove every compared model"), clear)
        return self._clear

    def _refresh(self) -> None:
        scene = self._session.scene
        for button, rest in self._priced.items():
            button.defaultAction().setText(WORDS[scene.task].parameter + rest)
        losses = tr("Hard, soft, least squares") if scene.task.has_targets else tr("Hard, soft, logistic")
        self._context.commands["vary_loss"].setText(losses)
        if self._listed is not None:
            self._listed.hide()
            self._listed.deleteLater()
        rows = [self._row(scene, place, model) for place, model in enumerate(scene.comparison.models) if model != MAIN]
        self._listed = widgets.holder(column(label(tr("COMPARED"), "heading"), *rows, spacing=2))
        self._list.addWidget(self._listed)
        self._listed.setVisible(bool(rows))
        self._clear.setEnabled(bool(rows))

    def _row(self, scene: Scene, place: int, model: ComparedModel) -> QLayout:
        name = model_name(model, scene)
        text = label(name, wrap=True)
        text.setStyleSheet(f"color: {getattr(self._context.appearance.theme, ink_of(model, scene))}")

        def button(icon: str, title: str, edit: Callable[[], Scene]) -> QToolButton:
            result = QToolButton()
            result.setIcon(self._context.appearance.icon(icon))
            widgets.describe(result, tr("{name}: {value}", name=title, value=name), title)
            result.clicked.connect(lambda: self._session.edit(edit()))
            return result

        if model.frozen:
            thawed = partial(comparing.put, scene, place, comparing.following(model, scene))
            freeze = button("snowflake-off", tr("Follow the edits"), thawed)
        else:
            freeze = button(
                "snowflake", tr("Freeze"), partial(comparing.put, scene, place, comparing.frozen(model, scene))
            )
        main = button("star-outline", tr("Make this the main model"), partial(comparing.make_main, scene, place))
        main.setEnabled(not model.learner)
        layout = row(text, freeze, main, button("close", tr("Remove"), partial(comparing.put, scene, place)), spacing=2)
        layout.setStretch(0, 1)
        return layout
