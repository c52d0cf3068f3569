import math
import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QSlider, QTabBar

from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.settings import Settings
from svmstudio.ui.canvas import labels
from svmstudio.ui.canvas.note_card import NoteCard
from svmstudio.ui.inspector.inspector import TABS
from svmstudio.ui.inspector.tabs.points.columns import NUMBER
from svmstudio.ui.kit.text.prose import Prose
from svmstudio.ui.kit.widgets.chart import Chart
from tests.ui.onlooker import compare, readout
from tests.ui.scenes import sample, scene_of
from tests.ui.user import SHIFT, pause, wait_until

TITLES = [tab.title for tab in TABS.values()]
NO_HEIGHT = "There is no boundary, so f gives no height"
RINGS = sample("rings", mode="kernel", kernel="poly", degree=10)
ON_THE_STAIRS, BEST = "Every point is on the grey staircase", "Best over"
AWKWARD = {  # what each tab says, in their order, and then the probe
    "empty": (Scene(), [*["No points"] * 3, "Add points of both", "Add two points", "Add some points", "No points"]),
    "one class": (
        edits.add(Scene(), np.ones((1, 2)), 1),
        [*["One class"] * 3, "Add points of both", "Add two points", NO_HEIGHT, "One class"],
    ),
    "twins": (
        edits.new_scene(np.zeros((2, 2)), np.array([1.0, -1]), Settings()),
        [
            "zero curvature",
            ON_THE_STAIRS,
            "meet at 2,",
            "two points of each",
            "φ(x)·φ(z) = 0",
            "With w = 0",
            "With w = 0",
        ],
    ),
    "three in a row": (
        scene_of([(0, 0), (2, 2)], [(1, 1)]),
        ["𝑏 = 1", ON_THE_STAIRS, "no single top", "two points of each", "Passes", "With w = 0", "With w = 0"],
    ),
    "not separable": (
        sample("xor", mode="hard"),
        [*["Not separable"] * 3, BEST, "2 of 4 clear of 0", NO_HEIGHT, "Not separable"],
    ),
    "flat": (
        sample("xor"),
        ["Example: update 1", ON_THE_STAIRS, "meet at 4,", BEST, "2 of 4 clear of 0", "With w = 0", "With w = 0"],
    ),
    "too large": (
        replace(RINGS, X=RINGS.X * 1e60),
        [*["too large"] * 3, "no optimum was reached", "too large", NO_HEIGHT, "too large"],
    ),
    "sigmoid": (
        sample("moons", mode="kernel", kernel="sigmoid"),
        ["Now 𝑏 =", ON_THE_STAIRS, "no primal", BEST, "negative eigenvalues", "f itself", "is class"],
    ),
    "hard Gaussian": (
        sample("moons", mode="kernel", C=math.inf),
        ["Now 𝑏 =", ON_THE_STAIRS, "meet at 807.", BEST, "Passes", "f/‖w‖", "is class"],
    ),
}


def words_of(user, title):
    """Gather those of every chart. Each must have named axes, and be readable in its middle."""
    panel, words = user.tab(title), []
    for name in panel.chart_ids or [""]:
        user.session.set_look(chart=name)
        user.calm()
        panel.grab()
        words += [each.text() for each in panel.findChildren(QLabel) if each.isVisible()]
        words += [each.toPlainText() for each in panel.findChildren(Prose) if each.isVisible()]
        for chart in charts_of(panel) if name else []:
            assert chart.notes.across and chart.notes.up and "nan" not in " ".join(chart.notes.read(chart.plane.middle))
    return " ".join(words).replace("\N{NO-BREAK SPACE}", " ")


def charts_of(panel):
    return [each for each in panel.findChildren(Chart) if each.isVisible()]


@pytest.mark.parametrize("state", AWKWARD)
def test_every_tab_and_tool_explains_an_awkward_state(launch, state):
    scene, phrases = AWKWARD[state]
    user = launch(scene)
    user.push("Hulls")
    user.push("Influence")
    compare(user, "Perceptron")
    user.key("W", "Ctrl+A")
    texts = [words_of(user, title) for title in TITLES]
    user.key("B")
    texts.append(readout(user))
    user.canvas.grab()
    for phrase, text in zip(phrases, texts, strict=True):
        assert phrase in text and not re.search(r"\bnan\b", text)
    user.key("L")
    user.canvas.grab()
    assert readout(user).startswith("f =") and "nan" not in readout(user)


def test_no_tab_gives_away_a_hidden_solution(launch):
    """Every number that a tab shows is one that it shows with another answer too."""

    def numbers_shown(scene):
        user = launch(scene)
        user.key("H")
        return user, [re.findall(r"\d[\d.]*", words_of(user, title)) for title in TITLES]

    scene = sample("outlier")
    _, others = numbers_shown(edits.flip(scene, np.arange(0, 30, 3)))
    user, numbers = numbers_shown(scene)
    assert numbers == others
    assert [title for title in TITLES if "hidden" not in words_of(user, title)] == ["Kernel"]
    assert not user.tab("Step").pictures.isVisible()
    for panel in map(user.tab, ("Problem", "Tune")):
        for name in panel.chart_ids:
            user.session.set_look(chart=name)
            assert charts_of(panel) == []
    points = user.tab("Points")
    assert not points.staircase.isVisible() and points.table.model().index(0, 4).data() == "—"
    assert not user.window.commands["keep_support"].isEnabled()


def test_every_tab_fits_a_small_screen_and_names_its_controls(launch):
    window = launch(sample("moons", 40, mode="kernel", kernel="poly")).window
    for number in range(window.inspector.count()):
        window.inspector.setCurrentIndex(number)
        pause(20)
        needed = window.minimumSizeHint()
        assert needed.width() <= 1278 and needed.height() <= 690
        controls = [
            each for kind in (QAbstractButton, QComboBox, QLineEdit, QSlider) for each in window.findChildren(kind)
        ]
        shown = [each for each in controls if each.isVisible() and not isinstance(each.parent(), QTabBar)]
        assert len(shown) > 25
        assert [each for each in shown if not (each.accessibleName() and each.toolTip())] == []


def test_every_view_keeps_a_points_number_after_a_deletion(launch, monkeypatch):
    user = launch(scene_of([(9, 9), (8, 9), (3, 3)], [(1, 1)], mode="hard"))
    for place in ((9, 9), (8, 9)):
        user.click(place)
        user.key("Del")
    user.key("R", "End")
    user.click((3, 3))
    step, points, kernel = (user.tab(title) for title in ("Step", "Points", "Kernel"))
    user.move((1, 1))
    texts = {"hover": user.canvas.bubble.text(), "note": user.canvas.findChild(NoteCard).notes[0].title}
    user.click((1, 1), modifier=SHIFT)
    user.calm()
    user.key("B")
    texts |= {"kernel": kernel.prose.toPlainText(), "probe": user.canvas.tool.readout.text()}
    texts |= {"step": step.prose.toPlainText(), "pair": step.pair[0].text() + step.pair[1].text()}
    numbers = {name: "".join(sorted(set(re.findall(r"#(\d)", text)))) for name, text in texts.items()}
    assert numbers == {"hover": "4", "note": "3", "kernel": "34", "probe": "34", "step": "34", "pair": "34"}
    assert [points.table.rows.index(line, NUMBER).data() for line in range(2)] == ["3", "4"]
    written = []
    monkeypatch.setattr(labels, "draw_text", lambda *arguments: written.append(arguments[3]))
    user.push("Numbers")
    wait_until(lambda: written)
    assert set(written) == {"3", "4"}
