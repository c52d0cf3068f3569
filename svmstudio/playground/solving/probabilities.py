"""Calibrate the models on show, and rank the points that a threshold is judged on."""

from collections.abc import Mapping

import numpy as np

from svmstudio.core.arrays import Work
from svmstudio.core.models.fitting import Fit
from svmstudio.core.selection.calibration import LOGISTIC, Calibration, CalibrationError, Sigmoid, calibrate
from svmstudio.core.selection.roc import Ranking
from svmstudio.language import tr
from svmstudio.playground.scenes.held_out import values_at_tests
from svmstudio.playground.scenes.scene import MAIN, ComparedModel, Scene
from svmstudio.playground.solving.compared import Answers
from svmstudio.playground.solving.frame import Frame

PROBABILITY = "probability"  # the layer
OWN_SIGMOIDS: frozendict[str, Sigmoid] = frozendict(logistic=LOGISTIC)  # of the learners that need no calibration

type Calibrations = Mapping[ComparedModel, Calibration | str]  # or why there is none


def fits_on_show(frame: Frame, answers: Answers) -> dict[ComparedModel, Fit]:
    """Return the fit of each panel that has reached its optimum."""
    frames = {model: answers[model, 0].frame for model in frame.scene.whole.comparison.panels if (model, 0) in answers}
    fits = {model: each.fit for model, each in (frames | {MAIN: frame}).items()}
    return {model: fitted for model, fitted in fits.items() if fitted and fitted.converged}


def calibration_of(fitted: Fit) -> Work[Calibration | str]:
    try:
        return (yield from calibrate(fitted.specification, fitted.data, fitted.models))
    except CalibrationError as error:
        return str(error)


def calibrate_all(fits: Mapping[ComparedModel, Fit]) -> Work[Calibrations]:
    calibrations = {}
    for model, fitted in fits.items():
        calibrations[model] = yield from calibration_of(fitted)
    return calibrations


def rank_unseen(scene: Scene, fitted: Fit) -> Work[Ranking | str]:
    """Rank the test points if there are any, and otherwise the out-of-fold values. The scene has two classes."""
    if len(scene.test_y):
        values = yield from values_at_tests(scene, fitted.models[0])
        ranking = Ranking.of(values, scene.test_y * np.isfinite(values))
        has_both = len(ranking.negative) and len(ranking.positive)
        return (
            ranking if has_both else tr("A threshold is judged on the test points, and they lack one of the classes.")
        )
    if isinstance(calibration := (yield from calibration_of(fitted)), str):
        return calibration
    points = calibration.out_of_fold[scene.sides]
    return Ranking.of(points.values, points.signs)
