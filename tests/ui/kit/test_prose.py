import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from svmstudio.ui.kit.text.prose import Prose
from tests.ui.user import wait_until


@pytest.mark.parametrize("text", ['<img src="/etc/hostname"> <a href="x">y</a>', "**a** $b$ _{c}"])
def test_users_text_stays_text_in_prose(user, text):
    prose = Prose(user.window.context.appearance)
    prose.set_markup(text, styled=False)
    assert prose.toPlainText() == text
    prose.set_markup("", lead=text)
    assert prose.toPlainText() == text


def test_formulas_are_typeset_but_macros_are_not_expanded(user):
    prose = Prose(user.window.context.appearance)
    prose.set_markup(r"$\frac{1}{7}$ and $\def\a{\a\a}\a$")
    wait_until(lambda: not prose.typesetter.busy)
    prose.typesetter.stop()
    assert prose.toPlainText() == "\N{OBJECT REPLACEMENT CHARACTER} and " + r"\def\a{\a\a}\a"


@pytest.mark.parametrize("beside", ["", r"$\frac{a}{b}$"])
@pytest.mark.parametrize("formula", ["x", "x^{2^2}", r"x_{\frac{1}{2}}"])
def test_a_formula_stands_on_the_line_of_its_text(user, formula, beside):
    prose = Prose(user.window.context.appearance, 40)
    prose.show()
    prose.set_markup(f"z ${formula}$ {beside}")
    wait_until(lambda: not prose.typesetter.busy)
    prose.typesetter.stop()
    prose.document().setTextWidth(200)
    image = QImage(200, 200, QImage.Format.Format_Grayscale8)
    image.fill(255)
    with QPainter(image) as painter:
        prose.document().drawContents(painter)
    ink = np.frombuffer(image.constBits(), np.uint8).reshape(200, 200) < 128
    starts = np.flatnonzero(np.diff(ink.any(axis=0).astype(int)) == 1)
    z, x = (np.flatnonzero(ink[:, start : start + 12].any(axis=1))[-1] for start in starts[:2])
    assert abs(z - x) <= 2
