"""Make one scene from another. Positions are in canvas units, and `rows` may be test points'."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.data.dataset import as_points
from svmstudio.core.data.labels import LABELS, classes_of
from svmstudio.core.data.scaling import Scaling
from svmstudio.core.data.weights import EVEN, MAX_WEIGHT, as_weights, check_both_weigh
from svmstudio.core.kernels.families import FAMILIES, convert_gamma, default_gamma, suits
from svmstudio.core.limits import MAX_TYPED_POINTS, check_point_count
from svmstudio.core.models.options import NU_IS_FOR_ONE_CLASS, read_options
from svmstudio.core.models.specification import MAX_C, MIN_C
from svmstudio.core.solver.rules import DEFAULT_RULE, MAX_RULE_POINTS
from svmstudio.core.tasks.regression import REGRESSION
from svmstudio.language import marked, tr
from svmstudio.playground.scenes.features import Features
from svmstudio.playground.scenes.samples import SAMPLES, Recipe
from svmstudio.playground.scenes.scene import Comparison, PointWeights, Scene
from svmstudio.playground.scenes.settings import Settings

HEAVIEST = 64  # six presses of a key
USUAL_TUBE = 0.25  # ε, as a share of the targets' standard deviation
REGRESSION_AXES = "x", "t"


def new_scene(X: Floats, y: Floats, settings: Settings, **details: Any) -> Scene:
    """Make a scene of new data, which also fixes the default γ and evens the classes' weights."""
    check_point_count(len(y))
    if settings.task.has_targets and math.isfinite(settings.C):  # it was in the old targets' units
        settings = replace(settings, C=Settings.C)
    settings = replace(
        _suited(settings, len(y)), gamma=default_gamma(X, settings.kernel), class_weights=EVEN, task=Settings.task
    )
    return Scene(X, y, np.arange(len(y)), settings, **details)


def _suited(settings: Settings, points: int) -> Settings:
    """New data that is too large for a rule or a typed kernel gets the default one."""
    if points > MAX_TYPED_POINTS and FAMILIES[settings.kernel].typed:
        settings = replace(settings, kernel=Settings.kernel)
    return settings if points <= MAX_RULE_POINTS else replace(settings, rule=DEFAULT_RULE)


def sample_scene(recipe: Recipe, settings: Settings) -> Scene:
    sample = SAMPLES[recipe.name]
    scene = new_scene(*recipe.draw(), settings, recipe=recipe, classes=sample.classes)
    return as_regression(scene) if sample.task.has_targets else scene


def as_regression(scene: Scene) -> Scene:
    """Take up as the target of across. C and ε are in its units, so they are set to suit it."""
    targets = scene.data.of_present(scene.X[:, 1])
    spread = float(f"{np.clip(targets.std(), 10 * MIN_C, MAX_C / 10):.1g}") if len(np.unique(targets)) > 1 else 1.0
    kernel = Settings.kernel if FAMILIES[scene.settings.kernel].needs_plane else scene.settings.kernel
    sizes = {
        "C": 10.0 ** REGRESSION.training(replace(scene.data, scaling=None)).decade,
        "epsilon": float(f"{spread * USUAL_TUBE:.1g}"),
    }
    scene = configure(scene, task=REGRESSION, kernel=kernel, class_weights=EVEN, **sizes)
    if scene.axes == Scene.axes:
        scene = replace(scene, axes=REGRESSION_AXES)
    return standardise(replace(scene, comparison=Comparison(resamples=scene.comparison.resamples)), bool(scene.scaling))


def as_classification(scene: Scene) -> Scene:
    if not scene.task.has_targets:
        return configure(scene, task=Settings.task)
    scene = replace(scene, axes=Scene.axes if scene.axes == REGRESSION_AXES else scene.axes, comparison=Comparison())
    return standardise(configure(scene, task=Settings.task, C=Settings.C), bool(scene.scaling))


def usual_sample(name: str, settings: Settings) -> Scene:
    return sample_scene(Recipe(name, SAMPLES[name].size), settings)


def redraw(scene: Scene, recipe: Recipe) -> Scene:
    """Draw the same sample with another size, noise or seed. The settings stay, so that the two can be compared."""
    X, y = recipe.draw()
    blank = replace(scene, test_X=X[:0], test_y=y[:0], test_ids=scene.ids[:0], point_weights=None, file_rows=None)
    settings = _suited(scene.settings, len(y))
    fresh = replace(blank, X=X, y=y, ids=np.arange(len(y)), next_id=0, settings=settings, recipe=recipe)
    if scene.test_source or not len(scene.test_y):
        return with_new_tests(fresh, scene.test_X, scene.test_y)
    return with_new_tests(fresh, *recipe.draw(fresh=1 + scene.test_seed))


