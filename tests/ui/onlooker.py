import re

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.user import LEFT


def choose_entry(menu, entry):
    assert menu.isVisible()
    menu.setActiveAction(entry)
    QTest.keyClick(menu, Qt.Key.Key_Return)


def open_lesson(user, number):
    user.push("Lessons")
    entries = QApplication.activePopupWidget().entries
    (entry,) = entries.findItems(rf"^{number}\D", Qt.MatchFlag.MatchRegularExpression)
    QTest.mouseClick(entries.viewport(), LEFT, pos=entries.visualItemRect(entry).center())
    user.settle()
    return user.window.caption_bar


def told(user):
    return re.sub("[*⟦⟧]", "", user.tab("Step").prose.markup.replace("\N{NO-BREAK SPACE}", " "))


def readout(user):
    return " ".join(QTextDocumentFragment.fromHtml(user.canvas.tool.readout.text()).toPlainText().split())


def click_chart(chart, place):
    QTest.mouseClick(chart, LEFT, pos=chart.widget_position(place))


def read_chart(chart, place):
    QTest.mouseMove(chart, chart.widget_position(place) + QPoint(1, 0))
    QTest.mouseMove(chart, chart.widget_position(place))
    return chart.bubble.text() if chart.bubble.isVisible() else ""


def card(user):
    user.calm()
    widget = user.window.canvas.commentary.card
    return widget.accessibleDescription() if widget.isVisible() else ""


def compare(user, *titles):
    """Click these in the Compare popup, and close it."""
    user.push("Compare")
    for title in titles:
        user.push(title)
    if popup := QApplication.activePopupWidget():
        QTest.keyClick(popup, Qt.Key.Key_Escape)
    user.calm()


def answer(user, place=-1):
    """Return the answer of a compared model."""
    user.calm()
    return user.canvas.picture.comparisons.answers[user.session.scene.comparison.others[place], 0]
