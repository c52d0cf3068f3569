"""A seeded random user, who never waits for a run to end. `python -m tests.ui.random_user MINUTES` runs a long one."""

import argparse
import os
import random
import sys
import tempfile
import time
import traceback
from contextlib import contextmanager
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QDialog, QMessageBox, QProgressDialog, QPushButton, QSlider

from svmstudio.analysis.field import Tube
from svmstudio.core.arrays import finish
from svmstudio.core.solver.rules import DEFAULT_RULE
from svmstudio.formats.scenes.open_table import table_scene
from svmstudio.formats.tables.columns.choice import suggest
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.subproblems import subproblem_scene
from svmstudio.playground.solving.run import solve_from_zero
from svmstudio.ui.controls.type_points import TypePoints
from svmstudio.ui.deck.answer_row import AnswerRow
from svmstudio.ui.files.exportable import ENTRIES
from svmstudio.ui.kit.platform.worker import has_stragglers
from svmstudio.ui.kit.widgets.chart import Chart
from svmstudio.ui.startup import app
from tests.formats.scenes.people import people
from tests.ui.file_actions import choose_file, open_export, save_export
from tests.ui.user import LEFT, PLAIN, RIGHT, SHIFT, User, pause, wait_until

KEYS = "1 2 S E B L A F N Del Esc D H I R , . Space End Home + - Left Up P W T C U Ctrl+1 Ctrl+2 Ctrl+3"
KEYS += " Ctrl+T Ctrl+Z Ctrl+Y PgDown PgUp F5 M 0 Ctrl+Shift+L [ ] O Ctrl+B J J Shift+R 3 4 G G Shift+G Shift+T"
KEYS += " X X Shift+L Right Down Ctrl+Right Ctrl+0 Ctrl+D Ctrl+Shift+D Ctrl+Up Ctrl+Down"
PATIENCE = 20  # seconds
NOT_CHOSEN = ("close", "quit", "language_")  # which end this window
WORDS = [
    "{margin} ",
    "{alpha 2} ",
    "**支持向量**",
    "$\\xi_i$ ",
    "$$\\frac{2}{\\|w\\|}$$",
    "\n- ",
    "<b>",
    "plain words ",
]


TYPED = "(1, 2) +1", "1/2 -3 -1", "positives: (0, 0) (1, 1)", "2 2 oak", "1e400 0 1", "(1,"
ANSWERS = "0", "1", "1/2", "-1", "(1, 1)", "1 2", "sqrt(2)", "x"


def _close_popup():
    if popup := app.application().activePopupWidget():
        QTest.keyClick(popup, Qt.Key.Key_Escape)
    if isinstance(dialog := app.application().activeModalWidget(), QDialog):
        dialog.reject()
        assert not (isinstance(dialog, QMessageBox) and dialog.detailedText()), dialog.detailedText()


@contextmanager
def _closing_popups():
    """A menu or a dialog can hold the user until it is closed."""
    closer = QTimer(interval=20, timeout=_close_popup)
    closer.start()
    try:
        yield
    finally:
        closer.stop()
    _close_popup()


