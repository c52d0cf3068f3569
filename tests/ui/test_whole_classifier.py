"""With several classes, a script, a compared model and the suspects all get the whole classifier."""

import numpy as np
import pandas as pd
import pytest

import svmstudio
from svmstudio.core.data.labels import LABELS
from svmstudio.playground.scenes import classes, comparing, edits
from svmstudio.playground.scenes.settings import Settings
from svmstudio.ui.inspector.tabs.points.columns import OTHERS_SAY
from tests.cli.test_misleading import write_noise
from tests.core.test_tuning import clouds
from tests.ui.onlooker import answer
from tests.ui.user import User, wait_until


@pytest.fixture
def show(qtbot):
    windows = []

    def show(*arguments, **settings):
        windows.append(svmstudio.show(*arguments, block=False, **settings))
        (user := User(windows[-1])).calm()
        return user

    yield show
    for window in windows:
        window.close()


def test_the_solution_is_that_of_all_classes_and_follows_any_of_them(show):
    X, y = clouds(60, 3)
    window = (user := show(X, y)).window
    assert window.solution.score(window.X, window.y) == svmstudio.fit(X, y).score(X, y) > 0.7
    assert f"gets {round(60 * window.solution.score(X, y))} of 60 right" in window.sidebar.result.vote.text()
    user.session.edit(edits.set_values(user.session.scene, np.flatnonzero(y == 2)[:1], np.array([[2.0, 2.0]])))
    user.calm()
    fresh = svmstudio.fit(window.X, window.y)
    assert window.solution.decision_function(X) == pytest.approx(fresh.decision_function(X), abs=1e-4)


def test_a_table_keeps_its_columns_order(show):
    X, y = clouds(60)
    table = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "kind": np.array(["p", "q"])[y]})
    solution = show(table, "kind").window.solution
    assert solution.score(table[["a", "b"]], table["kind"]) > 0.7
    with pytest.raises(ValueError, match="the fit had"):
        solution.predict(table[["b", "a"]])


def test_kept_settings_keep_each_class_its_own_weight(show):
    user = show(*clouds(60, 3), class_weight={0: 2, 1: 3, 2: 5})
    user.session.edit(edits.balance(comparing.add(user.session.scene, comparing.as_it_is(user.session.scene))))
    user.calm()
    assert answer(user).frame.run.problem.class_weights == (2, 3)
    user.session.edit(classes.remove_class(user.session.scene, 0))
    user.calm()
    assert answer(user).frame.run.problem.class_weights == (3, 5)


def test_the_suspects_of_every_machine_are_found_with_the_class_that_the_others_give(launch):
    truth = np.arange(45) // 15
    X = np.random.default_rng(0).normal(0, 0.4, (45, 2)) + np.array([(0, 0), (6, 0), (3, 5)])[truth]
    labels = truth.copy()
    labels[[0, 15, 30]] = 1, 2, 0
    user = launch(edits.new_scene(X, np.take(LABELS, labels), Settings(), classes=tuple("ABC")))
    user.key("O")
    user.calm()
    rows = user.tab("Points").table.rows
    assert user.session.selection.tolist() == sorted(rows.order[:3]) == [0, 15, 30] and len(rows.order) == 45
    assert [rows.cells.text(row, OTHERS_SAY) for row in (0, 15, 30)] == ["A", "B", "C"]


def test_tune_says_when_the_labels_chose_the_columns(show, tmp_path):
    write_noise(tmp_path / "noise.csv")
    user = show(pd.read_csv(tmp_path / "noise.csv"), "label")
    user.key("Alt+4")
    panel = user.tab("Tune").shown
    wait_until(lambda: "Chosen again inside each fold" in panel.caveats.text())
    assert "largest class scores 50%" in panel.caveats.text()
