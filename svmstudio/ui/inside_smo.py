"""Seeing inside the solver: the Step, Points and Objective tabs, their commands, Probe, and Try a line."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QToolTip

from svmstudio.playground import edits
from svmstudio.playground.run import Run
from svmstudio.ui.canvas.tools.line import TryLine
from svmstudio.ui.canvas.tools.probe import Probe
from svmstudio.ui.inspector import Panel

if TYPE_CHECKING:
    from svmstudio.ui.window import Window


def install(window: "Window") -> None:
    _add_jumps(window)
    _add_keep_support(window)
    tip = "Point anywhere to classify a new point, term by term; the arrow keys move it too"
    window.add_tool("probe", "Probe", Probe(window.canvas), "B", tip, "crosshairs-gps")
    tip = "Draw a line of your own and compare it with the optimum; the arrow keys turn and slide it"
    window.add_tool("try_line", "Try a line", TryLine(window.canvas), "L", tip, "vector-line")
    window.inspector.add_panel("Step", "One update of the solver, step by step", _step)
    window.inspector.add_panel("Points", "Every point's numbers and its KKT condition", _points)
    window.inspector.add_panel("Objective", "The primal and the dual over the run", _objective)


def _step(window: "Window") -> Panel:
    from svmstudio.ui.panels.step.panel import StepPanel

    return StepPanel(window)


def _points(window: "Window") -> Panel:
    from svmstudio.ui.panels.points.panel import PointsPanel

    return PointsPanel(window)


def _objective(window: "Window") -> Panel:
    from svmstudio.ui.panels.objective import ObjectivePanel

    return ObjectivePanel(window)


def _add_jumps(window: "Window") -> None:
    session, runner = window.session, window.session.runner

    def jump(find: Callable[[Run, int], int | None], none: str) -> None:
        """Go to the next such update, starting again from the top after the last."""
        if run := runner.run:
            if position := find(run, runner.playback.position) or find(run, 0):
                runner.seek(position)
            else:
                QToolTip.showText(window.timeline.mapToGlobal(window.timeline.scrubber.pos()), none, window.timeline)

    def clipped(run: Run, position: int) -> int | None:
        return run.trace.next_clipped(run.problem.C, position)

    def touching(run: Run, position: int) -> int | None:
        rows = run.scene.rows(session.selected_ids)
        return run.trace.next_touching(int(rows[0]), position) if len(rows) else None

    def has_updates() -> bool:
        return session.frame.total > 0 and session.frame.model is not None and not session.look.hidden

    window.commands.menu("Run").addSeparator()
    window.commands.add(
        "next_clipped",
        "Run",
        "Next clipped step",
        lambda: jump(clipped, "No update of this run meets the edge of the box."),
        "C",
        "Jump to the next update that ends on the edge of the box",
        enabled=has_updates,
    )
    window.commands.add(
        "next_touching",
        "Run",
        "Next update of this point",
        lambda: jump(touching, "No update of this run moves this point's multiplier."),
        "U",
        "With one point selected, jump to the next update that moves its multiplier",
        enabled=lambda: has_updates() and len(session.selected_ids) == 1,
    )


def _add_keep_support(window: "Window") -> None:
    session = window.session

    def possible() -> bool:
        frame = session.frame
        if frame.model is None or frame.scene is not session.scene or session.look.hidden:
            return False
        return frame.model.converged and 0 < len(frame.model.support) < len(frame.scene.y)

    def keep() -> None:
        if (model := session.frame.model) and possible():
            session.edit(edits.remove(session.scene, np.flatnonzero(model.alpha == 0)))

    tip = "At the optimum, remove every point with α = 0; w stays as it is"
    window.commands.menu("Edit").addSeparator()
    window.commands.add("keep_support", "Edit", "Keep only the support vectors", keep, "K", tip, enabled=possible)
