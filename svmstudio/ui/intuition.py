"""Installs the aids to intuition: Pin, What if, test points, and the C path, Kernel and Lift tabs."""

from typing import TYPE_CHECKING

from svmstudio.core.model import Model
from svmstudio.playground import comparisons
from svmstudio.ui.commentary import Commentary
from svmstudio.ui.inspector import Panel
from svmstudio.ui.widgets import button, check_box

if TYPE_CHECKING:
    from svmstudio.ui.window import Window


def install(window: "Window") -> None:
    window.commands.menu("Model").addSeparator()
    _add_pin(window)
    _add_what_if(window)
    _add_test_points(window)
    window.inspector.add_panel("C path", "What each value of C buys", _c_path_panel)
    window.inspector.add_panel("Kernel", "The kernel, its Gram matrix and Mercer's test", _kernel_panel)
    window.inspector.add_panel("Lift", "The points in three dimensions, where the boundary is flat", _lift_panel)


def _add_pin(window: "Window") -> None:
    session = window.session

    def pinned() -> bool:
        return session.scene.pinned is not None

    def optimum() -> Model | None:
        solution = session.frame.run.solution if session.frame.run else None
        return solution if solution and solution.converged and not session.look.hidden else None

    def toggle() -> None:
        if pinned():
            session.edit(comparisons.unpin(session.scene))
        elif (model := optimum()) and session.frame.scene.poses_same_problem(session.scene):
            session.edit(comparisons.pin(session.scene, model))

    tip = "Keep this boundary as a ghost, and see what changes"
    action = window.commands.add(
        "pin", "Model", "Pin", toggle, "P", tip, "pin-outline", pinned, lambda: pinned() or optimum() is not None
    )
    window.corner_buttons.addWidget(button(action))


def _add_what_if(window: "Window") -> None:
    commentary = Commentary(window)
    tip = "Show the boundary without the selected points, with nothing edited"
    action = window.commands.add(
        "what_if", "Model", "What if", commentary.toggle_what_if, "W", tip, checked=lambda: commentary.asking
    )
    window.sidebar.add_switch(check_box(action))


def _add_test_points(window: "Window") -> None:
    session = window.session

    def testing() -> bool:
        return len(session.scene.test_y) > 0

    def toggle() -> None:
        session.edit((comparisons.without_test_points if testing() else comparisons.with_test_points)(session.scene))

    action = window.commands.add(
        "test_points",
        "Model",
        "Test points",
        toggle,
        "T",
        "Score the boundary on points that it is not trained on: fresh draws of a sample, or a quarter of other data",
        checked=testing,
        enabled=lambda: testing() or comparisons.can_test(session.scene),
    )
    window.sidebar.add_switch(check_box(action))


def _c_path_panel(window: "Window") -> Panel:
    from svmstudio.ui.panels.c_path.panel import CPathPanel

    return CPathPanel(window)


def _kernel_panel(window: "Window") -> Panel:
    from svmstudio.ui.panels.kernel.panel import KernelPanel

    return KernelPanel(window)


def _lift_panel(window: "Window") -> Panel:
    from svmstudio.ui.panels.lift.panel import LiftPanel

    return LiftPanel(window)
