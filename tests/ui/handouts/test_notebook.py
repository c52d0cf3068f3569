import math

import numpy as np
import pytest
from PIL import Image

import svmstudio
from svmstudio.api import pictures
from svmstudio.core.arrays import finish
from svmstudio.processes import start_process
from svmstudio.ui.files.devices import image_of
from svmstudio.ui.files.snapshot import snapshot_of
from svmstudio.ui.handouts import notebook
from tests.core.test_api import run_script
from tests.core.test_tuning import clouds

X, Y = clouds(45, 3)
WEIGHTS = np.arange(45) % 3


@pytest.fixture
def frame_of(qapp, monkeypatch):
    monkeypatch.setattr(pictures, "drawn", lambda slide: snapshot_of(slide, notebook.FIGURE_SIZE).picture.frame)
    return lambda solution: solution._repr_png_()


@pytest.mark.parametrize(
    "solve",
    [
        lambda: svmstudio.fit(X, Y > 0, kernel="sigmoid", rule="platt"),  # which another route would end elsewhere
        lambda: svmstudio.fit(X * (1, 900), Y > 0, standardize=True, class_weight="balanced", sample_weight=WEIGHTS),
        lambda: svmstudio.fit(X, Y, multiclass="ovr", class_weight={0: 3}).machines[2],
        lambda: svmstudio.fit_one_class(X, kernel="laplacian"),
        lambda: svmstudio.fit_regression(X[:, 0] * 50, X[:, 1], kernel="rbf", standardize=True),
    ],
)
def test_the_picture_is_of_the_solutions_own_multipliers(frame_of, solve):
    model = frame_of(solution := solve()).model
    assert model.alpha == pytest.approx(np.abs(solution.alpha)) and model.b == pytest.approx(solution.b, abs=1e-5)
    assert "\n" not in repr(solution)


def test_several_classes_show_their_vote(frame_of):
    solution = svmstudio.fit(X, np.array(["ash", "elm", "oak"])[Y], kernel="rbf", class_weight={"elm": 0.1})
    vote = frame_of(solution).vote
    assert np.take(vote.whole.classes, vote.predicted).tolist() == solution.predict(X).tolist()


def test_what_the_canvas_cannot_show_has_no_picture(frame_of):
    assert frame_of(svmstudio.fit(X, np.arange(45) % 7)) is None


def test_many_columns_are_drawn_at_their_f(frame_of):
    solution = svmstudio.fit(wide := np.hstack([X, X**2]), Y == 0)
    np.testing.assert_allclose(frame_of(solution).drawn.scene.points[:, 0], solution.decision_function(wide), atol=1e-9)
    assert frame_of(svmstudio.fit_regression(X, Y)).scene.along_f


def test_a_tuning_is_drawn_in_the_order_of_its_values(qapp):
    tunings = [svmstudio.tune(X, Y, C, [0.1, 1], 3, kernel="rbf") for C in ([0.01, 1, math.inf], [1, math.inf, 0.01])]
    tunings.append(svmstudio.tune(X, Y, [0.01, 1, math.inf], [0.1, 100], 3, kernel="rbf"))
    first, shuffled, other = (finish(image_of(notebook.map_of(each), 1)) for each in tunings)
    assert first == shuffled and first != other
    assert repr(tunings[0]).startswith("<Tuning: 3 × 2 cells, best accuracy 0.")


def test_the_picture_needs_no_display_and_leaves_qt_unloaded(tmp_path):
    code = f"""
import os, pathlib, sys, svmstudio
for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
    os.environ.pop(name, None)
png, size = svmstudio.fit([(3, 3), (4, 3), (1, 1)], [1, 1, 0])._repr_png_()
pathlib.Path({str(tmp_path / "a.png")!r}).write_bytes(png)
print(size["width"], "PySide6" in sys.modules, "QT_QPA_PLATFORM" in os.environ)"""
    assert run_script(code).split() == ["620", "False", "False"]
    image = Image.open(tmp_path / "a.png")
    (red, _, blue), (other_red, _, other_blue) = image.getpixel((200, 700)), image.getpixel((1100, 100))
    assert image.width == 1240 and red > blue and other_blue > other_red


def test_a_picture_that_fails_leaves_a_warning(monkeypatch):
    monkeypatch.setattr(pictures, "start_process", lambda _, **pipes: start_process("sys.exit('no libEGL')", **pipes))
    with pytest.warns(RuntimeWarning, match="could not be drawn: no libEGL"):
        assert svmstudio.fit(X, Y)._repr_png_() is None
