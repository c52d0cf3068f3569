"""Labels on the canvas: where they go, and the guessed lines' widths."""

from itertools import combinations

import numpy as np
import pytest

from svmstudio.formats.documents.reading import decode
from svmstudio.formats.documents.writing import encode
from svmstudio.playground.scenes.slide import line_of
from svmstudio.ui.canvas import labels
from tests.ui.file_actions import export
from tests.ui.scenes import scene_of
from tests.ui.user import SHIFT


@pytest.fixture
def written(monkeypatch):
    """Each label's text and the box of its letters, as last painted."""
    boxes, draw_text = {}, labels.draw_text

    def draw(painter, picture, at, text, *rest):
        draw_text(painter, picture, at, text, *rest)
        boxes[text] = picture.label_boxes[-1].adjusted(3, 3, -3, -3)

    monkeypatch.setattr(labels, "draw_text", draw)
    return boxes


def distances(box, pixels):
    half = np.array(box.size().toTuple()) / 2
    return np.hypot(*np.maximum(np.abs(pixels - box.center().toTuple()) - half, 0).T)


@pytest.mark.parametrize("lesson", [3, 4, 7])
def test_numbers_keep_clear_of_rings_lines_and_each_other(user, written, lesson):
    user.window.lessons.open(lesson)
    user.session.set_look(layers=user.session.look.layers | {"numbers"})
    user.calm()
    written.clear()
    user.canvas.grab()
    picture = user.canvas.picture
    numbers = [box for text, box in written.items() if text.isdigit()]
    assert len(numbers) == len(picture.pixels) >= 12
    assert not any(first.intersects(second) for first, second in combinations(written.values(), 2))
    radii = np.where(picture.model.alpha > 0, 1.05, 0.5) * picture.size
    curves = [picture.to_pixels(curve) for level in (-1, 0, 1) for curve in picture.frame.field.curves(level)]
    lines = np.vstack([np.linspace(curve[:-1], curve[1:], 600 // len(curve) + 8).reshape(-1, 2) for curve in curves])
    for box in numbers:
        assert (distances(box, picture.pixels) >= radii).all() and distances(box, lines).min() > 0


def test_several_guesses_stand_with_their_widths_and_are_saved(launch, written):
    user = launch(scene_of([(2, -1), (2, 1)], [(-2, -1), (-2, 1)], mode="hard"))
    user.key("L")
    for start, end in (((0, -1), (0, 1)), ((1.5, -1), (1.5, 1)), ((-1, 0.3), (1, 0.3))):
        user.drag(start, end)
        user.key("Shift+L")
    written.clear()
    user.canvas.grab()
    first, second, third = sorted({text for text in written if ": " in text})[:3]
    assert float(first.removeprefix("A: width ").removesuffix(", the widest")) == pytest.approx(4, abs=0.03)
    assert float(second.removeprefix("B: width ")) == pytest.approx(1, abs=0.03) and third == "C: 2 wrong"
    (slide,) = decode(encode(user.window.context.document.slides), "deck")
    assert slide.look.guesses == user.session.look.guesses and len(slide.look.guesses) == 3
    user.window.commands["clear_lines"].trigger()
    assert user.canvas.picture.guesses == ()


def test_kept_lines_follow_standardising_and_come_back_with_their_points(user):
    user.key("L")
    user.drag((-1, -1), (1.5, 1))
    user.key("Shift+L")

    def sides():
        line = line_of(*user.session.look.guesses)
        return np.sign((user.session.scene.points - line.anchor) @ line.normal).tolist()

    before = sides()
    user.key("Ctrl+T")
    assert sides() == before
    user.session.load_sample("rings")
    assert user.session.look.guesses == ()
    user.key("Ctrl+Z", "Ctrl+Z")
    assert sides() == before and user.session.scene.scaling is None


def test_an_export_has_the_line_being_tried(user, written, tmp_path):
    user.key("L")
    user.drag((-1, -1), (1.5, 1))
    export(user, "png", tmp_path / "a.png")
    assert any(text.startswith("A: ") for text in written)


def test_a_change_of_tool_ends_a_selection_box(user):
    user.press((-3, 2), modifier=SHIFT)
    user.move((-2, 1.5))
    user.key("S", "1")
    user.release((-2, 1.5))
    user.click((-3, 2))
    assert len(user.session.scene.y) == 31
