"""Record the README's GIF from the real window: `.venv/bin/python -m resources.scripts.picture`."""

from pathlib import Path

import numpy as np

from svmstudio.ui.files.animation import gif_palette, in_palette
from svmstudio.ui.startup import app
from tests.ui.user import User, pause

OUT = Path(__file__).parents[1] / "window.gif"


def main() -> None:
    window = app.open_window(app.first_scene(), scripted=True)
    window.resize(1280, 750)
    window.commands["speed_instant"].trigger()
    window.session.show_inspector(True)
    user, frames, durations = User(window), [], []

    def shoot(milliseconds: int, wait: int = 150) -> None:
        user.settle()
        pause(wait)
        frames.append(window.grab().toImage())
        durations.append(milliseconds)

    user.settle()
    total = user.session.frame.total
    for position in range(1, min(total, 8)):
        user.session.conductor.seek(position)
        shoot(650, wait=1500 if position == 1 else 400)
    user.key("End")
    shoot(900)
    outlier = user.session.scene.X[0]
    user.press(outlier)
    for position in np.linspace(outlier, (0.9, -1.6), 14)[1:]:
        user.move(position)
        shoot(90)
    user.release(position)
    user.key("Esc")
    shoot(900)
    for name in ("sample_rings", "kernel_quadratic", "tab_lift"):
        window.commands[name].trigger()
    shoot(2500, wait=2500)
    window.session.show_inspector(False)
    for name in ("sample_moons", "kernel_rbf", "vary_C_gamma"):
        window.commands[name].trigger()
    shoot(3000, wait=1500)
    window.close()
    theme = window.context.appearance.theme
    greys = bytes.fromhex(f"{theme.window}{theme.border}{theme.muted}".replace("#", ""))
    palette = gif_palette(theme)[: -len(greys)] + greys  # in place of the rival's deepest, which is not shown
    images = [in_palette(frame, palette) for frame in frames]
    images[0].save(OUT, save_all=True, append_images=images[1:], duration=durations, loop=0, optimize=True)


if __name__ == "__main__":
    main()
