"""A student works exercises, and a lecturer sets exercises and questions."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from svmstudio.cli import main
from svmstudio.formats.documents.reading import decode
from svmstudio.playground.practice.exercises import KINDS, exercise
from svmstudio.playground.practice.fields import fields
from svmstudio.playground.scenes.slide import Question
from svmstudio.ui.files.exercise_sheet import ExerciseSheet
from tests.ui.file_actions import drop
from tests.ui.scenes import three_points
from tests.ui.user import LEFT, pause, pick, wait_until

# The first hard exercise has (4, 0) against (0, 5), (1, 3), (2, 0) and (4, 3), and so f = x₁ − ⅔x₂ − 3.
AFTER_THE_POINTS = "1", "-2/3", "-3", "13/18", "0", "0", "0.5", "2/9", "6/sqrt(13)"


def enter(user, *texts):
    """Type wherever the focus is."""
    for text in texts:
        pause(0)
        QTest.keyClicks(user.window.focusWidget(), text.replace("−", "-").replace("√", "sqrt"))
        QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_Return)


def told(user):
    return user.window.caption_bar.task.toPlainText()


def hint(user):
    return user.window.caption_bar.answer.verdict.text()


@pytest.fixture
def student(user):
    user.window.activateWindow()
    pick(user, user.window.sidebar.data.sample, "Practice…")
    return user


def test_clicks_pick_and_never_edit_and_slips_get_hints(student):
    scene = student.session.scene
    student.click((2, 2))
    student.drag((1, 3), (2, 2))
    for place in ((4, 0), (0, 5), (0, 5), (2, 0)):
        student.click(place)
    enter(student, "")
    assert student.session.scene is scene and "another point" in hint(student)
    student.click((4, 3))
    enter(student, "", *AFTER_THE_POINTS[:2], "3")
    assert "sign" in hint(student) and told(student).startswith("Part 4 of 10") and "1, 4, 5" in told(student)
    student.push("Show me")
    enter(student, *AFTER_THE_POINTS[3:-1], "0.83")
    assert "the half" in hint(student) and student.session.frame.model is None
    enter(student, AFTER_THE_POINTS[-1])
    assert told(student).startswith("You found 9 of 10") and student.session.arrangement.inspector
    assert student.settle().model.w == pytest.approx([1, -2 / 3], abs=1e-4)
    assert (student.session.look.tab, student.session.look.chart) == ("objective", "written")


@pytest.mark.parametrize("kind", ["soft", "kernel", "smo"])
def test_each_kind_is_worked_from_the_keyboard_in_present(student, kind):
    pick(student, student.window.caption_bar.kind, KINDS[kind])
    student.key("F5", "PgDown")
    asked = fields(exercise(kind, 2))
    enter(student, *(each.written for each in asked))
    student.key("F5")
    assert told(student).startswith(f"You found {len(asked)} of {len(asked)}") and student.session.arrangement.inspector
    if kind == "smo":
        frame, (i, j) = student.settle(), exercise(kind, 2).pairs[-1]
        assert frame.model.alpha[[j, i]] == pytest.approx([float(each.answer) for each in asked[-2:]])


def test_a_changed_scene_is_not_judged_and_comes_back_with_the_answers_so_far(student):
    enter(student, "1 4 5")
    student.push("Soft")
    assert told(student).startswith("The scene has changed") and not student.window.caption_bar.answer.box.isVisible()
    enter(student, "")
    assert told(student).startswith("Part 2") and student.session.scene.settings.mode == "hard"
    student.push("Give up")
    assert told(student).startswith("You found 1 of 10")
    student.key("0")
    assert told(student).startswith("Part 1") and student.session.frame.hidden


def test_own_work_comes_back_and_practice_goes_on_where_it_stopped(user):
    user.click((0, 0))
    own = user.session.scene
    user.window.commands["practice"].trigger()
    user.key("PgUp", "PgDown", "PgDown", "PgUp", "Ctrl+Shift+L")
    user.click((1, 0))
    assert np.array_equal(user.session.scene.X[:-1], own.X) and not user.session.frame.hidden
    user.window.commands["practice"].trigger()
    assert user.window.context.document.current.exercise == ("hard", 2)


def test_another_window_takes_the_exercise_over(student, launch):
    enter(student, "1 4 5", "1")
    student.window.hand_over((successor := launch()).window)
    assert told(successor).startswith("Part 3") and successor.session.frame.hidden


@pytest.mark.parametrize("kind", KINDS)
def test_a_document_of_exercises_checks_answers_and_is_saved_unsolved(user, tmp_path, kind):
    path, document = tmp_path / "set.svmstudio", user.window.context.document
    assert main(["practice", "--kind", kind, "--count", "2", "--seed", "5", "-o", str(path)]) == 0
    drop(user, path)
    user.key("PgDown")
    enter(user, *(each.written for each in fields(exercise(kind, 6))))
    assert user.window.progress.is_done(document.shown.page) and not document.dirty
    user.key("Ctrl+S")
    assert [(each.exercise.seed, each.look.hidden) for each in decode(path.read_bytes(), "")] == [(5, True), (6, True)]


def test_the_dialog_writes_what_the_command_does_and_can_be_cancelled(student, tmp_path):
    def write(path):
        student.push("Sheet of exercises")
        dialog = student.window.findChild(ExerciseSheet)
        pick(student, dialog.kind, "Kernel")
        dialog.count.setValue(3)
        dialog.seed.setValue(8)
        dialog.key.setChecked(True)
        student.push("Save as…")
        (chooser,) = (each for each in dialog.findChildren(QFileDialog) if each.isVisible())
        chooser.fileSelected.emit(str(path))
        chooser.reject()
        return dialog

    dialog = write(tmp_path / "no.tex")
    assert dialog.progress.isVisible()
    student.push("Cancel")
    write(tmp_path / "a.tex")
    wait_until(dialog.isHidden)
    main([*["practice", "--kind", "kernel", "--count", "3", "--seed", "8", "--answers", "-o"], str(tmp_path / "b.tex")])
    assert (tmp_path / "a.tex").read_text() == (tmp_path / "b.tex").read_text() and not (tmp_path / "no.tex").exists()


@pytest.fixture
def lecturer(launch):
    user = launch(three_points(mode="hard"))
    user.key("F2")
    user.push("Question…")
    return user


def test_a_lecturer_asks_for_a_live_value(lecturer):
    bar = lecturer.window.caption_bar
    form = bar.editor.question
    lecturer.type(form.value, "alfa 1")
    assert "“alfa 1” is no number" in form.message.text()
    lecturer.type(form.value, "{alpha 1}")
    assert form.message.text() == "That is now 1/4."
    QTest.keyClicks(form.working, "It is {alpha 1}.")
    lecturer.push("Done")
    assert lecturer.window.context.document.dirty
    lecturer.type(bar.answer.box, "-0.25")
    assert "never negative" in hint(lecturer)
    lecturer.type(bar.answer.box, "0.25")
    assert told(lecturer) == "Right. It is 1/4."


def test_a_lecturer_sets_choices_which_each_scene_keeps(lecturer):
    form = lecturer.window.caption_bar.editor.question
    for place, text in ((0, "Wider"), (2, "Narrower")):
        lecturer.type(form.choices[place], text)
    assert form.message.text() == "Mark the right choice."
    QTest.mouseClick(form.marks[2], LEFT)
    assert lecturer.window.context.document.current.question == Question(choices=(("Wider", ""), ("Narrower", "true")))
    lecturer.key("Ctrl+D")
    assert not any(box.text() for box in form.choices)
    lecturer.key("PgUp")
    assert form.choices[1].text() == "Narrower" and form.marks[1].isChecked()
    lecturer.key("F2")
    lecturer.push("Wider")
    assert hint(lecturer) == "Not quite."
    lecturer.push("Narrower")
    assert told(lecturer) == "Right. Answer: Narrower."


def test_present_asks_afresh_and_takes_an_answer_from_the_keyboard(lecturer):
    lecturer.type(lecturer.window.caption_bar.editor.question.value, "{alpha 1}")
    lecturer.push("Done")
    lecturer.push("Show me")
    assert told(lecturer) == "Answer: 1/4."
    for _ in ("the rehearsal", "the lecture"):
        lecturer.key("F5")
        lecturer.calm()
        assert told(lecturer).startswith("Try it.")
        lecturer.key("Return")
        enter(lecturer, "0.25")
        assert told(lecturer) == "Right. Answer: 1/4."
        lecturer.key("F5")
        assert told(lecturer) == "Answer: 1/4."
