"""Show the same table through other columns."""

from dataclasses import replace

import numpy as np

from svmstudio.core.data.labels import LABELS, classes_of
from svmstudio.formats.scenes.open_table import REMOVED, link_of, table_scene
from svmstudio.formats.scenes.second_table import with_test_table
from svmstudio.formats.tables.columns.choice import Choice
from svmstudio.playground.scenes import edits, held_out
from svmstudio.playground.scenes.comparing import carried_to
from svmstudio.playground.scenes.scene import Scene


def with_choice(old: Scene, choice: Choice) -> Scene:
    """Rows that were deleted, weighted, flipped or held out stay so. Points that were added by hand have no row."""
    link = link_of(old)
    assert link is not None
    same_label = replace(choice, x=0, y=0, columns=()) == replace(link.choice, x=0, y=0, columns=())
    scene = table_scene(link.table, choice, old.settings, link.data.components if same_label else None)
    scene = held_out.without_test_points(scene)  # the old scene says which they are now
    fresh = link_of(scene)
    assert fresh is not None
    removed = np.union1d(link.removed, np.setdiff1d(link.data.rows, old.all_ids))
    scene = replace(scene, table=replace(fresh, removed=removed), next_id=old.next_id, test_seed=old.test_seed)
    scene = edits.remove(scene, scene.rows(removed))
    shared, here, there = np.intersect1d(scene.ids, old.all_ids, return_indices=True)
    if old.point_weights is not None and len(shared):
        scene = edits.set_weights(scene, shared, old.weights_of(shared))
    if same_label and fresh.places.keys() <= link.places.keys():
        places = np.take([link.places[name] for name in scene.classes], classes_of(scene.y))
        places[here] = classes_of(old.all_y[there])
        table = replace(fresh, removed=removed, places=link.places)
        scene = replace(scene, y=np.take(LABELS, places.clip(0)), table=table, classes=old.classes, focus=old.focus)
        scene = edits.remove(scene, np.flatnonzero(places == REMOVED))
        if old.task.has_targets and not choice.is_regression:
            scene = edits.as_regression(scene)
        elif choice.is_regression:
            scene = edits.configure(scene, C=old.settings.C, epsilon=old.settings.epsilon)
        else:
            scene = edits.configure(scene, class_weights=old.settings.class_weights, task=old.settings.task)
    if old.is_split:
        scene = held_out.holding_out(scene, scene.rows(old.test_ids))
    elif old.test_source and link.tests is not None:
        scene = with_test_table(scene, link.tests)
    scene = edits.standardise(edits.draw_along_f(scene, old.along_f or not old.features), old.scaling is not None)
    if same_label and scene.features and old.features and choice.columns == link.choice.columns:
        features = replace(scene.features, scaling=old.features.scaling)  # only the picture has changed
        return replace(scene, features=features, settings=old.settings, comparison=old.comparison)
    return carried_to(scene, old)
