"""The commands of the playground itself: editing, tools, the model, the run and the view."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from svmstudio.core.arrays import Indices
from svmstudio.core.kernels import FAMILIES
from svmstudio.playground import edits
from svmstudio.playground.playback import SPEEDS
from svmstudio.playground.samples import SAMPLES, Recipe
from svmstudio.playground.scene import Scene, Settings
from svmstudio.ui.appearance import CHOICES
from svmstudio.ui.canvas.layers import LAYERS
from svmstudio.ui.canvas.tools.brushes import Erase, Spray

if TYPE_CHECKING:
    from svmstudio.ui.window import Window


def add_edit_commands(window: "Window") -> None:
    add, session = window.commands.add, window.session

    def on_selection(edit: Callable[[Scene, Indices], Scene]) -> None:
        session.edit(edit(session.scene, session.selection))

    def has_selection() -> bool:
        return len(session.selected_ids) > 0

    def has_points() -> bool:
        return len(session.scene.y) > 0

    def select_next(step: int) -> None:
        current = session.selection[0] if has_selection() else min(-step, 0)
        session.select([(current + step) % len(session.scene.y)])
        window.canvas.setFocus()

    def add_in_middle() -> None:
        middle = np.reshape(session.runner.view.bounds, (1, 2, 2)).mean(axis=2)
        session.edit(edits.add(session.scene, middle, window.canvas.sign))
        session.select([-1])
        window.canvas.setFocus()

    add("undo", "Edit", "Undo", session.undo, "Ctrl+Z", icon="undo", enabled=lambda: session.history.can_undo)
    add(
        "redo",
        "Edit",
        "Redo",
        partial(session.undo, 1),
        "Ctrl+Shift+Z Ctrl+Y",
        icon="redo",
        enabled=lambda: session.history.can_redo,
    )
    window.commands.menu("Edit").addSeparator()
    add("add_point", "Edit", "Add a point in the middle", add_in_middle, "A")
    add("delete", "Edit", "Delete", partial(on_selection, edits.remove), "Del Backspace", enabled=has_selection)
    add("flip", "Edit", "Flip class", partial(on_selection, edits.flip), "F", enabled=has_selection)
    add(
        "clear",
        "Edit",
        "Clear",
        lambda: session.edit(edits.clear(session.scene)),
        "Ctrl+Backspace",
        "Remove every point",
        "trash-can-outline",
        enabled=has_points,
    )
    window.commands.menu("Edit").addSeparator()
    add("select_all", "Edit", "Select all", lambda: session.select(np.arange(len(session.scene.y))), "Ctrl+A")
    add("select_next", "Edit", "Select the next point", partial(select_next, 1), "N", enabled=has_points)
    add("select_previous", "Edit", "Select the previous point", partial(select_next, -1), "Shift+N", enabled=has_points)
    add("deselect", "Edit", "Deselect", lambda: session.select([]), "Esc", enabled=has_selection)


def add_tools(window: "Window") -> None:
    canvas, commands = window.canvas, window.commands
    for sign, name, shape in ((1.0, "positive", "circle"), (-1.0, "negative", "square")):
        tip = "Click to add a point of this class, right-click for the other; drag a point to move it"
        window.add_tool(name, name, canvas.point_tool, "1" if sign > 0 else "2", tip, shape, sign)
        commands.set_icon(name, shape, name)
    window.add_tool(
        "spray", "Spray", Spray(canvas), "S", "Drag to spray points; the right button sprays the other class", "spray"
    )
    window.add_tool("erase", "Erase", Erase(canvas), "E", "Drag to erase points", "eraser")
    commands.add("missing_class", None, "", lambda: canvas.use(canvas.point_tool, -window.session.scene.y[0]))

    def name_classes() -> None:
        for name, sign in (("positive", 1), ("negative", -1)):
            text = window.session.scene.class_title(sign)
            text = text if len(text) <= 18 else f"{text[:9]}…{text[-7:]}"
            commands[name].setText(text.replace("&", "&&"))
            commands[name].setIconText(text.replace("&", "&&"))

    window.session.scene_changed.connect(name_classes)
    name_classes()


def add_model_commands(window: "Window") -> None:
    add, session = window.commands.add, window.session

    def settings() -> Settings:
        return session.scene.settings

    def has(name: str, value: object) -> bool:
        return getattr(settings(), name) == value

    def load_sample(name: str) -> None:
        session.load(edits.sample_scene(Recipe(name, SAMPLES[name].size), settings()))

    def draw_again() -> None:
        if recipe := session.scene.recipe:
            session.edit(edits.redraw(session.scene, replace(recipe, seed=recipe.seed + 1)))

    def is_random() -> bool:
        return session.scene.recipe is not None and SAMPLES[session.scene.recipe.name].random

    def set_finite_C(C: float) -> None:
        session.configure(mode="kernel" if has("mode", "kernel") else "soft", C=C if math.isfinite(C) else 1.0)

    for name, sample in SAMPLES.items():
        add(f"sample_{name}", "Model/Sample", sample.title, partial(load_sample, name))
    add(
        "draw_again",
        "Model",
        "Draw again",
        draw_again,
        "D",
        "Draw this sample again",
        "dice-5-outline",
        enabled=is_random,
    )
    window.commands.menu("Model").addSeparator()
    modes = {
        "hard": "A line that no point may violate",
        "soft": "A line that points may violate, at the price C",
        "kernel": "A curved boundary",
    }
    for number, (mode, tip) in enumerate(modes.items(), 1):
        add(
            mode,
            "Model",
            mode.title(),
            partial(session.configure, mode=mode),
            f"Ctrl+{number}",
            tip,
            checked=partial(has, "mode", mode),
        )
    for name, family in FAMILIES.items():
        choose = partial(session.configure, mode="kernel", kernel=name)
        add(f"kernel_{name}", "Model/Choose a kernel", family.title, choose, checked=partial(has, "kernel", name))
    add(
        "default_gamma",
        "Model",
        "Reset γ to suit the points",
        lambda: session.configure(gamma=session.scene.default_gamma),
        enabled=lambda: "gamma" in settings().active_kernel.family.parameters,
    )
    add("allow_slack", None, "", lambda: set_finite_C(settings().C))
    add("lower_C", None, "", lambda: set_finite_C(max(settings().active_C / 100, 1e-12)))
    window.commands.menu("Model").addSeparator()
    add(
        "standardise",
        "Model",
        "Standardise",
        lambda: session.edit(edits.standardise(session.scene, not session.scene.scaling)),
        "Ctrl+T",
        "Give each column mean 0 and spread 1",
        checked=lambda: session.scene.scaling is not None,
    )


def add_run_commands(window: "Window") -> None:
    add, session, runner = window.commands.add, window.session, window.session.runner

    def set_speed(name: str) -> None:
        runner.playback.speed = name
        runner.present()

    def is_speed(name: str) -> bool:
        return runner.playback.speed == name

    for name, text, run, keys, icon in (
        ("restart", "Restart from α = 0", runner.restart, "R", "restart"),
        ("back", "Step back", partial(runner.step, -1), ",", "step-backward"),
        ("play", "Play or pause", runner.toggle, "Space", "play"),
        ("step", "Step", partial(runner.step, 1), ".", "step-forward"),
        ("finish", "Finish", runner.finish, "End", "skip-forward"),
    ):
        add(name, "Run", text, run, keys, icon=icon, enabled=lambda: runner.run is not None)
    add(
        "cancel",
        "Run",
        "Cancel solving",
        runner.cancel,
        "Ctrl+.",
        enabled=lambda: bool(runner.run and not runner.run.outcome),
    )
    window.commands.menu("Run").addSeparator()
    for name in SPEEDS:
        add(f"speed_{name}", "Run/Speed", name, partial(set_speed, name), checked=partial(is_speed, name))
    add(
        "pairs_only",
        "Run",
        "Pair updates only",
        lambda: session.configure(pairs_only=not session.scene.settings.pairs_only),
        tip="Never take a joint step, however long pair updates zigzag",
        checked=lambda: session.scene.settings.pairs_only,
    )


def add_view_commands(window: "Window") -> None:
    add, session, appearance = window.commands.add, window.session, window.appearance

    def shows(name: str) -> bool:
        return name in session.look.layers

    def toggle(name: str) -> None:
        session.show_layer(name, not shows(name))

    def is_theme(choice: str) -> bool:
        return appearance.choice == choice

    add(
        "hide",
        "View",
        "Hide the solution",
        lambda: session.set_look(hidden=not session.look.hidden),
        "H",
        "Hide the solution, so that a room can guess first",
        "eye-off-outline",
        lambda: session.look.hidden,
    )
    for layer in LAYERS:
        if layer.title:
            add(
                f"layer_{layer.name}",
                "View",
                layer.title,
                partial(toggle, layer.name),
                tip=layer.tip,
                checked=partial(shows, layer.name),
            )
    window.commands.menu("View").addSeparator()
    add("fit", "View", "Fit the view", session.show_bounds, "Home", icon="fit-to-screen-outline")
    add("zoom_in", "View", "Zoom in", partial(window.canvas.zoom_by, 1.25), "+ =")
    add("zoom_out", "View", "Zoom out", partial(window.canvas.zoom_by, 0.8), "-")
    window.commands.menu("View").addSeparator()
    for choice in CHOICES:
        add(
            f"theme_{choice}",
            "View/Theme",
            choice,
            partial(appearance.choose, choice),
            checked=partial(is_theme, choice),
        )
    add(
        "inspector",
        "View",
        "Inspector",
        lambda: window.inspector_card.setVisible(window.inspector_card.isHidden()),
        "I",
        "Show or collapse the inspector",
        "dock-right",
        lambda: not window.inspector_card.isHidden(),
    )
