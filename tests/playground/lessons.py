"""The shipped lessons, and frames of their scenes."""

from svmstudio.analysis.field import View
from svmstudio.core.arrays import finish
from svmstudio.formats.documents.reading import decode
from svmstudio.formats.resources import RESOURCES
from svmstudio.playground.scenes.subproblems import in_focus
from svmstudio.playground.solving.frame import derive
from svmstudio.playground.solving.run import SceneRun

LESSONS = [decode(path.read_bytes(), path.name) for path in sorted((RESOURCES / "lessons").iterdir())]
SLIDES = {(number, place): slide for number, slides in enumerate(LESSONS, 1) for place, slide in enumerate(slides, 1)}
PROBABILITIES = 17  # the number of that lesson


def frame_of(scene, position=None, playing=False):
    scene = in_focus(scene)
    run = SceneRun(scene)
    finish(run.perform())
    return finish(derive(scene, run, position, View(width=60, height=60), playing))
