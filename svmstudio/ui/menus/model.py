"""Build the Model menu."""

import math
from dataclasses import replace
from functools import partial

from svmstudio.core.data.weights import EVEN
from svmstudio.core.kernels.families import FAMILIES
from svmstudio.formats.any_file import read_file
from svmstudio.formats.resources import SAMPLE_TABLES
from svmstudio.formats.scenes.open_table import table_scene
from svmstudio.formats.scenes.sample_tables import TABLES
from svmstudio.formats.tables.columns.choice import suggest
from svmstudio.formats.tables.table import Table
from svmstudio.language import marked, tr
from svmstudio.playground.scenes import edits, held_out
from svmstudio.playground.scenes.comparing import carried_to
from svmstudio.playground.scenes.samples import SAMPLES
from svmstudio.ui.state.commands import Commands
from svmstudio.ui.state.context import Context
from svmstudio.ui.state.session import Session

MODES = frozendict(
    hard=(marked("Hard"), marked("A margin that no point may violate")),
    soft=(marked("Soft"), marked("A margin that points may violate, at the penalty C")),
    kernel=(marked("Kernel"), marked("A curved boundary")),
)


def add_model_menu(context: Context) -> None:
    for add_group in (_add_samples, _add_modes, _add_standardise, _add_weights, _add_questions):
        context.commands.separate("model")
        add_group(context.session, context.commands)


def _add_samples(session: Session, commands: Commands) -> None:
    def draw_again() -> None:
        if recipe := session.scene.recipe:
            session.edit(edits.redraw(session.scene, replace(recipe, seed=recipe.seed + 1)))

    def load_table(name: str) -> None:
        table = read_file(SAMPLE_TABLES / f"{name}.csv")
        assert isinstance(table, Table)
        session.load(carried_to(table_scene(table, suggest(table), session.scene.settings), session.scene))

    for name, title in TABLES.items():
        commands.add(None, f"sample_{name}", tr(title), partial(load_table, name))
    for name, sample in SAMPLES.items():
        commands.add(None, f"sample_{name}", tr(sample.title), partial(session.load_sample, name))
    commands.add(
        "model",
        "draw_again",
        tr("Draw again"),
        draw_again,
        keys="D",
        tip=tr("Draw this sample again"),
        icon="dice-5-outline",
        enabled=lambda: session.scene.random_recipe is not None,
    )


def _add_modes(session: Session, commands: Commands) -> None:
    def is_mode(mode: str) -> bool:
        return session.scene.settings.mode == mode

    for key, (mode, (title, tip)) in enumerate(MODES.items(), 1):
        choose = partial(session.configure, mode=mode)
        commands.add("model", mode, tr(title), choose, keys=f"Ctrl+{key}", tip=tr(tip), checked=partial(is_mode, mode))
    commands.add_choice(
        None,
        "kernel",
        {name: tr(family.title) for name, family in FAMILIES.items()},
        choose=session.choose_kernel,
        current=lambda: session.scene.settings.kernel,
    )
    commands.add(
        "model",
        "default_gamma",
        tr("Reset γ to suit the points"),
        lambda: session.configure(gamma=session.scene.default_gamma),
        enabled=lambda: "gamma" in session.scene.settings.active_kernel.family.parameters,
    )


def _add_standardise(session: Session, commands: Commands) -> None:
    commands.add(
        "model",
        "standardise",
        tr("Standardise"),
        lambda: session.edit(edits.standardise(session.scene, not session.scene.scaling)),
        keys="Ctrl+T",
        tip=tr("Give each column mean 0 and spread 1"),
        checked=lambda: session.scene.scaling is not None,
    )


def _add_weights(session: Session, commands: Commands) -> None:
    def is_balanced() -> bool:
        return session.scene.is_balanced and not session.scene.classes_weigh_alike

    def toggle_balance() -> None:
        session.configure(class_weights=EVEN if is_balanced() else session.scene.balanced_weights)

    def can_balance() -> bool:
        return math.isfinite(session.scene.settings.active_C) and not session.scene.classes_weigh_alike

    commands.add(
        "model",
        "balance",
        tr("Balance"),
        toggle_balance,
        keys="Ctrl+B",
        icon="scale-balance",
        tip=tr("Weigh the classes so that each counts as much in all, however few points it has"),
        checked=is_balanced,
        enabled=can_balance,
    )


def _add_questions(session: Session, commands: Commands) -> None:
    def testing() -> bool:
        return len(session.scene.test_y) > 0

    def toggle_test_points() -> None:
        session.edit((held_out.without_test_points if testing() else held_out.with_test_points)(session.scene))

    commands.add(
        "model",
        "what_if",
        tr("What if"),
        lambda: session.set_look(what_if=not session.look.what_if),
        keys="W",
        tip=tr("Show the boundary without the selected points, or with one more under the pointer"),
        checked=lambda: session.look.what_if,
    )
    commands.add(
        "model",
        "test_points",
        tr("Test points"),
        toggle_test_points,
        keys="T",
        tip=tr(
            "Score the boundary on points that it is not trained on: fresh draws of a sample, "
            "or a quarter of other data"
        ),
        checked=testing,
        enabled=lambda: testing() or held_out.can_test(session.scene),
    )
    commands.add(
        "model",
        "other_test_points",
        tr("Draw the test points again"),
        lambda: session.edit(held_out.drawn_again(session.scene)),
        keys="Shift+T",
        icon="dice-multiple-outline",
        enabled=lambda: testing() and not session.scene.test_source,
    )
