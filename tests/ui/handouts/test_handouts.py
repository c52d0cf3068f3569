"""Decks and tabs as files, read back by an HTML parser and a PDF reader."""

import base64
import io
import re
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from svmstudio.cli import main
from svmstudio.formats.documents.reading import decode
from svmstudio.formats.documents.writing import save
from svmstudio.formats.resources import RESOURCES
from svmstudio.playground.scenes import comparing
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.slide import Look, Question, Slide
from svmstudio.ui.handouts.render import render_tab
from tests.ui.file_actions import export, open_export, save_export
from tests.ui.scenes import sample, three_points

HOSTILE = '</h2><script>a("b")</script><img src=x>&amp;'
THREE = three_points(mode="hard")
DECK = [
    Slide(THREE, title="Three points", caption=r"The width is {margin}. $$\frac{2}{\|w\|}$$", task="Drag one."),
    Slide(THREE, Look(stage=0.5), "A step", task="How wide?", question=Question("margin", working="Twice root two.")),
    Slide(replace(sample("moons", mode="kernel"), classes=(HOSTILE, "b")), title=HOSTILE, caption=HOSTILE),
]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data * (self.lasttag not in ("style", "script"))

    def all(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]


def lesson(name):
    return decode(next((RESOURCES / "lessons").glob(f"*-{name}.svmstudio")).read_bytes(), "")


def words(page):
    return "".join(page.extract_text().split())


@pytest.fixture
def render(qapp, tmp_path):
    def run(name, *options, slides=DECK):
        save(slides, tmp_path / "deck.svmstudio")
        assert main(["render", str(tmp_path / "deck.svmstudio"), "-o", str(tmp_path / name), *options]) == 0
        return tmp_path / name

    return run


def test_the_web_page_needs_nothing_else_and_text_stays_text(render):
    page = Page(render("a.html", "--all"))
    assert len(page.all("section")) == 3 and len(page.all("script")) == 1 and page.text.count(HOSTILE) >= 3
    assert all(image["src"].startswith("data:image/") for image in page.all("img"))
    assert not any({"onerror", "onload"} & attributes.keys() for _, attributes in page.tags)
    assert {each["href"] for _, each in page.tags if "href" in each} == {"#top", "#scene-1", "#scene-2", "#scene-3"}
    assert "The width is 2.83." in page.text and "Drag one." in page.text and "root two" not in page.text
    assert r"\frac{2}{\|w\|}" in [image["alt"] for image in page.all("img")]


@pytest.mark.parametrize("tab", ["step", "points", "objective"])
def test_withheld_answers_are_nowhere_in_the_file(render, tab):
    question = Question("alpha 1", working="By stationarity.")
    slides = [Slide(THREE, Look(stage=0.5, tab=tab), task="What is α₁?", question=question)]
    bare, full = (Page(render("a.html", "--all", *each, slides=slides)) for each in ((), ("--answers",)))
    bare, full = (re.sub(r"data:image/[^']*", "", each.text + str(each.tags)) for each in (bare, full))
    assert all(each in full and each not in bare for each in ("1/4", "0.25", "By stationarity.", "'form'"))
    assert full.count("1/4") > 1  # the tab has it too


def test_a_hidden_solution_follows_only_with_answers(render):
    slides = [Slide(THREE, Look(hidden=True), caption="It is {margin} wide.", task="Press H.", check="revealed")]
    bare, full = (Page(render("a.html", "--all", *each, slides=slides)) for each in ((), ("--answers",)))
    assert "It is ? wide." in bare.text and "2.83" not in bare.text and len(bare.all("img")) == 1
    assert "It is 2.83 wide." in full.text and len(full.all("img")) == 2


@pytest.mark.parametrize("answers", [[], ["--answers"]])
def test_the_pdf_has_contents_and_a_page_to_a_scene(render, answers):
    contents, first, second, third = map(words, PdfReader(render("a.pdf", "--all", *answers)).pages)
    assert "Contents1.Threepoints2.Astep3." in contents
    assert "1.Threepoints" in first and "Thewidthis2.83." in first and "TryitinSVMStudio.Dragone." in first
    assert ("Update1" in second) == ("Twiceroottwo." in second) == bool(answers)
    assert third.count("".join(HOSTILE.split())) >= 2


def test_the_points_table_is_whole(render):
    X = np.column_stack([np.arange(101.0, 161), np.arange(60) % 7])
    scene = Scene(X, np.where(X[:, 0] > 130, 1.0, -1.0), np.arange(60), classes=("<b>⟦no⟧", "yes"))
    slides = [Slide(scene, Look(tab="points"), presents_tab=True)]
    page, pages = (
        Page(render("a.html", "--all", slides=slides)),
        PdfReader(render("a.pdf", "--all", slides=slides)).pages,
    )
    for text in (page.text, "".join(map(words, pages))):
        assert all(f"{row + 1}yes{101 + row}{row % 7}" in text for row in range(30, 60)) and text.count("holds") == 60
    assert len(page.all("tr")) == 61 and page.text.count("<b>⟦no⟧") == 30


