from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest

from tests.ui.user import LEFT


def open_lesson(user, number):
    user.push("Lessons")
    menu = user.window.commands.menu("lessons")
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[number - 1]).center())
    user.settle()
    return user.window.caption_bar


def told(user):
    return user.tab("Step").prose.markup.replace("\N{NO-BREAK SPACE}", " ").replace("*", "")


def readout(user):
    return " ".join(QTextDocumentFragment.fromHtml(user.canvas.tool.readout.text()).toPlainText().split())


def click_chart(chart, place):
    QTest.mouseClick(chart, LEFT, pos=chart.widget_position(place))


def card(user):
    user.calm()
    widget = user.window.canvas.commentary.card
    return widget.accessibleDescription() if widget.isVisible() else ""


def compare(user, title):
    """Choose from the Compare menu, by its button."""
    user.push("Compare")
    menu = user.window.commands.menu("model/compare")
    (entry,) = (each for each in menu.actions() if each.text() == title)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())
    user.calm()
