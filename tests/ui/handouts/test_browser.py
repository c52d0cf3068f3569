"""Use a handout in Chromium, with real clicks and keys."""

import base64
import io
import json
import os
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest
from pypdf import PdfReader

from svmstudio.playground.deck.answers import judge
from svmstudio.playground.deck.captions import live_value
from svmstudio.playground.deck.results import frame_of
from svmstudio.playground.practice import fields
from svmstudio.playground.practice.exercises import exercise
from svmstudio.playground.scenes.slide import Look, Question, Slide
from svmstudio.ui.handouts.render import render_handout
from tests.ui.handouts.browser import CHROMIUM, Browser
from tests.ui.scenes import three_points

pytestmark = pytest.mark.skipif(not CHROMIUM or os.name != "posix", reason="needs Chromium")

THREE, EXERCISE = three_points(mode="hard"), exercise("hard", 1)
BY_HAND = Slide(
    THREE,
    Look(position=0),
    "By hand",
    "Update {update} has α₂ = {alpha 2}.",
    "Update points 2 and 3.",
    "hand_moves = 1 and alpha 2 > 0",
    presents_tab=True,
)
WIDTH = Slide(THREE, title="Width", task="How wide?", question=Question("margin", working="Twice root two."))
CHOICES = ("Point 1", "alpha 1 = 0"), ("Point 2", "alpha 2 = 0")
DECK = [BY_HAND, WIDTH, replace(WIDTH, title="Idle", question=Question(choices=CHOICES)), EXERCISE.slide("Find it")]
TYPED = [
    "2.83",
    "2.8",
    "3",
    "2.82",
    "2.9",
    "2,83",
    "２。８３",
    "2√2",
    "2*sqrt(2)",
    "根号8",
    "4/√2",
    "4/(√2)",
    "4/(√2",
    "4/2)",
    "−2.83",
    "1.41",
    "0.707",
    "4",
    "283e-2",
    "∞",
    "1/0",
    "√(1/0)",
    "",
    "abc",
    "1½",
    "1 1/2",
    "½",
    "constructor",
    ".72",
    "13/18",
    "0.72",
    "0.7",
    "0.722",
    "13/9",
    "-2/3",
    "-0.67",
    "2/3",
    "6√13/13",
    "0",
    "0.0",
    "+1",
    "1e99/1e-99",
    "1,3",
    "5 4 1",
    "x1, x3, x3",
    "#1，#4、5",
    "1 3 4 5",
    "9",
    "01",
]


@pytest.fixture(scope="module")
def opened(qapp, tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout")
    render_handout(DECK, folder / "deck.html", answers=True)
    (folder / "other.html").write_text("<p>Another page")
    with closing(Browser(folder / "profile")) as browser:
        yield browser, folder


def test_stepping_back_and_answering(opened):
    browser, folder = opened

    def seen():
        picture = "[...document.querySelectorAll('#scene-1 .plot img')].findIndex(each => each.checkVisibility())"
        return (
            browser.of(".steps input", "value"),
            browser.value(picture),
            " ".join(browser.of("#scene-1", "innerText").split()),
        )

    browser.open(folder / "deck.html", 390)
    assert browser.value("document.documentElement.scrollWidth") <= 390
    assert seen()[:2] == ("0", 0) and "Update 0 has α₂ = 0." in seen()[2]
    browser.click(".steps input + button")
    stepped = seen()
    assert stepped[:2] == ("1", 1) and "Update 1 has α₂ = 2/13." in stepped[2] and "Update 0" not in stepped[2]
    assert "i = #2, j = #3" in stepped[2]  # where the solver would have taken 1 and 3
    browser.open(folder / "other.html", 390)
    browser.back()
    assert seen() == stepped
    browser.click(".steps button")
    assert seen()[:2] == ("0", 0)

    browser.enter("#scene-2 form input", "1.41")
    assert "That is the half" in (text := browser.of("#scene-2", "innerText")) and "Twice root two" not in text
    browser.enter("#scene-2 form input", "2√2")
    assert "Right." in (text := browser.of("#scene-2", "innerText")) and "Twice root two" in text
    for choice, verdict in enumerate(["Not quite.", "Right."]):
        browser.click(f"#scene-3 button[value='{choice}']")
        assert browser.of("#scene-3 output", "value") == verdict


def test_the_page_judges_as_the_window_does(opened):
    def in_window(judge, typed):
        try:
            right, hint = judge(typed)
        except ValueError as error:
            return str(error)
        return "Right." if right else hint

    browser, folder = opened
    browser.open(folder / "deck.html")
    judges = [partial(judge, name="margin", value_of=partial(live_value, frame=frame_of(WIDTH)))]
    judges += [partial(fields.judge, EXERCISE, each.name) for each in fields.fields(EXERCISE)]
    answer = "box.value = typed; box.form.requestSubmit(); return box.form.querySelector('output').value"
    boxes = "[...document.querySelectorAll('form input')]"
    in_page = browser.value(f"{boxes}.map(box => {json.dumps(TYPED)}.map(typed => {{ {answer} }}))")
    for each, verdicts in zip(judges, in_page, strict=True):
        assert dict(zip(TYPED, verdicts, strict=True)) == {typed: in_window(each, typed) for typed in TYPED}
    assert len({verdict for each in in_page for verdict in each}) > 12


def test_printing_keeps_a_scene_on_one_page_and_shows_the_answers(opened):
    browser, folder = opened
    browser.open(folder / "deck.html")
    printed = PdfReader(io.BytesIO(base64.b64decode(browser.call("Page.printToPDF")["data"])))
    pages = ["".join(each.extract_text().split()) for each in printed.pages]
    for first, last in (("2Width", "Twiceroottwo."), ("3Idle", "Answer:Point2."), ("4Findit", "α5=")):
        assert any(first in each and last in each.partition(first)[2] for each in pages)
