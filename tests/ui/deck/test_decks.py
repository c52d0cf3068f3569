"""A lecturer builds a deck in the window, and presents it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from svmstudio.formats.documents.reading import decode
from svmstudio.formats.documents.writing import encode
from svmstudio.ui.canvas.layers.guesses import shown_guesses
from svmstudio.ui.controls.mode import ModelControls
from svmstudio.ui.kit.text.formulas import cached_svg, natural_size, pieces
from svmstudio.ui.kit.text.markup import as_html
from svmstudio.ui.menus.help import Manual
from tests.ui.scenes import three_points
from tests.ui.user import pause

PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"


def write(user, title, caption="", task=""):
    user.key("F2")
    QTest.keyClicks(user.window.focusWidget(), title)
    for text in (caption, task):
        QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_Tab)
        QTest.keyClicks(user.window.focusWidget(), text)
    QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_Escape)
    user.settle()


def titles(user):
    return [slide.title for slide in user.window.context.document.slides]


def typeset(user, caption):
    user.window.context.document.describe_scene("", caption, "")
    user.calm()
    return user.window.caption_bar.caption.toPlainText()


def test_building_a_deck(user):
    bar, document = user.window.caption_bar, user.window.context.document
    assert bar.isHidden()
    write(user, "First", "Has {points} points, 0 hidden", "Add one")
    assert bar.caption.toPlainText() == "Has 30 points, 0 hidden" and not user.session.look.hidden
    user.key("Ctrl+D")
    user.click((0, -2))
    write(user, "Second")
    user.push("Add a copy of this scene")
    write(user, "Third")
    user.key("Ctrl+PgUp", "Ctrl+PgUp", "Ctrl+PgUp", "Ctrl+PgDown")
    assert titles(user) == ["First", "Third", "Second"] and bar.place.text() == "2 of 3"
    user.key("Ctrl+Shift+D")
    assert titles(user) == ["First", "Second"]
    user.window.commands["restore_scene"].trigger()
    saved = [(slide.title, slide.task, len(slide.scene.y)) for slide in decode(encode(document.slides), "deck")]
    assert saved == [("First", "Add one", 30), ("Second", "", 31), ("Third", "", 31)]
    user.push("Previous scene")
    assert bar.title.toPlainText() == "Second"


def test_a_deleted_scene_stays_with_its_document(user):
    user.key("Ctrl+D", "Ctrl+Shift+D")
    assert user.window.commands["restore_scene"].isEnabled()
    user.key("Ctrl+N")
    assert not user.window.commands["restore_scene"].isEnabled()


def test_a_reset_returns_to_the_scene_as_it_was_added(user):
    user.click((0, -2))
    user.key("Ctrl+D", "PgUp", "Ctrl+1", "Ctrl+Backspace", "0")
    assert (len(user.session.scene.y), user.session.scene.settings.mode) == (31, "soft")
    user.key("Ctrl+Z")
    assert len(user.session.scene.y) == 0


def test_words_stay_text(user):
    bar, tag = user.window.caption_bar, '<img src="dot.png"> <a href="page">link</a>'
    write(user, "*a* $b$ <i>", tag, tag)
    assert (bar.title.toPlainText(), bar.caption.toPlainText()) == ("*a* $b$ <i>", tag)


def test_a_long_caption_scrolls_and_leaves_a_canvas(user):
    user.window.context.document.describe_scene("Long " * 200, "A line.\n" * 300, "Much to do. " * 200)
    pause(20)
    assert user.window.size().toTuple() == (1280, 720) and user.canvas.height() >= 300
    assert user.window.caption_bar.caption.verticalScrollBar().maximum() > 0


@pytest.mark.parametrize(("opening", "closing"), [(r"\frac{1}{", "}"), (r"\left(", r"\right)"), ("x^{", "}")])
def test_a_formula_nested_too_deep_shows_as_its_source(user, opening, closing):
    within, beyond = (f"{opening * depth}x{closing * depth}" for depth in (7, 8))
    assert typeset(user, f"${within}$ ${beyond}$") == f"{PICTURE} {beyond}"


def test_formulas_past_the_hundredth_show_as_typed(user):
    assert typeset(user, "$x$" * 102) == PICTURE * 100 + "$x$$x$"


def test_a_text_past_the_limit_shows_as_typed(user):
    assert typeset(user, "*a*{points}".ljust(5_000, ".")).startswith("a30.")
    assert typeset(user, "*a*{points}".ljust(5_001, ".")).startswith("*a*{points}.")
    assert typeset(user, "_{" * 20_000) == "_{" * 20_000
    assert typeset(user, "word " * 20_000) == "word " * 10_000 + "…"


def test_writing_in_one_field_leaves_long_texts_in_the_others_whole(user):
    document, long = user.window.context.document, "word " * 12_000
    document.describe_scene("", long, long)
    user.key("F2")
    QTest.keyClicks(user.window.focusWidget(), "T")
    (slide,) = decode(encode(document.slides), "deck")
    assert (slide.title, slide.caption, slide.task) == ("T", long, long)


def test_present(user):
    window = user.window
    parts = window.menuBar(), window.places.toolbar, window.places.sidebar_card, window.places.inspector_card

    def shown():
        return [part.isVisible() for part in parts]

    user.push("Present")
    user.settle()
    assert window.isFullScreen() and not any(shown()) and user.canvas.picture.zoom >= 1.3
    user.key("M")
    assert shown() == [False, True, True, False]
    user.key("M", "I")
    assert shown() == [False, False, False, True]
    user.key("I")
    user.click((0, -2))
    user.push("Kernel")
    (strip,) = (each for each in window.findChildren(ModelControls) if each.isVisible())
    user.type(strip.sliders["C"].box, "7")
    scene = user.settle().scene
    assert (len(scene.y), scene.settings.mode, scene.settings.C) == (31, "kernel", 7)
    buttons = [each for each in window.findChildren(QAbstractButton) if each.isVisible()]
    assert all(each.toolTip() and each.accessibleName() for each in buttons)
    user.key("N", "Esc")
    assert window.isFullScreen() and not len(user.session.selection)
    user.key("Esc")
    assert not window.isFullScreen() and all(shown()) and user.canvas.picture.zoom == 1 and not strip.isVisible()


def test_escape_leaves_the_tool_before_present(user):
    user.key("F5", "L", "Esc")
    assert user.window.isFullScreen() and user.canvas.tool is user.canvas.point_tool
    user.key("Esc")
    assert not user.window.isFullScreen()


def test_the_keys_of_present_are_among_the_shortcuts(user):
    user.key("Shift+F1")
    listed = user.window.findChild(Manual).page.toPlainText()
    assert "Esc\nLeave Present" in listed and "Right · Down\nNext scene, in Present" in listed


def test_guesses_have_their_own_colours_and_the_widest_is_marked_on_reveal(launch):
    user = launch(three_points())
    user.key("H", "L")
    for line in (((1.5, 1), (1.5, 3)), ((1, 3), (3, 1)), ((3.5, 1), (3.5, 3))):
        user.drag(*line)
        user.key("Shift+L")
    guesses = shown_guesses(user.canvas.picture)
    assert len({each.ink for each in guesses}) == 3 and not any(each.is_widest for each in guesses)
    user.key("H")
    first, second, third = (each.label for each in shown_guesses(user.canvas.picture))
    assert "widest" not in first and second.startswith("B: width 2.8") and second.endswith("the widest")
    assert third == "C: 1 wrong"
    user.push("Clear the kept lines")
    assert not user.session.look.guesses


def test_escape_from_the_editor_stays_in_present(user):
    user.key("F5")
    write(user, "Live")
    assert user.window.isFullScreen() and titles(user) == ["Live"]


def test_present_ends_with_full_screen_and_remembers_the_inspector(user):
    user.key("I", "F5", "I")
    user.window.showNormal()
    assert user.window.places.toolbar.isVisible() and user.window.places.inspector_card.isHidden()
    assert not user.window.commands["present"].isChecked()


def test_present_brings_the_tab_that_a_scene_speaks_of(user):
    user.window.lessons.open(8)
    user.key("F5")
    assert not user.window.inspector.isVisible()
    user.key("PgDown", "PgDown")
    assert user.window.inspector.isVisible() and user.session.look.tab == "lift"


@pytest.mark.parametrize(
    "formula",
    [
        r"f(x) = \begin{cases} 1 & x > 0 \\ -1 & \text{其他} \end{cases}",
        r"\begin{aligned} \min\ & \tfrac12\|w\|^2 \\ \text{s.t. } & y_i f(x_i) \ge 1 \end{aligned}",
    ],
)
def test_lecturers_formulas_are_typeset(user, formula):
    assert typeset(user, f"Thus $${formula}$$ holds.") == f"Thus\n{PICTURE}\nholds."


@pytest.mark.parametrize("formula", [r"\text{间隔} = 2", r"\begin{aligned} \text{间隔}\ & 2 \\ a & b \end{aligned}"])
def test_chinese_in_a_formula_is_drawn_as_text_and_not_as_a_box(user, formula):
    assert typeset(user, f"${formula}$") == PICTURE
    assert cached_svg(formula).count(">间隔</text>") == 1 and "<rect" not in cached_svg(formula)


def test_formulas_take_latexs_own_brackets(user):
    assert typeset(user, r"So \( x_{points} \) and \[ y \] at \(z") == f"So {PICTURE} and\n{PICTURE}\nat \\(z"


@pytest.mark.parametrize(
    ("formula", "same"),
    [
        (r"\operatorname*{arg\,max}_w f", "\\operatorname*{arg\N{THIN SPACE}max}_w f"),
        (r"\tag{2} a = b", r"a = b \qquad \text{(2)}"),
        ("(-x) = -1", "({-}x) = {-}1"),
    ],
)
def test_formulas_are_as_wide_as_when_spaced_by_hand(user, formula, same):
    typeset(user, f"${formula}$ ${same}$")
    assert natural_size(cached_svg(formula), 20).width() == pytest.approx(natural_size(cached_svg(same), 20).width())


def test_no_line_starts_with_an_equals_sign_or_ends_with_a_unary_minus():
    assert pieces(r"y = -a + b \le (c = d),\ -1") == ["y =", "-a +", r"b \le", "(c = d),", r"\ -1"]
    assert " =" not in as_html("so b = 2, $x$ = 1 and ⟦w = 1 + 2 = 3⟧", str)


def test_a_long_formula_wraps(user):
    shown = typeset(user, "$$" + " + ".join(rf"\alpha_{{{n}}} y_{{{n}}}" for n in range(20)) + "$$")
    document = user.window.caption_bar.caption.document()
    assert shown.count(PICTURE) == 20 and document.idealWidth() <= user.window.caption_bar.caption.width()


def test_prices_and_code_show_as_typed_among_live_values(user):
    caption = r"from $15,000 for {points} to $150,000, \$5, `a*b*c {points}` and $x$"
    assert typeset(user, caption) == f"from $15,000 for 30 to $150,000, $5, a*b*c {{points}} and {PICTURE}"
