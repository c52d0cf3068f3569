"""Edit a scene's list of compared models, and give each the scene that it is solved on."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from itertools import product
from typing import Any

from svmstudio.core.arrays import Floats
from svmstudio.core.kernels.families import FAMILIES, MAX_PARAMETER
from svmstudio.core.limits import MAX_COORDINATE
from svmstudio.core.models.rivals import HARD, LEAST_SQUARES
from svmstudio.core.models.specification import MAX_C, MIN_C
from svmstudio.language import tr
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import MAIN, MAX_PANELS, ComparedModel, Comparison, Frozen, Scene
from svmstudio.playground.scenes.settings import RIVALS, Settings

# The settings that a model can keep. The rest choose only the solver's way to the answer.
KEEPABLE = tuple(each.name for each in fields(Settings) if each.name not in ("pairs_only", "rule", "seed"))
LONGEST_ROW = 3  # of panels; more are laid out to suit the room

type Axes = Mapping[str, Sequence[Any]]  # the values of one setting for a row, or of two for a grid


def scene_of(model: ComparedModel, main: Scene) -> Scene:
    """Return the points and settings of a model. It raises a ValueError where they do not go together."""
    scene = replace(main, comparison=Comparison()) if model.frozen is None else model.frozen.scene
    if scene.classes == main.classes and scene.focus != main.focus:
        scene = replace(scene, focus=main.focus)
    return _as_kept(scene, model)


def _as_kept(scene: Scene, model: ComparedModel) -> Scene:
    if model.standardised is not None and model.standardised != (scene.scaling is not None):
        other = edits.standardise(scene, model.standardised)
        gamma = min(other.settings.gamma * scene.settings.gamma / scene.default_gamma, MAX_PARAMETER)
        other = edits.configure(other, gamma=gamma)
        scene = replace(other, comparison=scene.comparison.carried(scene.settings, other.settings))
    scene = edits.specify(scene, model.kept) if model.kept else scene
    return edits.with_finite_C(scene, scene.settings.C) if model.learner else scene


def rival(name: str) -> ComparedModel:
    """Return the model that scripts and the command line know by this name."""
    if name not in RIVALS:
        raise ValueError(tr("unknown rival {name!r}: choose from {names}", name=name, names=", ".join(RIVALS)))
    return ComparedModel(frozendict(C=math.inf)) if name == HARD else ComparedModel(learner=name)


def last_rival(scene: Scene) -> ComparedModel | None:
    """Return the last of the models that follow the edits."""
    return next((each for each in reversed(scene.comparison.others) if not each.frozen), None)


def rival_id(model: ComparedModel | None) -> str:
    if model is None:
        return "none"
    return model.learner or (HARD if model == rival(HARD) else "settings")


def as_it_is(scene: Scene) -> ComparedModel:
    """Return a model that keeps every setting of this moment."""
    return ComparedModel(frozendict({name: getattr(scene.settings, name) for name in KEEPABLE}, task=scene.task))


def frozen(model: ComparedModel, scene: Scene, alpha: Floats | None = None) -> ComparedModel:
    settings = scene.settings.fastest()
    return replace(model, frozen=Frozen(replace(scene, settings=settings, comparison=Comparison()), alpha))


def following(model: ComparedModel, scene: Scene) -> ComparedModel:
    """Let a frozen model follow the edits. It stays in its own units, to which its γ belongs."""
    assert model.frozen is not None
    was_standardised = model.frozen.scene.scaling is not None
    if model.standardised is None and was_standardised != (scene.scaling is not None):
        model = replace(model, standardised=was_standardised)
    model = replace(model, frozen=None)
    return as_it_is(scene) if model == MAIN else model


def arranged(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, comparison=replace(scene.comparison, **changes))


def with_models(scene: Scene, models: Sequence[ComparedModel]) -> Scene:
    """A list of another length is no longer the row or grid that it was."""
    now = scene.comparison
    columns = now.columns if len(models) == len(now.models) else 0
    return arranged(scene, models=tuple(models), columns=columns, side_by_side=now.side_by_side and len(models) > 1)


def add(scene: Scene, model: ComparedModel) -> Scene:
    return with_models(scene, [*(each for each in scene.comparison.models if each != model), model])


def put(scene: Scene, place: int, *models: ComparedModel) -> Scene:
    """Put these models, or none, in the place of one."""
    now = scene.comparison.models
    return with_models(scene, [*now[:place], *models, *now[place + 1 :]])


def make_main(scene: Scene, place: int) -> Scene:
    """Exchange the roles of an SVM of the list and the main model. Each stays in its panel."""
    models, settings = scene.comparison.models, scene.settings
    model, now = models[place], as_it_is(scene).kept
    if "mode" not in model.kept:
        now |= {"C": settings.active_C, "kernel": settings.active_kernel.name}
    former = ComparedModel(
        frozendict({name: now[name] for name in model.kept}),
        standardised=None if model.standardised is None else scene.scaling is not None,
    )
    base = scene
    if model.frozen:
        former = frozen(former, scene)
        base = replace(model.frozen.scene, next_id=scene.next_id, comparison=scene.comparison)
    models = tuple(MAIN if at == place else former if each == MAIN else each for at, each in enumerate(models))
    return _as_kept(arranged(base, models=models), model)


def side_by_side(scene: Scene, models: Sequence[ComparedModel], columns: int = 0) -> Scene:
    """Replace the list. The model that the scene has now becomes the main one, or else the first."""
    comparison = Comparison(tuple(models), len(models) > 1, columns, scene.comparison.resamples)
    scenes = [scene_of(each, scene) for each in models]
    is_current = [
        not model.learner and (own.specification, own.scaling) == (scene.specification, scene.scaling)
        for model, own in zip(models, scenes, strict=True)
    ]
    place = is_current.index(True) if any(is_current) else 0
    return put(replace(scenes[place], comparison=comparison), place, MAIN)


def vary(scene: Scene, axes: Axes) -> Scene:
    """Set models side by side, with the first setting along each row and the second from row to row."""
    across, count = len(next(iter(axes.values()))), math.prod(map(len, axes.values()))
    if count > MAX_PANELS:
        raise ValueError(tr("a comparison has a limit of {limit} models", limit=MAX_PANELS))
    cells = product(*reversed(list(axes.values())))
    models = [ComparedModel(frozendict(zip(axes, reversed(cell), strict=True))) for cell in cells]
    return side_by_side(scene, models, across if len(axes) > 1 or across <= LONGEST_ROW else 0)


def around(scene: Scene, *names: str) -> Scene:
    """Vary one setting or two over their usual values, with a kernel that has them."""
    for name, kernel in (("gamma", Settings.kernel), ("degree", "poly")):
        if name in names and name not in scene.settings.active_kernel.family.parameters:
            scene = edits.specify(scene, {"kernel": kernel})
    if "C" in names and math.isinf(scene.settings.active_C):
        scene = edits.with_finite_C(scene, scene.settings.C)
    rounded = {name: float(f"{getattr(scene.settings, name):.2g}") for name in {"C", "gamma", "epsilon"} & {*names}}
    scene = edits.configure(scene, **rounded)
    return vary(scene, {name: _usual(scene, name, is_short=name != names[0]) for name in names})


def _usual(scene: Scene, name: str, is_short: bool) -> Sequence[Any]:
    """A straight boundary needs wider steps of C before it moves."""
    if name == "epsilon":
        now = min(scene.settings.epsilon, MAX_COORDINATE / 4) or edits.as_regression(scene).settings.epsilon
        return [float(f"{now * factor:.2g}") for factor in ((1, 4) if is_short else (0.25, 1, 4))]
    if name not in ("C", "gamma"):
        values = {"nu": (0.05, 0.2, 0.5), "degree": (2, 5, 9), "kernel": ("linear", "rbf", "poly", "laplacian")}[name]
        return values[:2] if is_short else values
    step = 100 if scene.settings.active_kernel.straight else 10
    now = min(max(getattr(scene.settings, name), MIN_C * step), (MAX_C if name == "C" else MAX_PARAMETER) / step)
    return [float(f"{now * step**power:.2g}") for power in ((0, 1) if is_short else (-1, 0, 1))]


def hard_soft_logistic(scene: Scene) -> Scene:
    """In regression, least squares is the third."""
    hard, soft = frozendict(mode="hard"), frozendict(mode="soft")
    models = (
        ComparedModel(hard),
        ComparedModel(soft),
        ComparedModel(soft, LEAST_SQUARES if scene.task.has_targets else "logistic"),
    )
    return side_by_side(scene if scene.settings.mode == "hard" else edits.specify(scene, soft), models, len(models))


def with_and_without_standardising(scene: Scene) -> Scene:
    return side_by_side(scene, [ComparedModel(standardised=each) for each in (False, True)], 2)


def carried_to(new: Scene, old: Scene) -> Scene:
    """Give other data the old scene's comparison, without the frozen models or the old classes' weights."""
    if new.task.has_targets != old.task.has_targets:
        return new
    new = replace(new, comparison=old.comparison.carried(old.settings, new.settings))
    models = (
        replace(each, kept=frozendict(item for item in each.kept.items() if item[0] != "class_weights"))
        for each in new.comparison.models
        if not each.frozen and (new.is_plane or not FAMILIES[each.kept.get("kernel", "linear")].needs_plane)
    )
    return with_models(new, list(dict.fromkeys(models)))
