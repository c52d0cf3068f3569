"""Comparisons are the other answers that are drawn with a frame. In a window each arrives in its own time."""

from dataclasses import dataclass, field

import numpy as np

from svmstudio.analysis.field import View
from svmstudio.analysis.influence import InfluenceMap, finest_map
from svmstudio.core.arrays import Indices, Work
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.compared import Answer, Answers, answer_all
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.solving.probabilities import PROBABILITY, Calibrations, calibrate_all, fits_on_show
from svmstudio.playground.solving.what_if import WhatIf, without

INFLUENCE = "influence"  # the layer


@dataclass(frozen=True, eq=False)
class Comparisons:
    answers: Answers = frozendict()
    what_if: WhatIf | None = None
    without: Indices = field(default_factory=lambda: np.empty(0, np.int64))  # the ids that `what_if` leaves out
    influence: InfluenceMap | None = None
    scene: Scene | None = None  # the last one that they were all worked out for
    behind: frozenset[Answer] = frozenset()  # those of the answers that are for an earlier scene, and long so
    finished: bool = False
    calibrations: Calibrations = frozendict()


def influence_side(scene: Scene, label: float) -> float:
    """Return the sign of a new point of this class, or 0 where influence does not apply."""
    return scene.side_of(label) if scene.task.has_labels and scene.is_plane else 0.0


def finish_comparisons(
    known: Comparisons, frame: Frame, layers: frozenset[str], sign: float, view: View
) -> Work[Comparisons]:
    """Finish the comparisons for a picture that is kept, which has no place for the preview under a pointer."""
    scene, run, model = frame.scene, frame.run, frame.model
    what_if = influence = None
    answers = {} if frame.hidden else (yield from answer_all(scene.whole, view, dict(known.answers)))
    if run and len(rows := scene.rows(known.without)):
        what_if = yield from without(run, rows, view)
    if model and model.converged and INFLUENCE in layers and (side := influence_side(scene, sign)):
        influence = yield from finest_map(model, side, view, known.influence)
    calibrations = yield from calibrate_all(fits_on_show(frame, answers) if PROBABILITY in layers else {})
    return Comparisons(
        answers, what_if, known.without, influence, scene.whole, finished=True, calibrations=calibrations
    )
