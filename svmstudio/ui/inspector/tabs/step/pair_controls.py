"""The Step tab's controls set the rule that chooses the pair, or let the user choose it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from svmstudio.core.solver.rules import RULES
from svmstudio.language import tr
from svmstudio.playground.solving.exact import exact_model
from svmstudio.playground.solving.jobs import LatestAnswer
from svmstudio.playground.solving.run import SceneRun, solve_from_zero
from svmstudio.playground.text.by_hand import advice, tally
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.widgets import Paragraph
from svmstudio.ui.state.commands import Commands
from svmstudio.ui.state.context import Context


def _more_button(commands: Commands) -> QToolButton:
    more = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    more.setText(tr("More"))
    widgets.describe(more, tr("More about the steps"), tr("The solver's rarer settings, and copies of the working"))
    more.setMenu(menu := QMenu(more))
    menu.addActions([commands["pairs_only"], commands["next_seed"]])
    copies = [commands[f"copy_{what}_{style}"] for what in ("step", "run") for style in ("markdown", "latex")]
    menu.addMenu(tr("Copy as a worked solution")).addActions(copies)
    return more


class PairControls(QWidget):
    def __init__(self, context: Context, changed: Callable[[], object]) -> None:
        super().__init__()
        self._session, commands = context.session, context.commands
        self._alone = LatestAnswer[SceneRun | None](context.workers.new(), lambda _: changed())
        titles = {name: tr(title) for name, title in RULES.items()}
        tip = tr("How the solver chooses its pair")
        self.rule = widgets.combo(tr("Pair rule"), tip, titles, lambda name: self._choose(commands[f"rule_{name}"]))
        self.advice = Paragraph(2)
        self.tally = widgets.label(style="note", wrap=True)
        self.update_pair = widgets.button(commands["update_pair"])
        choosing = widgets.row(self.advice, self.update_pair)
        choosing.setStretchFactor(self.advice, 1)
        self._choosing = widgets.holder(choosing)
        self.more = _more_button(commands)
        top = widgets.row(self.rule, widgets.button(commands["by_hand"]), self.more, spacing=4)
        top.setStretchFactor(self.rule, 1)
        self._top = widgets.holder(top)
        self.setLayout(widgets.column(self._top, self._choosing, self.tally, spacing=3))

    def _choose(self, command: QAction) -> None:
        command.trigger()
        self.refresh()

    def refresh(self) -> None:
        session, run, model = self._session, self._session.frame.run, self._session.open_model
        self.rule.setCurrentIndex(self.rule.findData(session.scene.settings.rule))
        self._top.setVisible(not session.arrangement.presenting)
        self._choosing.setVisible(model is not None)
        if model is not None:
            exact = exact_model(session.frame) if len(session.chosen) == 2 else None
            self.advice.setText(advice(session.subproblem, model, session.chosen, exact))
        is_theirs = run is not None and run.hand_moves > 0 and run.optimum is not None
        self.tally.setVisible(is_theirs)
        if run is not None and is_theirs:
            self._alone.ask(run.scene, partial(solve_from_zero, run.scene))
            self.tally.setText(
                tally(run, session.frame.position, len(self._alone.answer.trace) if self._alone.answer else None)
            )
        else:
            self._alone.forget()
