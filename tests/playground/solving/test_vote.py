from dataclasses import replace

import numpy as np
import pytest
import sklearn
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from svmstudio.analysis.field import View
from svmstudio.core.arrays import finish, nodes
from svmstudio.core.data.labels import LABELS, classes_of
from svmstudio.core.tasks.multiclass import ClassPair
from svmstudio.formats.documents.reading import decode
from svmstudio.formats.documents.writing import encode
from svmstudio.formats.exports.python_script import as_python
from svmstudio.playground.scenes import classes, comparing, edits, held_out
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.scenes.slide import Slide
from svmstudio.playground.scenes.subproblems import in_focus
from svmstudio.playground.solving.compared import answer_one
from svmstudio.playground.solving.frame import derive
from svmstudio.playground.solving.run import solve_from_zero
from tests.core.test_tuning import clouds

VIEW = View((-4.0, 4.0, -4.0, 4.0), 400, 400)


def several(count=6, size=150, **settings):
    X, y = clouds(size, count, seed=count)
    scene = edits.new_scene(X, np.take(LABELS, y), Settings(), classes=tuple("ABCDEF"[:count]))
    return edits.configure(scene, **settings)


def voted(scene, last=None):
    machine = in_focus(scene, last and last.scene)
    return finish(derive(machine, finish(solve_from_zero(machine)), None, VIEW, last=last))


@pytest.mark.parametrize("scheme", ["ovo", "ovr"])
@pytest.mark.parametrize(("count", "mode"), [(3, "soft"), (4, "kernel"), (6, "kernel")])
def test_the_picture_and_the_matrix_are_those_of_scikit_learn(count, mode, scheme):
    scene = held_out.with_test_points(several(count, mode=mode, multiclass=scheme, gamma=0.5))
    peer = SVC(kernel="rbf" if mode == "kernel" else "linear", gamma=0.5, tol=1e-9, break_ties=True)
    peer = (peer if scheme == "ovo" else OneVsRestClassifier(peer)).fit(scene.X, classes_of(scene.y))
    vote = voted(scene).vote
    regions = vote.regions
    assert np.mean(regions.decision.winners.ravel() == peer.predict(nodes(regions.xs, regions.ys))) > 0.999
    assert np.array_equal(vote.predicted, peer.predict(scene.all_X))
    assert np.trace(vote.confusion(tests=True)) == round(
        peer.score(scene.test_X, classes_of(scene.test_y)) * len(scene.test_y)
    )


def test_a_moved_point_solves_only_its_own_machines_again():
    scene = several(mode="kernel")
    row = int(np.argmax(scene.y == 4))
    before = voted(scene)
    moved = edits.move(scene, np.array([row]), np.array([[0.1, 0.2]]))
    after = voted(moved, before)
    changed = [
        new.pair
        for old, new in zip(before.vote.members[1:], after.vote.members[1:], strict=True)
        if new.run is not old.run
    ]
    assert changed == [(0, 4), (1, 4), (2, 4), (3, 4), (4, 5)] and after.scene.poses_same_problem(before.scene)
    assert np.array_equal(after.vote.predicted, voted(moved).vote.predicted)


@pytest.mark.parametrize("scheme", ["ovo", "ovr"])
def test_balanced_classes_weigh_each_point_as_scikit_learn_does(scheme):
    scene = edits.balance(several(3, multiclass=scheme))
    weights = len(scene.y) / (3 * np.bincount(classes_of(scene.y)))[classes_of(scene.y)]
    for member in voted(scene).vote.members:
        assert np.allclose(member.model.problem.upper_bounds, weights[scene.rows(member.run.problem.data.ids)])


def test_removing_a_class_keeps_the_others_points_names_and_weights():
    scene = edits.balance(classes.rename_class(several(4), 3, "last"))
    smaller = classes.remove_class(scene, 1)
    assert smaller.classes == ("A", "C", "last") and len(smaller.settings.class_weights) == 3
    assert [smaller.class_name(label) for label in smaller.y] == [
        scene.class_name(label) for label in scene.y if label != 1
    ]


def test_a_frozen_machine_and_a_lone_class_survive_saving():
    scene = replace(edits.balance(several(3, multiclass="ovr")), focus=ClassPair(None, 2))
    lone = classes.find_outliers(edits.remove(several(3), np.flatnonzero(several(3).y != -1)))
    for each in (scene, lone):
        model = voted(each).model
        frozen = comparing.frozen(comparing.as_it_is(each), each, model.alpha if each is lone else None)
        again = decode(encode([Slide(comparing.add(each, frozen))]), "saved")[0].scene
        kept = finish(answer_one(again.comparison.others[0], again)).frame.model
        assert np.allclose(kept.values, model.values) and np.allclose(voted(again).model.values, model.values)


@pytest.mark.parametrize(
    "scene",
    [
        several(4, mode="kernel"),
        edits.balance(several(3, multiclass="ovr")),
        several(3, mode="kernel", kernel="custom", multiclass="ovr"),
        edits.balance(several(3, mode="kernel", kernel="features")),
        classes.find_outliers(replace(several(2), y=-np.ones(150))),
    ],
)
def test_copy_as_python_reproduces_it(scene, monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda *_: None)
    names = {}
    with sklearn.config_context():
        exec(as_python(scene), names)
        if not scene.task.has_labels:
            assert np.allclose(names["model"].decision_function(scene.X), voted(scene).model.values, atol=1e-4)
        else:
            assert np.array_equal(names["model"].predict(scene.X), np.take(scene.classes, voted(scene).vote.predicted))
