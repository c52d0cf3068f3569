"""Take the manual's pictures from the real window: `.venv/bin/python -m resources.scripts.manual_pictures`."""

import os
import tempfile
from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from svmstudio.core import compiled
from svmstudio.ui.menus.help import MANUAL
from svmstudio.ui.startup import app
from tests.ui.controls.test_type_points import box_of, submit
from tests.ui.file_actions import open_export
from tests.ui.user import User, pause

SIZE = 1100, 660


def run(user: User, *commands: str) -> None:
    for name in commands:
        user.window.commands[name].trigger()
        user.calm()


def showing(*commands: str, **look: object) -> Callable[[User], QWidget]:
    def pose(user: User) -> QWidget:
        run(user, *commands)
        user.session.set_look(**look)
        return user.window

    return pose


def written_out(user: User) -> QWidget:
    submit(user, box_of(user), "positives: (1,2) (2,3) (3,3)\nnegatives: (2,1) (3,2)")
    return showing("tab_objective")(user)


def step(user: User) -> QWidget:
    return showing("tab_step", "restart", "finish", "back", "back", "back", "back")(user)


def practice(user: User) -> QWidget:
    user.window.lessons.practise("hard", 1)
    return user.window


def all_columns(user: User) -> QWidget:
    run(user, "sample_wine", "standardise")
    user.push("Model")
    user.push("All columns")
    return user.window


def export(user: User) -> QWidget:
    run(user, "sample_moons", "kernel")
    return open_export(user, "figure")


PICTURES = {
    "window": showing(),
    "step": step,
    "problem": written_out,
    "practice": practice,
    "compare": showing("sample_moons", "vary_gamma", "resample"),
    "tune": showing("sample_spirals", "kernel", "tab_tune"),
    "threshold": showing("sample_unequal", "layer_probability", "tab_tune", chart="threshold"),
    "classes": showing("sample_iris"),
    "regression": showing("sample_line_outlier", "compare_least_squares"),
    "columns": all_columns,
    "export": export,
}


def main() -> None:
    compiled.load()
    (folder := MANUAL / "pictures").mkdir(exist_ok=True)
    for name, pose in PICTURES.items():
        with tempfile.TemporaryDirectory() as home:
            os.environ["SVMSTUDIO_HOME"] = home  # so that each window opens as a newcomer's does
            user = User(app.open_window(app.first_scene(), scripted=True))
            user.window.resize(*SIZE)
            user.session.show_inspector(False)
            run(user, "theme_light", "speed_instant")
            subject = pose(user)
            for _ in range(2):
                pause(500)
                user.calm()
            subject.grab().save(str(folder / f"{name}.png"))
            user.window.abandon()
            user.window.deleteLater()


if __name__ == "__main__":
    main()
