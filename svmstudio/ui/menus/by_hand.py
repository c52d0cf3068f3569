"""These commands choose a pair, set the rule that chooses pairs, and write them out. The Step tab offers them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication

from svmstudio.core.solver.rules import MAX_SEED, RULES
from svmstudio.formats.exports.worked_solution import Latex, Markdown, worked_solution
from svmstudio.language import tr
from svmstudio.playground.solving.jobs import AT_ONCE
from svmstudio.playground.text.by_hand import why_stuck
from svmstudio.playground.text.step import shown_position
from svmstudio.ui.state.context import Context


def add_pair_commands(context: Context, tell: Callable[[str], None]) -> None:
    """`tell` shows a passing remark by the timeline."""
    for add_group in (_add_by_hand, _add_rules, _add_worked_solutions):
        add_group(context, tell)


def _add_by_hand(context: Context, tell: Callable[[str], None]) -> None:
    session, conductor = context.session, context.session.conductor

    def begin() -> None:
        session.select([])
        session.show_inspector(True)
        session.set_look(tab="step", hidden=False)
        conductor.resume(session.subproblem, None, 0)

    def update() -> None:
        model, chosen = session.open_model, session.chosen
        if model is None:
            tell(tr("Pause the run short of its optimum first, or press By hand to start from α = 0."))
        elif reason := why_stuck(model, *chosen):
            tell(reason)
        else:
            conductor.update_pair(*chosen)
            session.select([])

    add = partial(context.commands.add, None, topic="run")
    tip = tr("Go back to α = 0, and choose each pair yourself")
    add("by_hand", tr("By hand"), begin, keys="Shift+R", tip=tip, enabled=lambda: session.frame.model is not None)
    tip = tr("Update the two selected points; the run branches here")
    add("update_pair", tr("Update the pair"), update, keys="J", tip=tip, enabled=lambda: len(session.chosen) == 2)


def _add_rules(context: Context, tell: Callable[[str], None]) -> None:
    session, commands = context.session, context.commands

    def choose(rule: str) -> None:
        try:
            session.configure(rule=rule)
        except ValueError as error:
            tell(str(error))

    for name, title in RULES.items():
        commands.add(None, f"rule_{name}", tr(title), partial(choose, name))
    commands.add(
        None,
        "next_seed",
        tr("Other random numbers"),
        lambda: session.configure(seed=(session.scene.settings.seed + 1) % MAX_SEED),
        icon="dice-5-outline",
        enabled=lambda: session.scene.settings.rule in ("platt", "random"),
    )


def _add_worked_solutions(context: Context, tell: Callable[[str], None]) -> None:
    session, worker = context.session, context.workers.new()

    def copied(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        tell(tr("Copied."))

    def copy(whole: bool, style: Markdown) -> None:
        frame = session.frame
        assert frame.run is not None
        positions = range(1, frame.total + 1) if whole else range(shown := shown_position(frame), shown + 1)
        worker.submit(worked_solution(frame.scene, frame.run, positions, style), copied, at_once=AT_ONCE)

    def has_updates(whole: bool) -> bool:
        frame = session.frame
        return frame.model is not None and (frame.total if whole else frame.position) > 0

    for name, text, whole, style in (
        ("step_markdown", tr("This step, as Markdown"), False, Markdown()),
        ("step_latex", tr("This step, as LaTeX"), False, Latex()),
        ("run_markdown", tr("The whole run, as Markdown"), True, Markdown()),
        ("run_latex", tr("The whole run, as LaTeX"), True, Latex()),
    ):
        run, enabled = partial(copy, whole, style), partial(has_updates, whole)
        context.commands.add(None, f"copy_{name}", text, run, enabled=enabled)