def test_what_the_words_mention_is_drawn(render):
    def has_red(position):
        page = Page(render("a.html", "--all", slides=[Slide(THREE, Look(position=position, stage=0.5))]))
        pixels = np.array(Image.open(io.BytesIO(base64.b64decode(page.all("img")[position]["src"].partition(",")[2]))))
        return (np.abs(pixels[: len(pixels) * 3 // 4].astype(int) - (0xB3, 0x26, 0x1E)).sum(axis=2) < 25).sum() > 50

    assert has_red(0) and not has_red(1)  # which is the optimum
    slides = [
        lesson("several-classes")[-1],
        Slide(comparing.add(THREE, comparing.rival("logistic")), Look(tab="points")),
    ]
    page = Page(render("a.html", "--all", "--answers", slides=slides))
    assert {"A against B", "A against C", "B against C"} < {each["alt"] for each in page.all("img")}
    assert "Main model2.8320" in page.text and "Logistic regression" in page.text


def test_a_long_caption_goes_on_over_further_pages(render):
    caption = "\n\n".join(f"Line {number}." for number in range(120))
    pages = PdfReader(render("a.pdf", "--all", slides=[Slide(THREE, caption=caption)])).pages
    text = "".join(map(words, pages))
    assert len(pages) > 1 and all(f"Line{number}." in text for number in range(120))


def test_a_figure_has_its_size_and_states_its_settings(render):
    slides = [Slide(sample("moons", mode="kernel", C=7.0, gamma=0.25))]
    (page,) = PdfReader(render("a.pdf", "--size", "12x9", "--state-settings", slides=slides)).pages
    assert [float(side) * 2.54 / 72 for side in page.mediabox[2:]] == pytest.approx([12, 9], abs=0.04)
    assert "RBF(Gaussian)" in words(page) and "C=7" in words(page) and "=0.25" in words(page)
    image = Image.open(render("a.png", "--size", "12,5 × 9 cm"))
    assert image.width / image.info["dpi"][0] * 2.54 == pytest.approx(12.5, abs=0.03)


@pytest.mark.parametrize("tab", ["step", "points", "objective", "tune", "kernel", "lift"])
def test_any_tab_is_a_picture(render, tab):
    drawn = list(ElementTree.parse(render("a.svg", "--tab", tab, slides=[Slide(sample("outlier"))])).iter())
    assert len(drawn) > 100 and "…" not in "".join(each.text or "" for each in drawn)


def test_one_chart_is_drawn_alone_and_an_unknown_one_is_refused(tmp_path):
    def drawn(chart, alone):
        render_tab(Slide(sample("outlier"), Look(tab="kernel", chart=chart)), tmp_path / "a.pdf", alone)
        return words(PdfReader(tmp_path / "a.pdf").pages[0])

    whole, alone = drawn("eigenvalues", False), drawn("eigenvalues", True)
    assert "Eigenvalue" in whole and "Mercer" in whole and "Eigenvalue" in alone and "Mercer" not in alone
    with pytest.raises(ValueError, match="choose from matrix, eigenvalues, profile"):
        drawn("map", True)


@pytest.mark.parametrize("options", [["--size", "2x2"], ["--answers"], ["--all"], ["--tab", "other"]])
def test_what_cannot_be_made_is_refused(tmp_path, options):
    save(DECK, tmp_path / "deck.svmstudio")
    try:
        code = main(["render", str(tmp_path / "deck.svmstudio"), "-o", str(tmp_path / "a.png"), *options])
    except SystemExit as refusal:
        code = refusal.code
    assert code == 2 and not (tmp_path / "a.png").exists()


def test_the_window_exports_a_lesson_and_a_tab(user, tmp_path):
    user.window.lessons.open(1)
    dialog = open_export(user, "handout")
    dialog.controls.controls["answers"].click()
    save_export(user, dialog, tmp_path / "a.pdf")
    pages = PdfReader(tmp_path / "a.pdf").pages
    assert len(pages) > len(user.window.context.document.slides) and "Answer:" in words(pages[-1])
    user.key("PgDown", "Alt+3")
    user.chart("Problem", "gap")
    tab = user.tab("Problem")
    size = tab.size()
    export(user, "tab_pdf", tmp_path / "b.pdf")
    assert "primal" in words(PdfReader(tmp_path / "b.pdf").pages[0]) and tab.size() == size
