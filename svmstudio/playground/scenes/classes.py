"""Edit a scene's classes, and how they vote."""

from dataclasses import replace

import numpy as np

from svmstudio.core.data.labels import LABELS, check_class_count, classes_of
from svmstudio.core.data.weights import EVEN, ClassWeights, for_each_class
from svmstudio.core.kernels.families import FAMILIES
from svmstudio.core.tasks.one_class import ONE_CLASS
from svmstudio.language import tr
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.held_out import without_test_points
from svmstudio.playground.scenes.samples import SAMPLES
from svmstudio.playground.scenes.scene import Scene

LETTERS = "ABCDEF"
MAX_CLASS_NAME = 60  # characters


def add_class(scene: Scene) -> Scene:
    """The plain −1 and +1 become letters, since they would be no machine's signs."""
    check_class_count(len(scene.classes) + 1)
    names = tuple(LETTERS[:2]) if scene.classes == Scene.classes else scene.classes
    return replace(scene, classes=(*names, next(letter for letter in LETTERS if letter not in names)))


def _in_order(scene: Scene, order: list[int]) -> Scene:
    """Keep these classes, each with its points, name and weight. Any other must have no points."""
    labels = np.zeros(len(scene.classes))
    labels[order] = LABELS[: len(order)]

    def in_order(class_weights: ClassWeights) -> ClassWeights:
        weights = for_each_class(class_weights, len(scene.classes))[order]
        return EVEN if (weights == 1).all() else tuple(weights.tolist())

    models = tuple(
        replace(each, kept=each.kept | {"class_weights": in_order(each.kept["class_weights"])})
        if "class_weights" in each.kept and not each.frozen
        else each
        for each in scene.comparison.models
    )
    return replace(
        scene,
        y=labels[classes_of(scene.y)],
        test_y=labels[classes_of(scene.test_y)],
        classes=tuple(scene.classes[each] for each in order),
        settings=replace(scene.settings, class_weights=in_order(scene.settings.class_weights)),
        comparison=replace(scene.comparison, models=models),
        table=scene.table and scene.table.in_order(order),
        focus=None,
    )


def swap_classes(scene: Scene) -> Scene:
    """Make the other of two classes the positive one. The plain −1 and +1 name the signs, and so stay."""
    swapped = _in_order(scene, [1, 0])
    return replace(
        swapped,
        classes=scene.classes if scene.classes == Scene.classes else swapped.classes,
        recipe=scene.recipe and replace(scene.recipe, swapped=not scene.recipe.swapped),
        threshold=0.0 - scene.threshold,
    )


def remove_class(scene: Scene, index: int) -> Scene:
    """Remove the class with its points. The classes after it move up."""
    scene = edits.remove(scene, np.flatnonzero(classes_of(scene.all_y) == index))
    fewer = _in_order(scene, [each for each in range(len(scene.classes)) if each != index])
    recipe = scene.recipe if scene.recipe and len(SAMPLES[scene.recipe.name].classes) <= len(fewer.classes) else None
    if fewer.random_recipe and recipe is None:  # or its fresh draws would pass for a split, and join the training
        fewer = without_test_points(fewer)
    return replace(fewer, recipe=recipe)


def rename_class(scene: Scene, index: int, name: str) -> Scene:
    name = " ".join(name.split())[:MAX_CLASS_NAME]
    if not name or name.casefold() in (each.casefold() for place, each in enumerate(scene.classes) if place != index):
        raise ValueError(tr("A class needs a name of its own."))
    return replace(scene, classes=(*scene.classes[:index], name, *scene.classes[index + 1 :]))


def with_scheme(scene: Scene, scheme: str) -> Scene:
    return replace(edits.configure(scene, multiclass=scheme), focus=None)


def find_outliers(scene: Scene) -> Scene:
    """A kernel that cannot close a curve round the points gives way to the usual one."""
    scene, family = edits.as_classification(scene), FAMILIES[scene.settings.kernel]
    kernel = scene.settings.kernel if family.radial or family.typed else ONE_CLASS.usual_kernel
    scene = edits.configure(scene, mode="kernel", kernel=kernel, task=ONE_CLASS)
    return edits.configure(scene, gamma=scene.default_gamma)