def with_new_tests(scene: Scene, X: Floats, y: Floats) -> Scene:
    """Give test points to a scene that has none."""
    return replace(scene, test_X=X, test_y=y, test_ids=scene.next_id + np.arange(len(y)))


def clear(scene: Scene) -> Scene:
    blank = Scene(settings=replace(scene.settings, class_weights=EVEN, task=Settings.task))
    return as_regression(blank) if scene.task.has_targets else blank


def _check_can_place(scene: Scene) -> None:
    if scene.features:
        message = marked("A place on the canvas does not say what a point's {count:,} columns are.")
        raise ValueError(tr(message, count=len(scene.features.names)))


def add(scene: Scene, positions: Floats, sign: float) -> Scene:
    _check_can_place(scene)
    count = len(positions)
    check_point_count(len(scene.y) + count)
    return replace(
        scene,
        X=np.vstack([scene.X, as_points(scene.from_canvas(positions))]),
        y=np.append(scene.y, np.full(count, sign)),
        ids=np.append(scene.ids, scene.next_id + np.arange(count)),
    )


def move(scene: Scene, rows: Indices, positions: Floats) -> Scene:
    return set_values(scene, rows, scene.from_canvas(positions))


def set_values(scene: Scene, rows: Indices, values: Floats) -> Scene:
    """Move points to coordinates in the data's own units."""
    _check_can_place(scene)
    X = scene.all_X.copy()
    X[rows] = as_points(values)
    return _parted(scene, rows, "X", X)


def _parted(scene: Scene, rows: Indices, name: str, values: Floats) -> Scene:
    """Only the part that these rows are in is replaced, so that an edit of a test point leaves the problem alone."""
    count = len(scene.y)
    parts: dict[str, Any] = {name: values[:count]} if (np.asarray(rows) < count).any() else {}
    if (np.asarray(rows) >= count).any():
        parts[f"test_{name}"] = values[count:]
    return replace(scene, **parts)


def remove(scene: Scene, rows: Indices) -> Scene:
    rows = np.asarray(rows, int)
    parts: dict[str, Any] = {}
    for prefix, gone in (("", rows[rows < len(scene.y)]), ("test_", rows[rows >= len(scene.y)] - len(scene.y))):
        if len(gone):
            parts |= {prefix + name: np.delete(getattr(scene, prefix + name), gone, 0) for name in ("X", "y", "ids")}
    scene = replace(scene, **parts)
    return replace(scene, test_source="") if scene.test_source and not len(scene.test_y) else scene


def flip(scene: Scene, rows: Indices) -> Scene:
    """Move the points to the other class, or to the next of several."""
    y = scene.all_y.copy()
    y[rows] = np.take(LABELS, (classes_of(y[rows]) + 1) % len(scene.classes))
    return _parted(scene, rows, "y", y)


def set_weights(scene: Scene, ids: Indices, weights: Floats) -> Scene:
    """Set the weights of points or held-out points."""
    every = np.union1d(scene.ids, scene.test_ids) if len(scene.test_ids) else scene.ids
    values = scene.weights_of(every).copy()
    values[np.searchsorted(every, ids)] = as_weights(weights, len(ids))
    return replace(scene, point_weights=PointWeights(every, values) if (values != 1).any() else None)


def type_weight(scene: Scene, row: int, weight: float) -> Scene:
    if not 0 <= weight <= MAX_WEIGHT:
        raise ValueError(tr("a weight must be from 0 to {most:g}, not {weight:g}", most=MAX_WEIGHT, weight=weight))
    return set_weights(scene, scene.all_ids[[row]], np.array([weight]))


def scale_weights(scene: Scene, rows: Indices, factor: float) -> Scene:
    """Keep each weight within the limits, or no further outside them than it already is."""
    old = scene.weights_of(scene.all_ids[rows])
    new = (old * factor).clip(np.minimum(old, 1 / HEAVIEST), np.maximum(old, HEAVIEST))
    return set_weights(scene, scene.all_ids[rows], np.where((old == 0) & (factor > 1), 1 / HEAVIEST, new))


def unweigh(scene: Scene) -> Scene:
    return replace(scene, point_weights=None)


def balance(scene: Scene) -> Scene:
    return configure(scene, class_weights=scene.balanced_weights)


