from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest

from tests.ui.user import LEFT


def choose_entry(menu, entry):
    assert menu.isVisible()
    menu.setActiveAction(entry)
    QTest.keyClick(menu, Qt.Key.Key_Return)


def open_lesson(user, number):
    user.push("Lessons")
    menu = user.window.commands.menu("lessons")
    choose_entry(menu, menu.actions()[number - 1])
    user.settle()
    return user.window.caption_bar


def told(user):
    return user.tab("Step").prose.markup.replace("\N{NO-BREAK SPACE}", " ").replace("*", "")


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


def compare(user, title):
    """Choose from the Compare menu, by its button."""
    user.push("Compare")
    menu = user.window.commands.menu("model/compare")
    (entry,) = (each for each in menu.actions() if each.text() == title)
    choose_entry(menu, entry)
    user.calm()
