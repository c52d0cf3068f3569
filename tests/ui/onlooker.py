from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest

from tests.ui.user import LEFT


def open_lesson(user, number):
    user.push("Lessons")
    QTest.keyClick(user.window.commands.menu("lessons"), str(number))
    user.settle()
    return user.window.caption_bar


def told(user):
    return user.tab("Step").prose.markup.replace("\N{NO-BREAK SPACE}", " ").replace("*", "")


def readout(user):
    return " ".join(QTextDocumentFragment.fromHtml(user.canvas.tool.readout.text()).toPlainText().split())


def click_chart(chart, place):
    QTest.mouseClick(chart, LEFT, pos=chart.widget_position(place))
