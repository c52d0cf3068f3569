"""Add the switch between fractions and decimals. It holds for every window, and is remembered."""

from PySide6.QtWidgets import QApplication

from svmstudio.language import tr
from svmstudio.playground.text.numbers import fractions_wanted, use_fractions
from svmstudio.ui.kit.painting.appearance import Appearance
from svmstudio.ui.kit.platform.storage import preferences
from svmstudio.ui.state.context import Context


def add_fractions_command(context: Context) -> None:
    use_fractions(bool(preferences().value("fractions", True, type=bool)))
    tip = tr("Write the working in exact fractions wherever it can be, or always in decimals")
    context.commands.add("view", "fractions", tr("Fractions"), _switch, tip=tip, checked=fractions_wanted)
    context.appearance.changed.connect(context.commands.refresh)


def _switch() -> None:
    use_fractions(not fractions_wanted())
    preferences().setValue("fractions", fractions_wanted())
    for window in QApplication.topLevelWidgets():
        for appearance in window.findChildren(Appearance):
            appearance.changed.emit()