class RandomUser(User):
    def __init__(self, window, seed, folder):
        super().__init__(window)
        self.random, self.folder = random.Random(seed), folder
        self.firsts = WeakKeyDictionary({self.session.history: self.session.scene})
        self.commands = [action for action in window.commands if not action.objectName().startswith(NOT_CHOSEN)]

    def act(self):
        moves = {self.click_somewhere: 5, self.drag_somewhere: 4, self.press_key: 8, self.choose: 5, self.slide: 2}
        moves |= {
            self.poke_inspector: 2,
            self.save_and_open: 0.15,
            self.open_table: 0.15,
            self.pick_from_list: 1,
            self.take_way_out: 0.5,
            self.open_lesson: 0.1,
            self.practise: 0.05,
            self.choose_columns: 0.4,
            self.resize: 0.2,
            self.drag_divider: 0.2,
            self.write_caption: 0.15,
            self.export: 0.05,
            self.type_points: 0.2,
            self.answer: 1,
            self.drag_the_tube: 1,
            self.drag_a_chart: 0.3,
        }
        self.random.choices(list(moves), list(moves.values()))[0]()
        self.firsts.setdefault(self.session.history, self.session.scene)
        pause(self.random.choice([0, 0, 1, 5, 30]))
        for dialog in self.window.findChildren(QDialog):
            if dialog.isVisible() and not (isinstance(dialog, QProgressDialog) and self.random.random() < 0.9):
                assert not (isinstance(dialog, QMessageBox) and dialog.detailedText()), dialog.detailedText()
                dialog.reject()

    def somewhere(self):
        points, (left, right, bottom, top) = self.canvas.all_points, self.canvas.picture.view.bounds
        if len(points) and self.random.random() < 0.5:
            return np.clip(self.random.choice(points), (left, bottom), (right, top))
        return np.array([self.random.uniform(left, right), self.random.uniform(bottom, top)])

    def hand(self):
        return self.random.choice([LEFT, LEFT, RIGHT]), self.random.choice([PLAIN, PLAIN, PLAIN, SHIFT])

    def click_somewhere(self):
        self.move(self.somewhere())
        self.click(self.somewhere(), *self.hand())

    def drag_somewhere(self):
        self.drag(self.somewhere(), self.somewhere(), *self.hand())

    def press_key(self):
        self.key(self.random.choice(KEYS.split()))

    def choose(self):
        with _closing_popups():
            self.random.choice([each for each in self.commands if each.isEnabled()]).trigger()

    def type_points(self):
        self.window.commands["type_points"].trigger()
        for dialog in self.window.findChildren(TypePoints):
            QTest.keyClicks(dialog.box, self.random.choice(TYPED))
            QTest.keyClick(dialog.box, Qt.Key.Key_Return)
            dialog.accept()

    def answer(self):
        for row in filter(AnswerRow.isVisible, self.window.findChildren(AnswerRow)):
            if row.box.isVisible():
                self.type(row.box, self.random.choice(ANSWERS))
            if buttons := [each for each in row.findChildren(QPushButton) if each.isVisible()]:
                QTest.mouseClick(self.random.choice(buttons), LEFT)

    def drag_the_tube(self):
        picture = self.canvas.picture
        edges = picture.frame.field.curves(1) if isinstance(picture.frame.field, Tube) else []
        if edges and picture.in_sight(start := self.random.choice(edges[0])):
            self.drag(start, self.somewhere())

    def drag_a_chart(self):
        self.session.set_look(tab="tune", chart=self.random.choice(["threshold", "roc", "map", "path_alpha"]))
        pause(60)
        for chart in filter(Chart.isVisible, self.window.findChildren(Chart)):
            self._drag_across(chart)

    def slide(self):
        sliders = [each for each in self.window.findChildren(QSlider) if each.isVisible() and each.isEnabled()]
        if sliders:
            slider = self.random.choice(sliders)
            self._drag_across(slider, 0.7 if slider.accessibleName().startswith("Size") else 1.0)

    def poke_inspector(self):
        page = self.window.inspector.currentWidget()
        target = page.childAt(self.random.randrange(page.width()), self.random.randrange(page.height()))
        if target is not None and target.isVisible():
            self._drag_across(target)

    def _drag_across(self, widget, share=1.0):
        width, height = int(share * widget.width()) + 1, widget.height() + 1
        places = [QPoint(self.random.randrange(width), self.random.randrange(height)) for _ in range(3)]
        with _closing_popups():
            QTest.mousePress(widget, LEFT, pos=places[0])
            for place in places:
                QTest.mouseMove(widget, place)
                pause(self.random.choice([0, 12]))
            QTest.mouseRelease(widget, LEFT, pos=places[-1])

    def open_table(self):
        table = people(seed=self.random.randrange(9))
        self.session.load(table_scene(table, suggest(table), self.session.scene.settings))

    def pick_from_list(self):
        if boxes := [each for each in self.window.findChildren(QComboBox) if each.isVisible() and each.count()]:
            QTest.keyClick(self.random.choice(boxes), self.random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))

    def take_way_out(self):
        if self.window.timeline.way_out.isVisible():
            QTest.mouseClick(self.window.timeline.way_out, LEFT)

    def open_lesson(self):
        self.window.lessons.open(self.random.randint(1, len(self.window.lessons.all)))

    def practise(self):
        self.window.lessons.practise(self.random.choice(["hard", "soft", "kernel", "smo"]), self.random.randrange(99))

    def choose_columns(self):
        if (columns := self.window.sidebar.data.columns).model.isVisible():
            QTest.mouseClick(columns.model, LEFT)
            QTest.mouseClick(self.random.choice(columns.ticks.findChildren(QPushButton)), LEFT)
            columns.ticks.hide()

    def resize(self):
        self.window.resize(self.random.randint(1016, 1920), self.random.randint(570, 1080))

    def drag_divider(self):
        if (divider := self.window.places.divider).isVisible():
            QTest.mousePress(divider, LEFT)
            QTest.mouseMove(divider, QPoint(self.random.randint(-500, 300), 9))
            QTest.mouseRelease(divider, LEFT)

    def write_caption(self):
        if not self.window.context.document.in_lesson:
            title, caption, task = ("".join(self.random.choices(WORDS, k=count)) for count in (1, 6, 2))
            self.window.context.document.describe_scene(title, caption, task)

    def export(self):
        pause(0)  # for the last dialog to go
        if not self.window.commands["export"].isEnabled():
            return
        name = self.random.choice([name for name, entry in ENTRIES.items() if entry.is_offered(self.session.scene)])
        if (dialog := open_export(self, name)).save.isEnabled():
            save_export(self, dialog, self.folder / f"export.{self.random.choice(ENTRIES[name].formats)}", wait=False)
        else:
            dialog.reject()

    def save_and_open(self):
        """Through the window's own commands, and a real file."""
        document, path = self.window.context.document, self.folder / "deck.svmstudio"
        self.key("Ctrl+Shift+L", "Esc", "Esc", "Esc")  # the selection, the tool, and Present
        wait_until(lambda: not self.window.sidebar.data.columns.worker.busy)
        before = [(slide.scene.X, slide.scene.y, slide.caption, slide.look.guesses) for slide in document.slides]
        QTimer.singleShot(0, lambda: choose_file(app.application().activeModalWidget(), path))
        path.unlink(missing_ok=True)
        self.window.commands["save_as"].trigger()
        assert document.path == path
        self.window.files.opener.open(path)
        wait_until(lambda: not self.window.files.opener.worker.busy)
        after = [(slide.scene.X, slide.scene.y, slide.caption, slide.look.guesses) for slide in document.slides]
        np.testing.assert_equal(after, before)

    def check_the_answer(self):
        """What is on screen belongs to the present scene, and is what a fresh fit gives."""
        self.window.commands["finish"].trigger()  # an exercise's box would keep the key
        wait_until(lambda: not self.window.sidebar.data.columns.worker.busy)
        self._cancel_a_long_run()
        frame, scene = self.settle(), self.session.subproblem
        assert scene.whole is self.session.scene
        assert frame.scene is scene and self.canvas.picture.frame is frame.drawn
        assert frame.hidden == self.session.look.hidden and not (frame.hidden and frame.run)
        frame = self.session.conductor.frame
        assert (frame.status is None) == (not scene.solvable)
        if frame.model is None or not frame.model.converged:
            return
        if not frame.model.problem.mercer and (frame.run.branch or scene.specification.only_pairs):
            return  # another route may end at another stationary point
        assert np.array_equal(frame.model.problem.data.X, scene.training.X)
        others = frame.vote.members if frame.vote else []
        assert [each.pair for each in others] == (scene.whole.pairs if others else [])
        for machine, model in [
            (scene, frame.model),
            *((subproblem_scene(scene.whole, each.pair), each.model) for each in others),
        ]:
            if model is not None and model.converged and (model is frame.model or model.problem.mercer):
                fresh = finish(solve_from_zero(edits.configure(machine, pairs_only=False, rule=DEFAULT_RULE))).optimum
                allowance = (2e-3 + 10 * fresh.optimality.rounding) * max(
                    abs(fresh.b) * (not machine.task.has_labels), 1
                )
                story = (
                    f"{machine.settings}, X={machine.points.tolist()}, y={machine.y}, {machine.weights}, {model.alpha}"
                )
                np.testing.assert_allclose(model.values, fresh.values, allowance, allowance, err_msg=story)

    def _cancel_a_long_run(self):
        conductor, deadline = self.session.conductor, time.monotonic() + PATIENCE
        wait_until(lambda: not conductor.can_cancel or time.monotonic() > deadline)
        if conductor.can_cancel:
            scene = self.session.scene
            print(
                f"Cancelled after {len(conductor.run.trace):,} updates: {scene.X.shape}, {scene.settings}", flush=True
            )
            conductor.cancel()

    def check_undo(self):
        while self.session.history.can_undo:
            self.session.undo()
        assert self.session.scene is self.firsts[self.session.history]


def _megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minutes", type=float)
    parser.add_argument("--seed", type=int, default=0)
    arguments, errors = parser.parse_args(), []
    sys.excepthook = lambda *error: (errors.append(error[0]), traceback.print_exception(*error))
    home = tempfile.TemporaryDirectory()  # or its themes would become the developer's
    os.environ["SVMSTUDIO_HOME"] = home.name
    window = app.open_window(scripted=True)
    user, started, actions = RandomUser(window, arguments.seed, Path(home.name)), time.monotonic(), 0
    user.settle()
    while (minutes := (time.monotonic() - started) / 60) < arguments.minutes:
        try:
            for _ in range(50):
                user.act()
            user.check_the_answer()
        except Exception:
            sys.excepthook(*sys.exc_info())
        if (actions := actions + 50) % 2000 == 0:
            print(f"{minutes:5.1f} min, {actions} actions, {len(errors)} errors, {_megabytes():.0f} MB", flush=True)
    user.check_undo()
    window.close()
    running = has_stragglers()
    print(f"{actions} actions, {len(errors)} errors, threads left: {running}, {_megabytes():.0f} MB")
    return bool(errors or running)


if __name__ == "__main__":
    sys.exit(main())
