import re
import unicodedata

import pytest
from PySide6.QtGui import QGuiApplication

from svmstudio.playground.text.numbers import fractions_wanted, using_fractions
from tests.playground.paper import homework
from tests.ui.onlooker import card, told
from tests.ui.scenes import sample


@pytest.fixture(autouse=True)
def fractions_again_afterwards():
    with using_fractions(True):
        yield


def on_show(user):
    return user.chart("Problem", "written")


def read(user, written):
    user.calm()
    return unicodedata.normalize("NFKC", written.view.toPlainText()).replace("\N{WORD JOINER}", "")


def lit(written):
    parts = re.findall(
        r"<(?:p|td|span) [^>]*(?:background-color|bgcolor)[^>]*>(.*?)</(?:p|td|span)>", written.view.toHtml(), re.S
    )
    return [unicodedata.normalize("NFKC", re.sub("<[^>]*>", "", each)).strip() for each in parts]


def test_it_follows_edits_and_lights_the_selected_point(launch):
    user = launch(homework("hard"))
    written = on_show(user)
    assert "α1 = 1/2, α2 = 0, α3 = 2, α4 = 0, α5 = 5/2" in read(user, written) and "#3" not in lit(written)
    user.session.configure(mode="soft", C=2.0)
    assert "α1 = 2/5, α2 = 0, α3 = 8/5, α4 = 0, α5 = 2" in read(user, written)
    user.click((3, 3))
    user.calm()
    assert {"#3", "α3"} <= set(lit(written)) and "#1" not in lit(written)
    user.push("Copy as LaTeX")
    assert r"\alpha_{3} = \tfrac{8}{5}" in QGuiApplication.clipboard().text()
    user.drag((3, 3), (3.3, 3.4))
    assert "in decimals, because" in read(user, written) and not re.search(r"\d/\d", read(user, written))
    user.key("Ctrl+Z")
    assert "α3 = 8/5" in read(user, written)


def test_a_hidden_solution_leaves_only_the_problem(launch):
    user = launch(homework("hard"))
    written = on_show(user)
    user.key("H")
    assert "optimal" not in written.view.toPlainText()
    assert "The dual problem" in read(user, written) and "optimal" not in read(user, written)
    user.session.load(sample("xor", 4, mode="hard"))
    assert "no solution" not in read(user, written)
    user.key("H")
    assert "no solution to write out" in read(user, written)


def test_it_is_offered_up_to_twelve_points_and_rests_out_of_sight(launch):
    user = launch(sample("overlap", 12))
    written = user.tab("Problem").shown
    assert "The dual problem" in read(user, written)
    user.click((0, 2.5))
    assert read(user, written) == "" and "written" not in user.tab("Problem").chart_ids


def test_the_table_the_result_and_the_card_follow_the_switch(launch):
    user = launch(homework())
    table, result = user.tab("Points").table.rows, user.window.sidebar.result
    user.push("More results")
    user.click((3, 3))
    assert "α = 8/9 of 1" in card(user) and "−2/3 x₁ + 4/3 x₂ − 1" in " ".join(result.formula.text().split())
    assert [table.cells.text(4, column) for column in (4, 6, 7, 8)] == ["1", "1/3", "√5/10", "2/3"]
    assert result.values.text().startswith("3√5/5\n")
    user.window.commands["fractions"].trigger()
    assert "α = 0.889 of 1" in card(user) and result.values.text().startswith("1.34\n")
    assert table.cells.text(4, 8) == "0.667"


def test_one_switch_serves_every_window_and_is_remembered(launch):
    first, second = launch(homework()), launch(homework())
    written = on_show(first)
    assert re.search(r"\d/\d", told(second)) and not re.search(r"\d\.\d", told(second))
    first.push("Fractions")
    assert "α1 = 0.5556" in read(first, written)
    assert re.search(r"\d\.\d", told(second)) and not re.search(r"\d/\d", told(second))
    with using_fractions(True):
        launch()
        assert not fractions_wanted()