def configure(scene: Scene, **changes: Any) -> Scene:
    """Change settings. A value that the new mode or kernel cannot have goes back to its default.

    γ keeps its reach when the new kernel measures it in other units.
    """
    old = scene.settings
    mode, kernel = changes.get("mode", old.mode), changes.get("kernel", old.kernel)
    defaults: dict[str, Any] = {}
    if math.isinf(old.C) and (mode == "soft" or not FAMILIES[kernel].mercer):
        defaults["C"] = Settings.C
    if mode != "kernel" and not old.task.has_margins:
        defaults["task"] = Settings.task
    if FAMILIES[kernel].typed and kernel != old.kernel and not suits(kernel, old.formula):
        defaults["formula"] = ""
    if old.coef0 < 0 and not FAMILIES[kernel].signed_coef0:
        defaults["coef0"] = Settings.coef0
    if FAMILIES[kernel].gamma_power != FAMILIES[old.kernel].gamma_power:
        defaults["gamma"] = convert_gamma(old.gamma, old.kernel, kernel)
    return replace(scene, settings=replace(old, **(defaults | changes)))


def with_own_weights(scene: Scene, weights: Floats, classes: Sequence[Any]) -> Scene:
    """Give new data the weights that it came with, and the default γ of the points that those leave."""
    check_both_weigh(weights, scene.y, classes)
    scene = set_weights(scene, scene.ids, weights)
    return configure(scene, gamma=scene.default_gamma)


def with_options(scene: Scene, options: Mapping[str, Any], classes: Sequence[Any]) -> Scene:
    """Take the options of `fit`, and keep every setting that they do not name."""
    options, settings = dict(options), scene.settings
    if (weights := options.pop("sample_weight", None)) is not None:
        scene = with_own_weights(scene, as_weights(weights, len(scene.y)), classes)
    if options.get("epsilon") is not None and not scene.task.has_targets:
        scene = configure(as_regression(scene), C=settings.C)
    if options.pop("standardize", False) and scene.scaling is None:
        scene = standardise(scene, True)
    changes = read_options(options, classes, scene.task, settings.kernel if settings.mode == "kernel" else None)
    if changes.get("class_weights", EVEN) is None:
        changes["class_weights"] = scene.balanced_weights
    if "task" in changes and not changes["task"].class_pairs(scene.data, settings.multiclass):
        raise ValueError(tr(NU_IS_FOR_ONE_CLASS))
    return specify(scene, changes)


def specify(scene: Scene, changes: Mapping[str, Any]) -> Scene:
    """Change settings and, unless they name a mode, go to the one in which their kernel and C are in force."""
    changes, settings = dict(changes), scene.settings
    if changes.keys() & {"kernel", "C"} and "mode" not in changes:
        kernel, C = changes.pop("kernel", settings.active_kernel.name), changes.pop("C", settings.active_C)
        if not (FAMILIES[kernel].plain and changes.get("task", scene.task).has_margins):
            changes |= {"mode": "kernel", "kernel": kernel, "C": C}
        else:
            changes |= {"mode": "hard"} if math.inf == C else {"mode": "soft", "C": C}
    return configure(scene, **changes)


def with_finite_C(scene: Scene, C: float) -> Scene:
    """Hard mode has none, so it gives way to Soft. An infinite C stands for the default."""
    mode = "kernel" if scene.settings.mode == "kernel" else "soft"
    return configure(scene, mode=mode, C=C if math.isfinite(C) else Settings.C)


def standardise(scene: Scene, on: bool) -> Scene:
    """Give each column mean 0 and spread 1, or stop doing so. γ belongs to the old units, and is reset."""
    features = scene.features
    if features:
        features = replace(features, scaling=scene.training.standardised().scaling if on else None)
    scaled = replace(scene, scaling=_scaling_of_axes(scene) if on else None, features=features)
    scaled = configure(scaled, gamma=scaled.default_gamma)
    return replace(scaled, comparison=scene.comparison.carried(scene.settings, scaled.settings))


def _scaling_of_axes(scene: Scene) -> Scaling:
    """Leave f as it is, and a target too, so that ε stays in its units."""
    usual, kept = Scaling.of(scene.data.of_present(scene.X)), [scene.along_f, scene.task.has_targets]
    return Scaling(tuple(np.where(kept, 0.0, usual.mean).tolist()), tuple(np.where(kept, 1.0, usual.scale).tolist()))


def draw_along_f(scene: Scene, on: bool) -> Scene:
    scene = replace(scene, along_f=on and scene.features is not None)
    return replace(scene, scaling=_scaling_of_axes(scene)) if scene.scaling and scene.features else scene


def with_features(scene: Scene, features: Features) -> Scene:
    """Give new data the columns that its model takes."""
    kernel = Settings.kernel if FAMILIES[scene.settings.kernel].needs_plane else scene.settings.kernel
    scene = replace(configure(scene, kernel=kernel), features=features, along_f=True)
    return configure(scene, gamma=scene.default_gamma)
