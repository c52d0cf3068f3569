"""Each feature on 20, 1,000 and 20,000 points: how long it takes, and the longest that it holds the event loop."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from timeit import timeit

import numpy as np
from PySide6.QtCore import Qt, QTimer

import svmstudio
from svmstudio.core import compiled
from svmstudio.core.kernels.families import FAMILIES
from svmstudio.core.limits import MAX_TYPED_POINTS
from svmstudio.formats.any_file import read_file
from svmstudio.formats.documents.writing import encode
from svmstudio.formats.scenes.open_table import table_scene
from svmstudio.formats.tables.columns.choice import suggest
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.classes import find_outliers
from svmstudio.playground.scenes.samples import Recipe
from svmstudio.playground.scenes.settings import Settings
from svmstudio.ui.inspector.inspector import TABS
from svmstudio.ui.kit.platform.worker import Worker
from tests.benchmarks.drag import drag_frames, open_user
from tests.benchmarks.frames import six_clouds
from tests.core.families import wide_table
from tests.ui.file_actions import open_export, save_export
from tests.ui.user import pause, wait_until

START = """
import sys, time; began = float(sys.argv[1])
from svmstudio.core.compiled import switch
from svmstudio.ui.startup import app
window, marks, beats = app.open_window(scripted=True), {}, []
def painted(_, picture):
    marks.setdefault("window", time.time() - began)
    if picture.frame.position:
        marks.setdefault("boundary", time.time() - began)
def beat():
    if "boundary" in marks:
        beats.append(time.perf_counter())
        window.canvas.viewport().repaint()
    if switch.is_loaded and time.time() - began > marks.setdefault("loaded", time.time() - began) + 1:
        window.close()
window.canvas.overlays.append(painted)
pulse = app.QTimer(interval=4, timeout=beat)
pulse.start()
app.run_until_closed(window)
marks["stall"] = 1000 * max(after - before for before, after in zip(beats, beats[1:]))
print(sys.argv[2] + ": window after {window:.2f} s, first boundary after {boundary:.2f} s,".format(**marks),
      "compiled solver after {loaded:.1f} s; longest frame until then {stall:.0f} ms.".format(**marks))
