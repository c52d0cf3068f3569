"""The Compare commands edit the list of other models. Its popup shows the list, and most of them."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from svmstudio.core.models.rivals import HARD, LEAST_SQUARES, PERCEPTRON, is_rival_for
from svmstudio.language import marked, tr
from svmstudio.playground.scenes import comparing
from svmstudio.playground.scenes.resampling import USUAL_RESAMPLES
from svmstudio.playground.scenes.scene import MAX_PANELS, ComparedModel, Comparison, Scene
from svmstudio.playground.scenes.settings import RIVALS
from svmstudio.ui.menus.compare_popup import ComparePopup
from svmstudio.ui.state.commands import Commands
from svmstudio.ui.state.context import Context
from svmstudio.ui.state.session import Session

TIPS = frozendict(
    {
        HARD: marked("The same kernel, with no slack allowed"),
        "logistic": marked("The same problem with the loss ln(1 + e⁻ᵐ), where m = y·f"),
        "squared_hinge": marked("The same problem with the loss max(0, 1 − m)², where m = y·f"),
        LEAST_SQUARES: marked("Squared errors: the loss (1 − y·f)², or in regression (t − f)² alone"),
        PERCEPTRON: marked("The first line with no mistake that the perceptron finds"),
    }
)


def add_compare_commands(context: Context, host: QWidget, place: Callable[[], QPoint]) -> None:
    """`place` says where on the screen the popup opens."""
    session, commands = context.session, context.commands
    popup = cache(lambda: ComparePopup(context, host))

    def arrange(**changes: object) -> None:
        session.edit(comparing.arranged(session.scene, **changes))

    commands.separate("model")
    commands.add(
        "model",
        "compare",
        tr("Compare"),
        lambda: popup().open_at(place()),
        keys="V",
        tip=tr("Set other models beside this one"),
        icon="compare-horizontal",
        checked=lambda: session.scene.comparison != Comparison(),
    )
    _add_models(session, commands)
    commands.add(
        "model",
        "side_by_side",
        tr("Side by side"),
        lambda: arrange(side_by_side=not session.scene.comparison.side_by_side),
        keys="Shift+V",
        tip=tr("Give each compared model a panel of its own"),
        checked=lambda: session.scene.comparison.side_by_side,
        enabled=lambda: bool(session.scene.comparison.others),
    )
    commands.add(
        "model",
        "resample",
        tr("Resample"),
        lambda: arrange(resamples=0 if session.scene.comparison.resamples else USUAL_RESAMPLES),
        keys="Shift+D",
        tip=tr("Draw the boundaries of {count} other samples, to show the variance", count=USUAL_RESAMPLES),
        checked=lambda: session.scene.comparison.resamples > 0,
    )
    _add_figures(session, commands)


def _add_models(session: Session, commands: Commands) -> None:
    def add(name: str, text: str, tip: str, make: Callable[[], ComparedModel | None], keys: str = "") -> None:
        """The command adds the model that `make` gives, or removes it if it is in the list."""

        def is_listed() -> bool:
            return make() in session.scene.comparison.models

        def can_toggle() -> bool:
            return make() is not None and (is_listed() or len(session.scene.comparison.models) < MAX_PANELS)

        def toggle() -> None:
            scene, models = session.scene, session.scene.comparison.models
            if model := make():
                session.edit(comparing.put(scene, models.index(model)) if is_listed() else comparing.add(scene, model))

        menu = "model" if keys else None
        commands.add(menu, name, text, toggle, tip=tip, checked=is_listed, enabled=can_toggle, keys=keys)

    def frozen_now() -> ComparedModel | None:
        scene, frame = session.scene, session.frame
        model = comparing.as_it_is(scene)
        for each in scene.comparison.others:
            then = each.frozen and each.frozen.scene
            if then and each.kept == model.kept and replace(then, settings=scene.settings).poses_same_problem(scene):
                return each
        if frame.optimum is None or not frame.scene.poses_same_problem(session.subproblem):
            return None
        return comparing.frozen(model, scene, frame.optimum.by_multiplier.alpha if frame.vote is None else None)

    def rival(name: str) -> ComparedModel | None:
        return comparing.rival(name) if is_rival_for(name, session.scene.task) else None

    add("freeze", tr("Freeze this boundary"), tr("Keep this boundary, and see what changes"), frozen_now, keys="P")
    tip = tr("Keep solving with the settings of this moment; then change C or the kernel")
    add("compare_settings", tr("These settings"), tip, lambda: comparing.as_it_is(session.scene))
    for name, title in RIVALS.items():
        add(f"compare_{name}", tr(title), tr(TIPS[name]), partial(rival, name))


def _add_figures(session: Session, commands: Commands) -> None:
    def add(name: str, text: str, make: Callable[[Scene], Scene], applies: Callable[[], bool] = lambda: True) -> None:
        tip = tr("Side by side: {models}", models=text)
        commands.add(None, f"vary_{name}", text, lambda: session.edit(make(session.scene)), tip=tip, enabled=applies)

    def over(*names: str) -> Callable[[Scene], Scene]:
        return lambda scene: comparing.around(scene, *(scene.task.parameter if each == "C" else each for each in names))

    titles = {"C": "C", "gamma": "γ", "degree": tr("Degree"), "kernel": tr("Kernel")}
    for name, title in titles.items():
        add(name, title, over(name))
    for name, title in list(titles.items())[1:]:
        add(f"C_{name}", f"C × {title}", over("C", name))
    add("loss", tr("Hard, soft, logistic"), comparing.hard_soft_logistic, lambda: session.scene.task.has_score)
    add("epsilon", "ε", over("epsilon"))
    add("units", tr("With and without Standardise"), comparing.with_and_without_standardising)
