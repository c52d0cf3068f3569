"""The application as the command line starts it: a file, work left by a crash, and windows until the last closes."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from svmstudio.core.arrays import finish
from svmstudio.language import tr, tr_count
from svmstudio.playground.scenes.scene import Scene, Settings
from svmstudio.ui.files import opener
from svmstudio.ui.files.copies import claim_orphans
from svmstudio.ui.kit.dialogs import ask
from svmstudio.ui.startup import app, ending
from svmstudio.ui.window import Window


def launch(path: Path | None) -> None:
    content = finish(opener.read(path, Settings())) if path else None  # a bad file is refused before any window
    window = app.open_window(None if content is None else Scene())

    def begin() -> None:
        if content is not None:
            window.files.opener.take(content, path)
        offer_recovery(window, reuse=path is None)

    QTimer.singleShot(0, window, begin)
    with ending.on_end_signals(app.abandon_windows):
        while windows := _visible_windows():
            app.run_until_closed(windows[0])
    ending.exit_past_stragglers()


def _visible_windows() -> list[Window]:
    return [each for each in QApplication.topLevelWidgets() if isinstance(each, Window) and each.isVisible()]


def offer_recovery(window: Window, reuse: bool = True) -> None:
    """Each restored document gets a window; with `reuse`, the first gets this one."""
    if not (orphans := claim_orphans()):
        return
    question = tr_count(
        "SVM Studio ended unexpectedly, with unsaved work. Restore it?",
        "SVM Studio ended unexpectedly, with unsaved work in {count} windows. Restore it?",
        len(orphans),
    )
    answer = ask(window, question, tr("&Restore"), tr("&Discard"), tr("Ask next time"))
    for orphan in orphans:
        if answer is None:
            orphan.lock.unlock()
        elif not answer:
            orphan.discard()
        else:
            target = window if reuse and not window.context.document.dirty else app.open_window(Scene())
            reuse = False
            recovery = target.files.recovery
            assert recovery is not None
            try:
                recovery.restore(orphan)
            except (ValueError, OSError) as error:
                target.report(error)