"""

FIRST_FIT = """
import sys, numpy as np
X = np.random.default_rng(int(sys.argv[2])).normal(size=(int(sys.argv[1]), 2))
y = np.hypot(*X.T) + np.random.default_rng(1).normal(0, 0.3, len(X)) > 1.2
"""
FITS = {
    "SVM Studio": "import svmstudio; svmstudio.fit(X, y, kernel='rbf')",
    "scikit-learn": "from sklearn.svm import SVC; SVC().fit(X, y)",
}


MEMORY = """
import sys
from svmstudio.playground.scenes import edits, samples, settings
from svmstudio.ui.startup import app
from tests.ui.user import User
scene = edits.sample_scene(samples.Recipe("rings", int(sys.argv[1]), 2.0), settings.Settings("kernel"))
User(app.open_window(scene, scripted=True)).calm()
megabytes = int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
print(f"Peak memory with {len(scene.y):,} points: {megabytes:.0f} MB.")
"""


def timed(user, action):
    beats, pulse = [time.perf_counter()], QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
    pulse.start()
    action()
    pause(0)
    wait_until(
        lambda: user.session.conductor.settled and not any(w.busy for w in user.window.findChildren(Worker)), 600
    )
    pause(0)
    total = time.perf_counter() - beats[0]
    pause(70)  # a throttled panel may still be due
    pulse.stop()
    return f"{1000 * total:,.0f} ({1000 * np.diff(beats).max():.0f})"


def export(user, entry, path):
    dialog = open_export(user, entry)
    pause(2)  # between two clicks the window has its turn
    save_export(user, dialog, path, wait=False)


def command_line(*arguments):
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "svmstudio", *map(str, arguments)], check=True, capture_output=True)
    return f"{1000 * (time.perf_counter() - began):,.0f}"


def measure(size, seed, folder):
    scene = edits.sample_scene(Recipe("rings", size, 2.0, seed), Settings("kernel"))
    user, rows = open_user(scene), {}
    window, session = user.window, user.session

    def command(title, name):
        rows[title] = timed(user, window.commands[name].trigger)

    for name in (name for name, family in FAMILIES.items() if size <= MAX_TYPED_POINTS or not family.typed):
        rows[f"Solve, {name}"] = timed(user, partial(session.load, edits.configure(scene, kernel=name)))
    rows["Hard margin verdict"] = timed(user, partial(session.load, edits.configure(scene, mode="hard")))
    session.load(edits.configure(scene, mode="soft"))
    user.settle()
    command("Hulls", "layer_hulls")
    window.commands["layer_hulls"].trigger()
    session.load(scene)
    user.settle()
    rows["Add a point"] = timed(user, partial(user.click, (3.9, 0.1)))
    command("Undo", "undo")
    command("Restart", "restart")
    rows["Scrub"] = timed(user, partial(session.conductor.seek, session.frame.total // 2))
    command("Finish", "finish")
    command("Zoom", "zoom_in")
    command("Fit the view", "fit")
    for name, (title, _, _) in TABS.items():
        command(f"Open {title}", f"tab_{name}")
        rows[f"Drag frame, {title} open"] = f"{np.mean(drag_frames(user, 25)):.0f}"
    window.commands["tab_step"].trigger()
    session.select(user.settle().model.support[:1])
    for title, name in (("Freeze", "freeze"), ("What if", "what_if"), ("Test points", "test_points")):
        command(title, name)
        user.settle()
        window.commands[name].trigger()
    session.load(edits.configure(scene, mode="soft"))
    user.settle()
    command("Compare, logistic regression", "compare_logistic")
    command("Compare, 20 resamples", "resample")
    session.select([0])
    command("Heavier", "heavier")
    session.load(scene)
    user.settle()
    command("Six panels", "vary_C_gamma")
    window.commands["undo"].trigger()
    user.settle()
    command("Probability", "layer_probability")
    window.commands["layer_probability"].trigger()
    command("By hand", "by_hand")
    session.select([0, size - 1])
    command("Update the pair", "update_pair")
    command("Copy a step as LaTeX", "copy_step_latex")
    window.commands["finish"].trigger()
    user.settle()
    rows["Race the rules"] = timed(user, lambda: (session.set_look(tab="objective", chart="race"), pause(0)))
    command("Select the suspects", "select_suspects")
    window.commands["tab_step"].trigger()
    session.select([])
    for suffix in ("png", "svg", "pdf", "gif"):
        path = folder / f"picture.{suffix}"
        rows[f"Export {suffix.upper()}"] = timed(
            user, partial(export, user, "run" if suffix == "gif" else "figure", path)
        )
    command("Enlarge the tab", "stage")
    rows["Export the tab as PDF"] = timed(user, partial(export, user, "tab", folder / "tab.pdf"))
    command("Present", "present")
    window.commands["present"].trigger()
    rows["Handout as HTML"] = timed(user, partial(export, user, "handout", folder / "a.html"))
    (folder / "scene.svmstudio").write_bytes(encode([session.snapshot()]))
    rows["Six classes"] = timed(user, partial(session.load, six_clouds(size, seed, mode="kernel")))
    rows["One class"] = timed(user, partial(session.load, find_outliers(replace(scene, y=np.ones(size)))))
    wave = edits.sample_scene(Recipe("wave", size, seed=seed), Settings("kernel"))
    rows["Regression"] = timed(user, partial(session.load, wave))
    np.savetxt(folder / "wide.csv", np.column_stack(wide_table("curved", size, 30, seed)), delimiter=",")
    table = read_file(folder / "wide.csv")
    session.load(table_scene(table, suggest(table), Settings("kernel")))
    user.calm()
    rows["Use all 30 columns"] = timed(user, partial(window.sidebar.data.columns.ticks.chosen.emit, None))
    np.savetxt(folder / "points.csv", np.column_stack([scene.X, scene.y]), delimiter=",")
    rows["Open a document"] = timed(user, partial(window.files.opener.open, folder / "scene.svmstudio"))
    session.load(edits.configure(scene, kernel="sigmoid", C=1e4, pairs_only=True))
    pause(100)
    rows["Cancel a long run"] = timed(user, session.conductor.cancel)
    began = time.perf_counter()
    window.close()
    rows["Close"] = f"{1000 * (time.perf_counter() - began):,.0f}"
    for name, call in (("fit", svmstudio.fit), ("tune", svmstudio.tune)):
        rows[f"`svmstudio.{name}` in Python"] = (
            f"{1000 * timeit(partial(call, scene.X, scene.y, kernel='rbf'), number=1):,.1f}"
        )
    rows["`svmstudio tune` a table"] = command_line("tune", folder / "points.csv", "--kernel", "rbf")
    rows["`svmstudio fit` a table"] = command_line("fit", folder / "points.csv", "--kernel", "rbf")
    wide = folder / "wide.csv", "--columns", "all", "--kernel", "rbf", "--predict", folder / "wide.csv"
    rows["`svmstudio fit` 30 columns, and predict"] = command_line("fit", *wide, "-o", folder / "predicted.csv")
    rows["`svmstudio suspects` a table"] = command_line("suspects", folder / "points.csv", "--kernel", "rbf")
    rows["`svmstudio render` a document"] = command_line("render", folder / "scene.svmstudio", "-o", folder / "a.png")
    return rows


def first_fit(size, seed, code):
    """Return the seconds that a whole script takes with nothing cached."""
    with tempfile.TemporaryDirectory() as folder:
        began, environment = time.perf_counter(), os.environ | {"XDG_CACHE_HOME": folder}
        subprocess.run([sys.executable, "-c", FIRST_FIT + code, str(size), str(seed)], env=environment, check=True)
        return time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sizes", type=int, nargs="+", default=[20, 1_000, 5_000])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for title, variables in (("With nothing cached", {"XDG_CACHE_HOME": folder}), ("Later", {})):
            subprocess.run(
                [sys.executable, "-c", START, str(time.time()), title], env=os.environ | variables, check=True
            )
        for size in ("1000", "100000") if sys.platform == "linux" else ():
            subprocess.run([sys.executable, "-c", MEMORY, size], check=True)
        columns = [measure(size, arguments.seed, Path(folder)) for size in arguments.sizes]
    print("\n| Milliseconds (longest stall) | " + " | ".join(f"{size:,} points" for size in arguments.sizes) + " |")
    print("|---" + "|--:" * len(columns) + "|")
    for title in columns[0]:
        print(f"| {title} | " + " | ".join(column.get(title, "—") for column in columns) + " |")
    for size in (1_500, 5_000):  # last, since a first fit can leave the compiler at work
        times = (f"{name} {first_fit(size, arguments.seed, code):.2f} s" for name, code in reversed(FITS.items()))
        print(f"First fit of {size:,} points: {', '.join(times)}.")


if __name__ == "__main__":
    compiled.load()
    main()
