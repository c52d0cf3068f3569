"""Choosing Chinese, by the system or the menu."""

import json

import pytest
from PySide6.QtWidgets import QMessageBox

from svmstudio.cli import main
from svmstudio.formats.catalogue import CHINESE, ENGLISH, use_language, wanted_language
from svmstudio.ui.kit import translation
from svmstudio.ui.startup import app
from tests.ui.scenes import three_points
from tests.ui.user import User, pause, wait_until


@pytest.fixture(autouse=True)
def english_afterwards(qapp, monkeypatch):
    monkeypatch.setattr(translation, "can_show", lambda code: True)
    yield
    translation.choose_language(ENGLISH)
    translation.apply_language()
    use_language(ENGLISH)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["zh-Hans-CN", "en"], CHINESE),
        (["zh_CN.UTF-8"], CHINESE),
        (["zh-SG"], CHINESE),
        (["Chinese (Simplified)_China"], CHINESE),
        (["de", "zh"], CHINESE),
        (["en-GB", "zh-CN"], ENGLISH),
        (["zh-Hant-TW", "zh-TW"], ENGLISH),
        (["fr"], ENGLISH),
    ],
)
def test_the_systems_first_language_that_we_speak_is_taken(monkeypatch, names, expected):
    monkeypatch.delenv("LANGUAGE", raising=False)
    assert wanted_language(names) == expected


def test_the_menu_changes_the_language_and_keeps_unsaved_work(launch):
    user = launch(three_points(mode="hard"), scripted=False)
    user.click((0, 0))
    user.window.commands["language_zh_CN"].trigger()
    wait_until(lambda: user.window not in app._open_windows)
    (window,) = app._open_windows
    try:
        successor = User(window)
        successor.settle()
        assert len(successor.session.scene.y) == 4 and window.context.document.dirty
        assert window.commands["hard"].text() == "硬间隔"
        box = QMessageBox(standardButtons=QMessageBox.StandardButton.Cancel)
        assert box.buttons()[0].text() == "取消"
        window.lessons.open(1)
        assert window.context.document.current.title == "最大间隔"
    finally:
        window.abandon()


def test_without_a_font_the_window_stays_english_and_says_what_to_install(launch, monkeypatch):
    monkeypatch.setattr(translation, "can_show", lambda code: code == ENGLISH)
    translation.choose_language(CHINESE)
    window = launch().window
    assert window.commands["hard"].text() == "Hard" and "fonts-noto-cjk" in window.findChild(QMessageBox).text()


def test_reports_are_translated_and_json_is_not(tmp_path, monkeypatch, capsys):
    (path := tmp_path / "a.csv").write_text("x,y,label\n0,0,a\n1,1,a\n0,1,b\n1,0,b\n")
    outputs = {}
    for language in (ENGLISH, CHINESE):
        monkeypatch.setenv("LANGUAGE", language)
        for options in ([], ["--json"]):
            main(["fit", str(path), "-C", "inf", *options])
            outputs[language, bool(options)] = capsys.readouterr().out
    assert "不可分" in outputs[CHINESE, False] and "not separable" in outputs[ENGLISH, False]
    assert json.loads(outputs[CHINESE, True]) == json.loads(outputs[ENGLISH, True])


def test_a_lesson_goes_on_where_it_was_in_the_other_language(launch):
    user = launch(scripted=False)
    user.window.lessons.open(1)
    user.key("PgDown")
    user.click((2, 3))
    user.window.progress.done.add(user.window.context.document.shown.pages[0])
    user.window.commands["language_en"].trigger()
    pause(20)
    assert app._open_windows == {user.window}
    user.window.commands["language_zh_CN"].trigger()
    wait_until(lambda: user.window not in app._open_windows)
    (window,) = app._open_windows
    try:
        deck = window.context.document.shown
        assert (deck.index, len(window.session.scene.y), window.session.history.can_undo) == (1, 13, True)
        assert deck.pages[0] in window.progress.done and deck.page.slide.title == "间隔及其宽度"
    finally:
        window.abandon()
