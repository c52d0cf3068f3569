"""The drag frame in a full-size window, with each thing that can be shown. Needs a display; try QT_SCALE_FACTOR=2."""

import argparse
from dataclasses import replace

import numpy as np

from svmstudio.core import compiled
from svmstudio.core.data.labels import LABELS
from svmstudio.playground.scenes import comparing, edits
from svmstudio.playground.scenes.classes import find_outliers
from svmstudio.playground.scenes.samples import Recipe
from svmstudio.playground.scenes.settings import Settings
from tests.benchmarks.drag import drag_frames, open_user, spirals
from tests.ui.user import pause

WINDOW = 1920, 1040


def six_clouds(size, seed, **settings):
    rng, classes = np.random.default_rng(seed), np.arange(size) % 6
    X = 2.4 * np.column_stack([np.cos(classes * np.pi / 3), np.sin(classes * np.pi / 3)]) + rng.normal(
        0, 0.7, (size, 2)
    )
    return edits.new_scene(X, np.take(LABELS, classes), Settings(**settings), classes=tuple("ABCDEF"))


def cases(seed):
    rbf = spirals(1_000, seed)
    linear = edits.configure(rbf, mode="soft")
    yield "Linear", linear, ()
    yield "Linear, against logistic regression", linear, ("compare_logistic",)
    yield "RBF", rbf, ()
    yield "RBF, against another C", edits.configure(comparing.add(rbf, comparing.as_it_is(rbf)), C=10.0), ()
    moons = edits.sample_scene(Recipe("moons", 200, seed=seed), Settings("kernel"))
    yield "RBF, six panels, 200 points", moons, ("vary_C_gamma",)
    yield "RBF, 20 resamples, 200 points", moons, ("resample",)
    yield "Linear, 20 resamples, 200 points", edits.configure(moons, mode="soft"), ("resample",)
    few = edits.sample_scene(Recipe("overlap", 12, seed=seed), Settings())
    yield "Linear, the problem written out, 12 points", few, ("tab_objective",)
    yield (
        "Linear, the plane of w, 50 points",
        edits.sample_scene(Recipe("overlap", 50, seed=seed), Settings()),
        ("plane",),
    )
    yield "Regression, RBF", edits.sample_scene(Recipe("wave", 1_000, seed=seed), Settings("kernel")), ()
    yield "RBF, with Influence on", rbf, ("layer_influence",)
    yield "Laplacian", edits.configure(rbf, kernel="laplacian"), ()
    yield "Six classes, linear", six_clouds(1_000, seed), ()
    yield "Six classes, RBF", six_clouds(1_000, seed, mode="kernel"), ()
    yield "Six classes, RBF, against the rest", six_clouds(1_000, seed, mode="kernel", multiclass="ovr"), ()
    yield "One class, RBF", find_outliers(replace(rbf, y=np.ones(1_000))), ()
    yield "Typed L1 Laplacian, 300 points", edits.configure(spirals(300, seed), kernel="custom"), ()
    yield "RBF, 20,000 points", spirals(20_000, seed), ()
    yield "RBF, 20,000 points, while Tune works", spirals(20_000, seed), ("tab_tune",)
    yield "RBF, 100,000 points", spirals(100_000, seed), ()


def frame_times(scene, commands):
    user = open_user(scene)
    user.window.resize(*WINDOW)
    user.session.show_inspector(False)
    for name in commands:
        if name == "plane":
            user.session.set_look(tab="objective", chart=name)
            user.session.show_inspector(True)
        else:
            user.window.commands[name].trigger()
    pause(600)
    times = drag_frames(user)
    user.window.close()
    return times


if __name__ == "__main__":
    compiled.load()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="a part of the cases' titles")
    options = parser.parse_args()
    print("| Drag frame, 1,000 points unless stated | Median | Slowest tenth |\n|---|--:|--:|")
    for title, scene, commands in cases(options.seed):
        if options.only in title:
            times = frame_times(scene, commands)
            print(f"| {title} | {np.median(times):.1f} ms | {np.quantile(times, 0.9):.1f} ms |", flush=True)
