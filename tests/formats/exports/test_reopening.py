"""What we export or copy opens as the same problem."""

from dataclasses import replace

import numpy as np
import pytest

from svmstudio.core.arrays import finish
from svmstudio.core.data.labels import LABELS
from svmstudio.core.tasks.one_class import ONE_CLASS
from svmstudio.formats.catalogue import use_language
from svmstudio.formats.exports.spreadsheet import points_csv
from svmstudio.formats.scenes.open_table import link_of, table_scene
from svmstudio.formats.scenes.other_columns import with_choice
from svmstudio.formats.tables.columns.choice import choose, suggest
from svmstudio.formats.tables.reader import parse_text
from svmstudio.playground.scenes import edits, held_out
from svmstudio.playground.scenes.provenance import AxisUnit, file_rows
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.scenes.subproblems import in_focus
from svmstudio.ui.inspector.tabs.points.columns import Cells
from tests.formats.exports.test_tables_and_script import solved
from tests.inside import inside

X = np.random.default_rng(0).normal(size=(24, 2))
DATED = np.column_stack([19_000 + np.arange(24) / 8, np.arange(24) // 2 % 2])
DETAILS = {
    "formulas": {"classes": ("-ve", "+ve"), "axes": ("=a", "@b")},
    "the first name is positive": {"classes": ("oak", "elm")},
    "names that look missing or alike": {"classes": ("NA", "na")},
    "several classes": {"classes": ("oak", "ash", "elm")},
    "axes named like later columns": {"axes": ("weight", "set")},
    "axes named by numbers": {"axes": ("2019", "2020")},
    "percentages": {"units": (AxisUnit("percent"), AxisUnit())},
    "dates and text": {"X": DATED, "units": (AxisUnit("date"), AxisUnit("text", ("-ve", "+ve")))},
}


def made(X=X, classes=("cat", "dog"), **details):
    scene = edits.new_scene(X, np.resize(LABELS[: len(classes)], len(X)), Settings(), classes=classes, **details)
    scene = replace(scene, file_rows=file_rows(scene.ids, scene.ids + 2, [f"=P{each}" for each in scene.ids]))
    return held_out.with_test_points(edits.set_weights(scene, scene.ids[:8], np.arange(8) / 3))


def exported(scene):
    return "".join(points_csv(in_focus(scene), inside(solved(in_focus(scene)))))


def copied(scene):
    return finish(Cells(scene, None).for_spreadsheet(np.arange(len(scene.all_y))))


def reopened(text):
    table = parse_text(text, "points.csv")
    choice = choose(table, most_classes=6)
    assert choice == suggest(table)
    return table_scene(table, choice, Settings())


def problem(scene):
    arrays = scene.X, scene.y, scene.test_X, scene.test_y, scene.weights_of(scene.all_ids)
    return [each.tolist() for each in arrays], scene.classes, scene.axes, scene.file_rows.names_of(scene.all_ids)


@pytest.mark.parametrize("write", [exported, copied])
@pytest.mark.parametrize("details", DETAILS)
def test_it_opens_as_the_same_problem(write, details):
    scene = made(**DETAILS[details])
    assert problem(reopened(write(scene))) == problem(scene)


def test_the_headings_may_be_retyped():
    scene = made(classes=("oak", "elm"))
    text = exported(scene).replace("class_index", "Class index").replace("label", "LABEL")
    assert problem(reopened(text)) == problem(scene)


def test_a_copy_made_in_chinese():
    use_language("zh_CN")
    try:
        text = copied(made())
    finally:
        use_language("en")
    assert problem(reopened(text)) == problem(made())


def test_one_class():
    scene = edits.configure(edits.new_scene(X, np.ones(24), Settings("kernel"), classes=("a", "b")), task=ONE_CLASS)
    again = reopened(exported(scene))
    assert (again.X.tolist(), again.y.tolist(), again.classes[1]) == (X.tolist(), [1] * 24, "b")


def test_the_test_points_stay_when_the_axes_are_swapped():
    scene = reopened(exported(made()))
    swapped = with_choice(scene, replace(link_of(scene).choice, x=2, y=1))
    assert (swapped.X.tolist(), swapped.test_X.tolist()) == (scene.X[:, ::-1].tolist(), scene.test_X[:, ::-1].tolist())
