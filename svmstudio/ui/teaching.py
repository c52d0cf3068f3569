"""Lessons, captions, decks and Present."""

from typing import TYPE_CHECKING

from svmstudio.ui.deck import commands
from svmstudio.ui.deck.caption_bar import CaptionBar
from svmstudio.ui.deck.lessons import Lessons
from svmstudio.ui.deck.present import Present
from svmstudio.ui.deck.progress import Progress

if TYPE_CHECKING:
    from svmstudio.ui.window import Window


def install(window: "Window") -> None:
    lessons, progress = Lessons(window), Progress(window)
    commands.add_lesson_commands(window, lessons, progress)
    commands.add_deck_commands(window, lambda: bar.toggle_editor())
    bar: CaptionBar = CaptionBar(window, lessons, progress)
    commands.add_present_commands(window, Present(window, bar))
