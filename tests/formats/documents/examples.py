"""Slides that use every field, and a comparison that misses none."""

import math
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import numpy as np

from svmstudio.core.data.scaling import Scaling
from svmstudio.core.tasks.multiclass import ClassPair
from svmstudio.core.tasks.one_class import ONE_CLASS
from svmstudio.playground.scenes import comparing
from svmstudio.playground.scenes.features import Features
from svmstudio.playground.scenes.provenance import AxisUnit, FileRows
from svmstudio.playground.scenes.samples import Recipe
from svmstudio.playground.scenes.scene import MAIN, ComparedModel, Comparison, PointWeights, Scene
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.scenes.slide import Branch, Look, Question, Slide, Variant

# Never rewritten: every release must open them.
VERSION_1, VERSION_2, VERSION_3 = (
    Path(__file__).parents[1] / "fixtures" / f"version-{number}.svmstudio" for number in (1, 2, 3)
)


TEXTBOOK = Scene(
    np.array([[3.0, 3.0], [4.0, 3.0], [1.0, 1.0]]), np.array([1.0, 1.0, -1.0]), np.arange(3), Settings("hard")
)
PINNED = comparing.frozen(comparing.as_it_is(TEXTBOOK), TEXTBOOK, np.array([0.25, 0.0, 0.25]))


def full_slides():
    everything = Scene(
        X=np.array([[0.1 + 0.2, 1 / 3], [-2.5, 5e-324], [math.pi, -1e-7], [2.0, 2.0]]),
        y=np.array([1.0, -1.0, -1.0, 1.0]),
        ids=np.array([0, 2, 3, 9]),
        settings=Settings(
            "kernel",
            C=math.inf,
            kernel="poly",
            gamma=0.25,
            degree=2,
            coef0=0.5,
            tol=1e-8,
            pairs_only=True,
            class_weights=(0.5, 3.0),
            rule="platt",
            seed=4,
            formula="x1*z1",
            multiclass="ovr",
            task=ONE_CLASS,
            nu=0.3,
        ),
        classes=("坏瓜", '<b>"good"</b>', "third"),
        focus=ClassPair(None, 1),
        axes=("größe", "=1+1"),
        scaling=Scaling((0.5, -1.0), (2.0, 0.125)),
        recipe=Recipe("moons", 4, 0.5, 7),
        source="melons.csv",
        skipped_rows=2,
        test_X=np.array([[1.0, 2.0]]),
        test_y=np.array([-1.0]),
        comparison=Comparison(
            (
                ComparedModel(frozendict(C=math.inf, task=ONE_CLASS, class_weights=(1.0, 2.0))),
                MAIN,
                PINNED,
                ComparedModel(learner="logistic", standardised=False),
            ),
            side_by_side=True,
            columns=2,
            resamples=7,
        ),
        point_weights=PointWeights(np.array([0, 2, 3, 5, 9]), np.array([2.0, 1.0, 0.0, 0.25, 1.0])),
        test_ids=np.array([5]),
        next_id=12,
        test_source="more.csv",
        test_seed=3,
        threshold=-0.25,
        units=(AxisUnit("date"), AxisUnit("text", ("no", "是"))),
        file_rows=FileRows(np.array([0, 3, 5]), np.array([2, 7, 4]), ("=Ann", "", "Bob")),
    )
    branch = Branch(((0, 1), (3, 1)), frozenset({0}), np.array([0.5, 0.5, 0, 0]))
    question = Question("alpha 1", (("Yes", "true"),), "Because")
    look = Look(
        frozenset({"numbers", "margins"}),
        (-3.0, 5.5, -2.0, 30.0),
        "points",
        "map",
        True,
        -1.0,
        True,
        (2, 9),
        1,
        branch,
        (1.0, 2.0, 0.6, 0.8, 3.0),
        True,
        "balanced",
        0.6,
        ((0.0, 1.0, 1.0, 0.0, 2.0),),
        "radius",
    )
    return [
        Slide(TEXTBOOK, exercise=Variant("smo", 7)),
        Slide(everything, look, "Title", "Two\n\nparagraphs, $\\alpha$", "Try it", "a_check", True, question),
    ]


def wide_slide():
    """It has the fields that a sample's scene cannot."""
    values, scaling = np.arange(15).reshape(5, 3) / 7, Scaling((1.0,) * 3, (2.0,) * 3)
    scene = replace(full_slides()[1].scene, scaling=Scaling((0.0, -1.0), (1.0, 0.125)))  # f is never scaled
    features = Features(("a", "b", "c"), np.array([0, 2, 3, 5, 9]), values, scaling)
    settings = replace(scene.settings, epsilon=0.75)
    return Slide(
        replace(scene, settings=settings, recipe=None, comparison=Comparison(), features=features, along_f=True)
    )


def version_2_slides():
    """That version had one pinned boundary and one rival, and a switch for the race."""
    first, second = full_slides()
    rival = comparing.as_it_is(replace(TEXTBOOK, settings=Settings("soft", C=7.0)))
    scene = replace(second.scene, comparison=Comparison((MAIN, PINNED, rival)), threshold=0.0)
    return [replace(first, exercise=None), replace(second, scene=scene, look=replace(second.look, chart="race"))]


def version_1_slides():
    """That version numbered the points by their rows."""
    first, second = full_slides()
    scene = replace(
        second.scene, ids=np.arange(4), next_id=0, comparison=Comparison((MAIN, PINNED)), point_weights=None
    )
    scene = replace(scene, settings=replace(scene.settings, class_weights=(1.0, 1.0), rule="second-order", seed=0))
    settings = replace(scene.settings, formula="", multiclass="ovo", task=Settings.task, nu=Settings.nu)
    scene = replace(scene, settings=settings, classes=scene.classes[:2], focus=None)
    scene = replace(
        scene,
        next_id=0,
        test_ids=np.array([4]),
        test_source="",
        test_seed=0,
        threshold=0.0,
        units=Scene.units,
        file_rows=None,
    )
    look = Look(second.look.layers, second.look.view, second.look.tab, hidden=second.look.hidden, own_scales=False)
    return [
        replace(first, look=Look(own_scales=False), exercise=None),
        replace(second, scene=scene, look=look, presents_tab=False, question=None),
    ]


def plain(value):
    """Nested values that compare by content."""
    if is_dataclass(value) and fields(value):
        return {each.name: plain(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return (value.shape, value.tolist()) if isinstance(value, np.ndarray) else value
