"""Rewire the commands that `commands.py` still points at the menu of lessons."""

from PySide6.QtWidgets import QWidget

from svmstudio.ui.deck.lesson_list import LessonList
from svmstudio.ui.deck.lessons import Lessons
from svmstudio.ui.state.context import Context


def take_over_commands(context: Context, lessons: Lessons) -> None:
    listing, forward, menu = (
        context.commands["lessons"],
        context.commands["next_scene"],
        context.commands.menu("lessons"),
    )
    window = listing.parent()
    assert isinstance(window, QWidget)
    for action in (listing, forward):
        action.triggered.disconnect()
    listing.triggered.connect(lambda: LessonList(lessons, context.appearance, window).show())
    forward.triggered.connect(lambda: lessons.turn(1))
    menu.insertAction(menu.actions()[0], listing)
