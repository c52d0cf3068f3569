"""A user fits all the columns of a table, finds its wrong labels, and comes back to it another day."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from pytest import approx
from sklearn.datasets import load_wine
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from svmstudio.core.arrays import finish
from svmstudio.formats.any_file import read_file
from svmstudio.formats.documents.writing import save
from svmstudio.formats.resources import SAMPLE_TABLES
from svmstudio.formats.scenes.open_table import table_scene
from svmstudio.formats.tables.columns.choice import suggest
from svmstudio.playground.deck.deck import Deck, Origin
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.text.numbers import number
from svmstudio.ui.files.copies import Copy
from tests.ui.file_actions import choose_file, drop, export, open_export, push, save_export
from tests.ui.user import pick, wait_until

WINE = load_wine()


def use_all(user):
    user.push("Model")
    user.push("All columns")
    user.calm()


@pytest.fixture
def wide(user):
    pick(user, user.window.sidebar.data.sample, "Wine, 13 columns")
    user.key("Ctrl+T")
    use_all(user)
    return user


def test_two_columns_say_what_all_would_score(user):
    pick(user, user.window.sidebar.data.sample, "Wine, 13 columns")
    user.calm()
    columns = user.window.sidebar.data.columns
    own, every = (float(word.rstrip("%,")) for word in columns.scores.text().split() if "%" in word)
    assert columns.model.text() == "2 of 13 columns" and 85 < own < every < 100


def test_points_are_drawn_at_their_f_and_cannot_be_placed(wide):
    rows = WINE.target < 2
    machine = SVC(kernel="linear", tol=1e-8).fit(scale(WINE.data)[rows], WINE.target[rows])
    places, scene = wide.canvas.all_points, wide.session.scene
    assert places[:, 0] == approx(machine.decision_function(scale(WINE.data)), abs=1e-3)
    assert (
        wide.canvas.picture.in_sight(places[places[:, 0].argmin()])
        and "proline" in wide.window.sidebar.result.names.text()
    )
    wide.click((0.5, places[:, 1].max()))
    wide.drag(places[0], places[0] + 1)
    assert wide.session.scene is scene
    wide.click(wide.canvas.all_points[far := int(places[:, 0].argmin())])
    wide.key("F")
    assert wide.settle().scene.whole.y[far] != scene.y[far]


def test_another_view_leaves_the_model_alone_and_has_no_boundary(wide):
    wide.key("T")
    alpha = wide.settle().model.alpha
    pick(wide, wide.window.sidebar.data.columns.across, "proline")
    (panel,) = wide.canvas.panels
    assert wide.settle().model.alpha == approx(alpha, abs=1e-4) and wide.session.frame.field.curves(0) == []
    assert panel.picture.frame.scene.axes[0] == "proline" and len(panel.picture.frame.vote.support) > 10


def test_every_tab_and_comparison_works(wide):
    wide.session.select([70])
    wide.key("T", "W", "G")
    for tab in ("Step", "Points", "Problem", "Kernel", "Tune"):
        for chart in wide.tab(tab).chart_ids:
            assert wide.chart(tab, chart).isVisible()
    wide.window.commands["vary_loss"].trigger()
    wide.calm()
    spans = [np.ptp(panel.picture.frame.scene.points[:, 0]) for panel in wide.canvas.panels]
    assert len(spans) == 3 and min(spans) > 2


@pytest.mark.parametrize(("sample", "product"), [("Wine, 13 columns", False), ("Regression: line", True)])
def test_a_pair_is_worked_out_in_any_number_of_columns(user, sample, product):
    pick(user, user.window.sidebar.data.sample, sample)
    if not product:
        use_all(user)
    user.session.configure(mode="kernel", kernel="poly", degree=2, gamma=1.0, coef0=1.0)
    user.session.select_ids(user.session.subproblem.ids[:2])
    x, z = user.session.subproblem.training.X[:2]
    told, value = " ".join(user.tab("Kernel").prose.toPlainText().split()), number((x @ z + 1) ** 2, 6)
    assert f"K(x, z) = {value}" in told and (f"φ(x)·φ(z) = {value}" in told) == product
    assert not user.window.commands["kernel_custom"].isEnabled()


def test_a_document_keeps_only_the_columns_in_use_and_finds_its_table_again(user, launch, tmp_path):
    table, path = tmp_path / "data" / "wine.csv", tmp_path / "wine.svmstudio"
    table.parent.mkdir()
    table.write_bytes((SAMPLE_TABLES / "wine.csv").read_bytes())
    user.window.files.opener.take(scene_of(table), None)
    columns = user.window.sidebar.data.columns
    columns.ticks.chosen.emit((0, 1, 2))
    user.calm()
    user.session.select([5])
    user.key("Del")
    save([user.session.snapshot()], path)
    assert '"data/wine.csv"' in path.read_text("utf-8") and "proline" not in path.read_text("utf-8")

    drop(later := launch(), path)
    use_all(later)
    assert later.session.scene.training.X.shape == (177, 13)

    table.write_text("another,table")
    scene = drop(last := launch(), path).whole
    assert approx(np.delete(WINE.data, 5, 0)[:, :3]) == scene.training.X and last.window.solution.converged
    assert "has moved or changed" in last.window.sidebar.data.note.text()


def test_work_recovered_after_a_crash_still_has_all_the_columns_of_its_table(user, launch, tmp_path):
    table = tmp_path / "wine.csv"
    table.write_bytes((SAMPLE_TABLES / "wine.csv").read_bytes())
    user.window.files.opener.take(scene_of(table), None)
    user.calm()
    copy = Copy()
    finish(copy.write(Deck([user.session.snapshot()], Origin())))

    (later := launch()).window.context.document.start(copy.read())
    copy.discard()
    use_all(later)
    assert later.session.scene.training.X.shape == (178, 13)


def test_a_flipped_label_and_predictions_leave_through_the_export_dialog(wide, tmp_path):
    rows = tmp_path / "new.csv"
    original = pd.read_csv(SAMPLE_TABLES / "wine.csv")
    label = original.columns[-1]
    original.iloc[::20, -2::-1].to_csv(rows, index=False)  # unlabelled, and in another order
    dialog = open_export(wide, "predictions")
    assert not dialog.save.isEnabled()
    QTimer.singleShot(0, lambda: choose_file(QApplication.activeModalWidget(), rows))
    push(dialog, "Choose a table…")
    wait_until(dialog.save.isEnabled)
    save_export(wide, dialog, tmp_path / "predicted.csv")
    assert pd.read_csv(tmp_path / "predicted.csv")["predicted"].tolist() == original[label][::20].tolist()

    wide.session.select([5])
    wide.key("F")
    export(wide, "corrected", tmp_path / "corrected.csv")
    corrected = pd.read_csv(tmp_path / "corrected.csv")
    assert corrected["changed"].dropna().to_dict() == {5: f"{label} was {original[label][5]}"}
    assert corrected.iloc[:, :13].equals(original.iloc[:, :13]) and corrected[label][5] != original[label][5]


def scene_of(path):
    table = read_file(path)
    return table_scene(table, suggest(table), Settings())
