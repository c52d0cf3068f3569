"""What only macOS or Windows would show, checked by its cause."""

from dataclasses import replace

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from svmstudio.ui.files import copies, recent, replaced
from svmstudio.ui.kit.platform.storage import preferences
from svmstudio.ui.kit.platform.worker import Worker
from tests.ui.scenes import three_points

ROLE = QAction.MenuRole


def test_macos_has_no_text_to_guess_a_role_from_but_paste_and_select_all(launch):
    window = launch(replace(three_points(), classes=("Settings", "Exited"))).window
    menus = [menu for menu in window.findChildren(QMenu) if menu.menuAction() in window.menuBar().actions()]
    for menu in menus:
        menu.aboutToShow.emit()
    entries = [entry for menu in menus for entry in menu.actions() if not entry.isSeparator()]
    assert "Exited" in {entry.text() for entry in entries}
    assert {entry.text(): entry.menuRole() for entry in entries if entry.menuRole() != ROLE.NoRole} == {
        "Paste": ROLE.TextHeuristicRole,
        "Select all": ROLE.TextHeuristicRole,
        "Quit": ROLE.QuitRole,
        "About SVM Studio": ROLE.AboutRole,
    }


def test_every_thread_has_as_much_stack_as_the_main_one(user):
    assert min(worker.stackSize() for worker in user.window.findChildren(Worker)) >= 8 * 2**20


def test_one_variable_redirects_all_that_is_kept(home):
    recent.remember(home / "a.csv")
    preferences().sync()
    assert "a.csv" in (home / "svmstudio.ini").read_text()
    assert copies.folder().parent == replaced.folder().parent == home
