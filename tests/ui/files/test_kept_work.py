"""Work that a click, another window, an export or the end of the process might lose."""

import signal
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmstudio.core.arrays import finish
from svmstudio.formats.documents.reading import decode
from svmstudio.formats.documents.writing import save
from svmstudio.playground.deck.deck import Deck
from svmstudio.playground.scenes.slide import Slide
from svmstudio.ui.files import copies, recovery, replaced
from svmstudio.ui.startup import app
from svmstudio.ui.startup.launch import offer_recovery
from tests.ui.file_actions import arrived, drop, export
from tests.ui.scenes import sample
from tests.ui.user import LEFT, pause, wait_until

PETS = "width,height,kind\n1.5,2,cat\n3,4.5,dog\n0,1,cat\n"
SPOT = (0.3, 2.5)


@pytest.fixture
def user(launch):
    return launch(scripted=False)


@pytest.fixture
def path(tmp_path):
    """A saved sample."""
    save([Slide(app.first_scene())], path := tmp_path / "mine.svmstudio")
    return path


def scene_in(path):
    return decode(path.read_bytes(), path.name)[0].scene


def paste(user):
    QApplication.clipboard().setText(PETS)
    user.key("Ctrl+V")
    arrived(user)


def slide(slider):
    QTest.mouseClick(slider, LEFT, pos=QPoint(slider.width() // 2, slider.height() // 2))


REPLACEMENTS = {
    "sample": lambda user: QTest.keyClick(user.window.sidebar.data.sample, Qt.Key.Key_Down),
    "draw again": lambda user: user.key("D"),
    "size": lambda user: slide(user.window.sidebar.data.size_slider.slider),
    "noise": lambda user: slide(user.window.sidebar.data.noise.slider),
    "clear": lambda user: user.push("Clear"),
    "delete all": lambda user: user.key("Ctrl+A", "Del"),
    "paste": paste,
    "reset": lambda user: user.key("0"),
}


@pytest.mark.parametrize("way", REPLACEMENTS)
def test_replaced_points_are_offered_by_the_next_window(launch, answers, way):
    first = launch(scripted=False)
    first.click(SPOT)
    drawn = first.session.scene
    REPLACEMENTS[way](first)
    assert not np.array_equal(first.session.scene.X, drawn.X)
    answers += ["Don't save"] * (way == "paste")
    assert first.window.close()
    second = launch(scripted=False)
    menu = second.window.commands.menu("file/recent")
    menu.popup(QPoint())
    (entry,) = (each for each in menu.actions() if each.text().startswith("31 points"))
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())
    assert np.array_equal(arrived(second).X, drawn.X)
    assert second.window.isWindowModified() and second.window.context.document.path is None


def test_a_deleted_scene_is_kept_too(user):
    user.key("Ctrl+D")
    user.click(SPOT)
    user.key("Ctrl+Shift+D")
    assert [each.count for each in replaced.kept()] == [31]


def test_what_can_be_had_again_takes_no_place(launch, user, answers, tmp_path):
    user.key("D", "D")
    user.click(SPOT)
    answers.append(tmp_path / "saved.svmstudio")
    user.key("Ctrl+S", "D")
    user.window.context.document.open_lesson([Slide(app.first_scene())])
    for each in (user, launch(scripted=True)):
        each.key("A", "D")
    assert replaced.kept() == []


def test_the_ten_newest_are_kept_and_none_twice(user):
    for size in range(4, 16):
        user.session.load(replace(sample("clouds", size), recipe=None))
        user.key("Ctrl+Backspace", "Ctrl+Z", "Ctrl+Backspace")
    assert [each.count for each in replaced.kept()] == list(range(15, 5, -1))


def test_a_second_window_asks_before_overwriting_the_first(launch, answers, path):
    first, second = launch(scripted=False), launch(scripted=False)
    for each in (first, second):
        drop(each, path)
    first.key("A", "Ctrl+S", "A", "Ctrl+S")
    answers += ["Cancel", "Save as…", other := path.with_stem("other")]
    second.key("A", "Ctrl+S")
    second.key("Ctrl+S")
    assert (len(scene_in(path).y), len(scene_in(other).y)) == (32, 31)


def test_only_other_content_is_asked_about_and_it_can_be_overwritten(user, answers, path):
    drop(user, path)
    path.write_bytes(path.read_bytes())
    user.key("A", "Ctrl+S")
    path.write_bytes(path.read_bytes().replace(b"soft", b"hard"))
    answers += ["Save", "Overwrite"]
    user.key("A")
    assert user.window.close()
    assert (len(scene_in(path).y), scene_in(path).settings.mode) == (32, "soft")


@pytest.mark.parametrize("command", ["points", "trace", "save_as"])
def test_the_open_table_is_not_written_over(user, answers, tmp_path, command, monkeypatch):
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.setAcceptMode", lambda *_: None)  # past "Replace it?"
    (table := tmp_path / "pets.csv").write_text(PETS)
    (alias := tmp_path / "alias.csv").hardlink_to(table)
    drop(user, table)
    said = []
    answers += [alias] * (command == "save_as") + [lambda box: said.append(box.text())]
    if command == "save_as":
        user.window.commands[command].trigger()
    else:
        export(user, command, alias)
    wait_until(lambda: not answers)
    assert "open" in said[0] and alias.read_text() == PETS


def test_the_open_document_is_not_exported_over(user, answers, path):
    drop(user, path)
    answers += ["OK"]
    export(user, "points", path)
    wait_until(lambda: not answers)
    assert len(scene_in(path).y) == 30


def test_a_logout_writes_the_copy_at_once(launch, monkeypatch):
    monkeypatch.setattr(recovery, "DELAY_MS", 10**9)
    launch(scripted=False).click(SPOT)
    QApplication.instance().commitDataRequest.emit(None)
    assert [len(scene_in(copy).y) for copy in copies.folder().glob("*.svmstudio")] == [31]


CHANGE_C = """
import pathlib, signal, sys
from svmstudio.ui.startup import ending
from svmstudio.ui.startup import launch
from svmstudio.ui.files import recovery
recovery.DELAY_MS = 10**9
for number in ending.END_SIGNALS:
    signal.signal(number, signal.SIG_DFL)  # the tests may run under nohup

def change(window, reuse):
    window.session.configure(C=7.0)
    print("changed", flush=True)

launch.offer_recovery = change
launch.launch(pathlib.Path(sys.argv[1]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_work_outlives_a_signal_and_comes_back_unsaved_under_its_name(user, answers, path, name):
    number = getattr(signal, name)
    with subprocess.Popen([sys.executable, "-c", CHANGE_C, path], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(number)
    assert process.returncode == -number
    answers.append("Restore")
    offer_recovery(user.window)
    pause(0)
    assert user.window.windowTitle().startswith(path.name) and user.window.isWindowModified()
    assert len(list(copies.folder().glob("*.svmstudio"))) == 1
    user.key("Ctrl+S")
    assert scene_in(path).settings.C == 7
    assert user.window.close() and not list(copies.folder().iterdir())


def test_a_copy_that_has_lost_its_name_is_still_unsaved_work():
    copy = copies.Copy()
    finish(copy.write(Deck([Slide(app.first_scene())])))
    copy.path.with_suffix(".json").write_text("[")
    assert copy.read().dirty and copy.read().path is None


def test_a_slow_write_does_not_bring_a_discarded_copy_back():
    copy = copies.Copy()
    work = copy.write(Deck([Slide(app.first_scene())]))
    copy.discard()
    finish(work)
    assert not copy.path.exists()
