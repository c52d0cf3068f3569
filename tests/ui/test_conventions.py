"""What a desktop, a screen reader and other programs expect of us."""

import ctypes
import shutil
import subprocess
import sys
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from unittest.mock import Mock
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QSize, QStandardPaths
from PySide6.QtGui import QAccessible, QFontDatabase
from PySide6.QtWidgets import QMessageBox, QWidget

from svmstudio.playground.scenes.slide import Slide
from svmstudio.ui.files import recent
from svmstudio.ui.files.slide_figure import render_figure
from svmstudio.ui.handouts.render import render_handout
from svmstudio.ui.kit import application
from svmstudio.ui.kit.painting.appearance import CHINESE_FAMILY
from svmstudio.ui.kit.platform.storage import preferences
from svmstudio.ui.startup import app
from tests.ui.scenes import sample, three_points

NAME, DESCRIPTION = QAccessible.Text.Name, QAccessible.Text.Description


def heard(widget, kind):
    return QAccessible.queryAccessibleInterface(widget).text(kind)


def test_a_screen_reader_gets_the_status_and_what_a_slider_stands_for(launch):
    user = launch(sample("clouds", 40))
    assert heard(user.window.timeline.status, NAME) == user.status != ""
    assert f"Support vectors: {len(user.window.solution.support)}" in heard(user.window.sidebar.result.names, NAME)
    size = user.window.sidebar.data.size_slider
    assert heard(size.slider, NAME) == "Size: 40"
    size.slider.setValue(size.slider.value() + 1)
    assert heard(size.slider, NAME) == "Size: 60"


def test_a_screen_reader_gets_no_markup(user):
    for tab in user.window.commands.menu("view/tab").actions():
        tab.trigger()
    described = [each for each in user.window.findChildren(QWidget) if each.toolTip()]
    assert len(described) > 50
    assert [text for each in described if "</" in (text := heard(each, DESCRIPTION))] == []
    assert heard(user.window.timeline.scrubber, DESCRIPTION) == "Drag to any update of the run"


def test_dialogs_start_in_documents_until_there_is_a_recent_folder(user, answers, monkeypatch, tmp_path):
    documents, seen = tmp_path / "Documents", []
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda kind: str(tmp_path / kind.name[:-8]))
    assert recent.folder() == Path.home()
    documents.mkdir()
    for folder in (tmp_path / "gone", tmp_path):
        recent.remember(folder / "a.csv")
        answers.append(lambda dialog: seen.append(Path(dialog.directory().path())))
        user.window.commands["open"].trigger()
    assert seen == [documents, tmp_path]


def test_wayland_is_told_the_desktop_file():
    code = "from svmstudio.ui.kit.application import application; print(application(True).desktopFileName())"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert done.stdout == "svmstudio\n", done.stderr


def test_windows_is_told_that_we_are_not_python(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(ctypes, "windll", system := Mock(), raising=False)
        application._name_the_process()
    system.shell32.SetCurrentProcessExplicitAppUserModelID.assert_called_once_with("SVMStudio.Application")


def test_ctrl_w_closes_only_its_own_window(launch):
    first, second = launch(), launch()
    second.key("Ctrl+W")
    assert (first.window.isVisible(), second.window.isVisible()) == (True, False)


def test_about_gives_the_version(user):
    user.window.commands["about"].trigger()
    assert user.window.findChild(QMessageBox).text() == f"SVM Studio {version('svmstudio')}"


def test_a_window_from_a_larger_screen_leaves_room_for_its_frame(qtbot, monkeypatch):
    monkeypatch.setattr(type(application.application().primaryScreen()), "availableSize", lambda _: QSize(1024, 768))
    preferences().setValue("window/size", QSize(1920, 1080))
    preferences().setValue("window/inspector", True)
    window = app.open_window()
    size = window.size()
    window.abandon()
    assert size == QSize(1022, 740)


def test_the_left_panel_and_the_timeline_hold_every_digit_of_the_largest_scene(launch):
    scene = sample("clouds", 100_000, C=1e-6)
    user = launch(replace(scene, classes=("W" * 30, "M" * 30)))
    user.disclose()
    user.window.resize(1016, 600)
    user.calm()
    panel = user.window.sidebar
    assert panel.verticalScrollBar().isVisible() and "of 100,000" in panel.result.values.text()
    assert panel.widget().width() <= panel.viewport().width()
    counter = user.window.timeline.counter
    assert counter.width() >= counter.sizeHint().width() > 128
    names = panel.result.names.shown_lines()
    assert {"Margin width, 2/‖w‖", "Misclassified"} <= set(names)
    for name, value in zip(names, panel.result.values.shown_lines(), strict=True):
        widths = panel.result.names.fontMetrics().horizontalAdvance(name)
        assert widths + panel.result.values.fontMetrics().horizontalAdvance(value) < panel.result.values.width()


def test_an_svg_falls_back_on_a_generic_font(qapp, tmp_path):
    render_figure(Slide(three_points()), tmp_path / "a.svg", None)
    families = {element.get("font-family") for element in ElementTree.parse(tmp_path / "a.svg").iter()}
    assert families == {None, f"Inter,{CHINESE_FAMILY}, sans-serif"}


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
@pytest.mark.parametrize("kind", ["figure", "handout"])
def test_a_chinese_pdf_can_be_searched(qapp, tmp_path, kind):
    if not QFontDatabase.hasFamily(CHINESE_FAMILY):
        pytest.skip("needs a Chinese font")
    slide, path = Slide(replace(three_points(), classes=("支持向量", "长方页面"))), tmp_path / "a.pdf"
    if kind == "figure":
        render_figure(slide, path, None)
    else:
        render_handout([slide], path, answers=False)
    done = subprocess.run(["pdftotext", path, "-"], capture_output=True, encoding="utf-8", check=True)
    assert "支持向量" in done.stdout and "长方页面" in done.stdout and done.stderr == ""
