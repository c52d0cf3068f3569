import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn import svm

import svmstudio
from svmstudio.formats.documents.writing import save
from svmstudio.playground.scenes import classes, edits
from svmstudio.playground.scenes.held_out import with_test_points
from svmstudio.playground.scenes.labelling import labelled_scene, regression_scene
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.slide import Slide
from tests.core.test_tuning import clouds

X, Y = clouds(45, 3)
NAMES = np.array(["ash", "elm", "oak"])[Y]


@pytest.fixture
def saved(tmp_path):
    def write(*scenes):
        save([Slide(each) for each in scenes], path := tmp_path / "a.svmstudio")
        return path

    return write


def test_each_scene_gives_the_solution_of_its_own_task(saved):
    points = edits.specify(labelled_scene(X, NAMES)[0], {"kernel": "rbf", "gamma": 0.7, "C": 3.0})
    one = edits.configure(classes.find_outliers(labelled_scene(X, None)[0]), gamma=0.7, nu=0.3)
    tube = edits.configure(regression_scene(X[:, 0], X[:, 1])[0], C=2.0, epsilon=0.3)
    path, places = saved(points, one, tube), X[::-1] * 0.8
    peer = svm.SVC(C=3, gamma=0.7, tol=1e-8, break_ties=True).fit(X, NAMES)
    assert svmstudio.load(str(path)).predict(places).tolist() == peer.predict(places).tolist()
    expected = svm.OneClassSVM(gamma=0.7, nu=0.3, tol=1e-8).fit(X).decision_function(places)
    assert svmstudio.load(path, 2).decision_function(places) == pytest.approx(expected, abs=1e-4)
    expected = svm.SVR(kernel="linear", C=2, epsilon=0.3, tol=1e-8).fit(X[:, :1], X[:, 1]).predict(places[:, :1])
    assert svmstudio.load(path, scene=3).predict(places[:, 0]) == pytest.approx(expected, abs=1e-4)


def test_it_takes_raw_rows_by_their_names_and_leaves_out_the_test_points(saved):
    table = pd.DataFrame(X * (1, 900), columns=["age", "salary"])
    scene = edits.standardise(with_test_points(labelled_scene(table, (Y > 0) * 1)[0]), True)
    solution, fitted = svmstudio.load(saved(scene)), svmstudio.fit(scene.X, scene.y, standardize=True)
    assert (solution.columns, solution.classes) == (("age", "salary"), ("0", "1")) and len(solution.X) < 45
    assert solution.decision_function(table) == pytest.approx(fitted.decision_function(table), abs=1e-4)
    with pytest.raises(ValueError, match="the fit had"):
        solution.predict(table[["salary", "age"]])
    with pytest.raises(ValueError, match=r"the classes are \['0', '1'\], not 0"):
        solution.score(table[:1], [0])


def test_what_has_no_solution_says_why(saved, tmp_path):
    xor = labelled_scene([(9, 9), (1, 0), (0, 1), (1, 1), (0, 0)], [1, 1, 1, -1, -1])[0]
    path = saved(Scene(), edits.specify(edits.remove(xor, [0]), {"C": math.inf}), replace(xor, y=np.ones(5)))
    (tmp_path / "b.csv").write_text("x,y,label\n0,0,a\n1,1,b\n")
    for arguments, cause in [
        ((path,), "scene 1 has too few points"),
        ((path, 3), "scene 3 has too few points or classes"),
        ((path, 0), "no scene 0; it has 3 scenes"),
        ((path, 4), "no scene 4"),
        ((path, "last"), "scene must be a number"),
        ((tmp_path / "b.csv",), "b.csv is a table, not a document"),
        ((tmp_path / "c.svmstudio",), "c.svmstudio: No such file"),
    ]:
        with pytest.raises(ValueError, match=cause):
            svmstudio.load(*arguments)
    with pytest.raises(svmstudio.NotSeparableError) as caught:
        svmstudio.load(path, 2)
    assert caught.value.witness.tolist() == [0, 1, 2, 3]
