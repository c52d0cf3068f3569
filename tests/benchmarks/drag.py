"""From a mouse move to the painted optimum, beside refitting SVC and redrawing in Matplotlib. Needs a display."""

import argparse
import time

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QEventLoop, QTimer
from sklearn.svm import SVC

from svmstudio.core import compiled
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.samples import Recipe
from svmstudio.playground.scenes.settings import Settings
from svmstudio.ui.startup import app
from tests.ui.user import User, pause

GAMMA, NOISE = 2.0, 2.5


def spirals(size, seed):
    return edits.configure(edits.sample_scene(Recipe("spirals", size, NOISE, seed), Settings("kernel")), gamma=GAMMA)


def path_around(start, moves):
    angles = np.linspace(0, 2 * np.pi * moves / 40, moves)
    return start + 0.25 * np.column_stack([np.cos(angles), np.sin(angles)])


def drag_frames(user, moves=60):
    """Milliseconds from each move until the answer for that very position has been painted."""
    loop, session, times = QEventLoop(), user.session, []

    def painted(_, picture):
        scene, comparisons = session.scene, picture.comparisons
        is_compared = not comparisons.answers or comparisons.scene is scene
        if picture.frame.scene.whole is scene and picture.frame.status and is_compared:
            QTimer.singleShot(0, loop.quit)  # after the paint has been flushed to the screen

    model = user.settle().model
    row = model.problem.points_of(np.flatnonzero(model.free if model.free.any() else model.bound))[0]
    start = session.subproblem.points[row]
    user.canvas.overlays.append(painted)
    user.press(start)
    for position in path_around(start, moves):
        began = time.perf_counter()
        user.move(position)
        loop.exec()
        times.append(1000 * (time.perf_counter() - began))
    user.release(start)
    user.canvas.overlays.remove(painted)
    return np.array(times[3:])


def peer_frames(scene, row, moves):
    X, y, times = scene.X.copy(), scene.y, []
    canvas = FigureCanvasAgg(Figure((6.3, 5.7), dpi=100))
    axes, ticks = canvas.figure.subplots(), np.linspace(-3.8, 3.8, 128)
    grid = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    points, rings = axes.scatter(*X.T, c=y, s=12), axes.scatter([], [], s=40, facecolors="none", edgecolors="k")
    for position in path_around(X[row].copy(), moves):
        began = time.perf_counter()
        X[row] = position
        model = SVC(C=1.0, gamma=GAMMA).fit(X, y)
        values = model.decision_function(grid).reshape(128, 128)
        drawn = axes.imshow(values, extent=(-3.8, 3.8, -3.8, 3.8)), axes.contour(ticks, ticks, values, [-1, 0, 1])
        points.set_offsets(X)
        rings.set_offsets(model.support_vectors_)
        canvas.draw()
        for artist in drawn:
            artist.remove()
        times.append(1000 * (time.perf_counter() - began))
    return np.array(times)


def open_user(scene):
    window = app.open_window(scene, scripted=True)
    window.resize(1280, 720)
    window.commands["speed_instant"].trigger()
    user = User(window)
    user.settle()
    pause(600)
    return user


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    seed = parser.parse_args().seed
    print(
        "| Points | Ours, median | Slowest tenth | Frames a second | SVC and Matplotlib | Ratio |\n" + "|--:" * 6 + "|"
    )
    for size, peer_moves in ((1_000, 7), (5_000, 3), (20_000, 1)):
        scene = spirals(size, seed)
        user = open_user(scene)
        row, ours = np.flatnonzero(user.session.frame.model.free)[0], drag_frames(user)
        user.window.close()
        median, peer = np.median(ours), np.median(peer_frames(scene, row, peer_moves))
        cells = f"{median:.1f} ms | {np.quantile(ours, 0.9):.1f} ms | {1000 / median:.0f} | {peer:,.0f} ms"
        print(f"| {size:,} | {cells} | {peer / median:.0f}× |", flush=True)


if __name__ == "__main__":
    compiled.load()
    main()
