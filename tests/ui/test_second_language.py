"""With a catalogue that marks each sentence, no unmarked word is left on screen and nothing stops working."""

import re
from gettext import NullTranslations

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QMenu, QTabBar, QWidget

from svmstudio.formats.catalogue import LANGUAGES
from svmstudio.language import use_catalogue
from svmstudio.ui.inspector.inspector import TABS
from svmstudio.ui.kit.text.prose import Prose
from tests.ui.scenes import sample

SYMBOLS = {"coef"}  # which no language changes


class Marking(NullTranslations):
    def gettext(self, message):
        return f"«{message}»"

    def ngettext(self, singular, plural, count):
        return f"«{plural}»"


@pytest.fixture
def marking():
    use_catalogue(Marking())
    yield
    use_catalogue(NullTranslations())


def texts_in(window):
    for action in window.commands:
        yield action.text()
    for widget in window.findChildren(QWidget):
        if isinstance(widget, QMenu):
            yield widget.title()
        elif widget.isVisible() and not isinstance(widget.parent(), QTabBar):
            yield from (widget.toolTip(), widget.accessibleName(), widget.accessibleDescription())
            if isinstance(widget, QLabel | QAbstractButton):
                yield widget.text()
            elif isinstance(widget, QComboBox):
                yield from map(widget.itemText, range(widget.count()))
            elif isinstance(widget, Prose):
                yield widget.markup


def unmarked_words(text):
    text = re.sub(r"<b>[^<]*</b></p>|<[^>]*>|\$[^$]*\$|&\w+;", "", text)  # keys, tags and formulas
    while (shorter := re.sub(r"«[^«»]*»", "", text)) != text:
        text = shorter
    return set(re.findall(r"[A-Za-z]{4,}", text)) - SYMBOLS - set(LANGUAGES.values())


@pytest.mark.parametrize("settings", [{}, {"mode": "kernel", "kernel": "poly"}])
def test_every_word_on_screen_comes_from_the_catalogue(marking, launch, settings):
    user, left = launch(sample("outlier", **settings)), {}
    user.key("Ctrl+A", "]", "Esc", "P", "T", "W")
    user.window.commands["compare_logistic"].trigger()
    user.click(user.session.scene.points[0])
    for keys in [*([f"Alt+{number + 1}"] for number in range(len(TABS))), ["B"], ["L"], ["H"]]:
        user.key(*keys)
        user.calm()
        left |= {text: words for text in texts_in(user.window) if (words := unmarked_words(text))}
    assert left == {}
    assert set(user.window.inspector.panels) == set(TABS) and user.status.startswith("«")
