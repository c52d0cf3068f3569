import re
from fractions import Fraction

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

import svmstudio
from svmstudio.analysis.pair import prospect
from svmstudio.core.solver.rules import RULES
from svmstudio.formats.documents.reading import decode
from svmstudio.formats.documents.writing import encode
from svmstudio.playground.deck.deck import Deck
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.settings import Settings
from tests.playground.paper import homework
from tests.ui.onlooker import choose_entry, told
from tests.ui.scenes import sample
from tests.ui.user import SHIFT

TABLE = [  # i, j, the two errors, η, the top, L and H, then α, b and the dual afterwards
    (2, 3, "−1", "1", "13", "2/13", "0", "∞", "0, 2/13, 2/13", "−23/13", "2/13"),
    (1, 2, "−6/13", "0", "1", "−4/13", "0", "2/13", "2/13, 0, 2/13", "−11/13", "36/169"),
    (1, 3, "0", "10/13", "8", "1/4", "0", "∞", "1/4, 0, 1/4", "−2", "1/4"),
]


def choose(user, i, j):
    user.click(user.session.scene.X[i - 1])
    user.click(user.session.scene.X[j - 1], modifier=SHIFT)
    user.calm()
    user.push("Update the pair")
    return user.settle()


def value_of(name, text):
    return re.search(rf"(?ms)^ *{re.escape(name)} (?:= .*? )??= (\S+)$", text)[1]


@pytest.fixture
def by_hand(launch):
    user = launch(sample("three", mode="hard"))
    user.tab("Step")
    user.push("By hand")
    return user


def test_the_worked_table_is_reproduced_with_the_mouse(by_hand):
    user = by_hand
    assert "Every multiplier is 0" in told(user) and "3 points break" in user.tab("Step").controls.advice.text()
    for i, j, *numbers, alpha, b, dual in TABLE:
        frame, text = choose(user, i, j), told(user)
        assert [value_of(name, text) for name in ("E_{i}", "E_{j}", "η", "α_{j}^{top}", "L", "H")] == numbers
        assert f"You chose #{i} and #{j}" in text and f"α = ({alpha})" in text and f"b = {b}. The dual" in text
        assert text.endswith(f"and is {dual}.")
        drawn = frame.field.curves(0)[0] @ frame.model.w
        assert drawn == pytest.approx([-float(Fraction(b.replace("−", "-")))] * len(drawn))
    assert user.status == "Converged after 3 updates."
    assert user.tab("Step").controls.tally.text().endswith("3 of them yours. The solver alone takes 1.")
    user.push("Select point j")
    assert list(user.session.selection) == [2]


def test_a_stuck_pair_says_why_and_a_move_can_be_taken_back_or_finished(by_hand):
    user = by_hand
    assert choose(user, 1, 2).position == 0 and "L = H = 0" in QToolTip.text()
    choose(user, 3, 2)
    assert "You chose #3 and #2" in told(user)
    choose(user, 1, 2)
    user.key(",")
    user.settle()
    assert choose(user, 1, 3).position == 2 and user.session.frame.run.problem.pairs == ((2, 1), (0, 2))
    user.key("End")
    assert user.settle().model.alpha == pytest.approx([0.25, 0, 0.25], abs=1e-6)


def test_a_run_branches_at_any_place_and_reopens_there(launch):
    first, user = launch(sample("outlier")), launch()
    first.tab("Step")
    first.session.conductor.seek(2)
    before = first.settle().model
    j = int(prospect(before, 7, np.arange(30)).gain.argmax())
    after = choose(first, 8, j + 1).model
    assert np.flatnonzero(~np.isclose(after.alpha, before.alpha)).tolist() == sorted([7, j])
    first.key("L")
    first.drag((-2, 1), (2, -1))
    user.window.context.document.start(Deck(decode(encode([first.session.snapshot()]), "a")))
    frame = user.settle()
    assert (frame.position, frame.playing) == (3, False) and frame.model.alpha == pytest.approx(after.alpha)
    assert user.canvas.tool.line.w == pytest.approx(first.canvas.tool.line.w)
    user.key(",")
    assert "The rule chose" in told(user)


def test_the_rule_is_chosen_in_the_tab_and_raced_in_the_next(launch):
    user = launch(scene := sample("overlap", 40))
    QTest.keyClick(user.tab("Step").controls.rule, Qt.Key.Key_Down)
    user.settle()
    assert "they are the most violating pair" in told(user)
    race = user.chart("Problem", "race")
    counts = {rule: len(svmstudio.fit(scene.X, scene.y, rule=rule, pairs_only=True).updates) for rule in RULES}
    assert {rule: lap.updates for rule, lap in race.laps.items()} == counts
    assert all(f"{count:,} updates" in " ".join(race.chart.notes.key.marks) for count in counts.values())


def test_a_step_is_copied(by_hand):
    choose(by_hand, 2, 3)
    by_hand.window.commands["copy_step_markdown"].trigger()
    by_hand.calm()
    assert r"= \tfrac{2}{13}" in QGuiApplication.clipboard().text()


def test_the_jumps_find_their_updates_and_go_round(launch):
    user = launch(sample("outlier"))
    updates = list(user.session.frame.run.trace)
    on_edge = [number for number, update in enumerate(updates, 1) if {0.0, 1.0} & set(update.after)]
    for expected in on_edge[:3]:
        user.key("C")
        assert user.settle().position == expected and " meets " in told(user)
    user.key("End")
    user.click(user.session.scene.X[0])
    user.push("Next update of this point")
    assert user.settle().position == next(number for number, each in enumerate(updates, 1) if 0 in each.indices)


def test_corrections_twins_joint_steps_and_working_sets_are_told_as_such(launch):
    user = launch(sample("three", mode="hard"))
    user.click((3, 3))
    user.key("Del")
    user.key(*"," * user.settle().total)
    assert "was −0.25 and not 0" in told(user) and "#3: α 0.25 → 0" in told(user)
    user.session.load(edits.new_scene(np.ones((2, 2)), np.array([1.0, -1.0]), Settings()))
    assert "zero curvature" in told(user) and "cuts the step short" in told(user)
    user.session.load(sample("moons", 1500, mode="kernel", C=1000))
    trace = user.settle().run.trace
    user.session.conductor.seek(1)
    assert f"working set of {trace.batches[0].scope:,} of the 1,500" in told(user)
    user.session.conductor.seek(next(number for number, each in enumerate(trace, 1) if len(each.indices) > 2))
    assert "Newton" in told(user) and user.tab("Step").heading.text().startswith("Joint step")


def test_a_finished_run_is_explained_by_an_example_which_the_timeline_can_join(launch):
    user = launch(homework("hard"))
    tab, total = user.tab("Step"), user.session.frame.total
    example = tab.step.position
    assert 1 < example < total == user.session.frame.position and "Example" in tab.heading.text()
    user.push("Select point i")
    assert list(user.session.selection) == [tab.step.rows[0]]
    user.push("Go to this update")
    user.calm()
    assert user.session.frame.position == tab.step.position == example and not tab.go_there.isVisible()
    user.session.conductor.seek(total)
    user.calm()
    assert "the last" in tab.heading.text()


def test_the_rare_commands_are_under_more(launch):
    user = launch(sample("overlap", 20, rule="random"))
    menu = user.tab("Step").controls.more.menu()
    *settings, copies = menu.actions()
    assert [each.objectName() for each in settings] == ["pairs_only", "next_seed"] and len(copies.menu().actions()) == 4
    menu.popup(QPoint())
    choose_entry(menu, settings[1])
    assert user.session.scene.settings.seed == 1
