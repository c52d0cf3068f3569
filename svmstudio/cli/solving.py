"""Fit a scene at the command line, and hold the result."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmstudio.cli import terminal
from svmstudio.core.arrays import Indices, finish
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.run import Run
from svmstudio.core.models.fitting import Fit, fit_model
from svmstudio.core.solver.outcome import Status
from svmstudio.core.solver.trace import Batch
from svmstudio.core.tasks.classification import Errors
from svmstudio.language import tr
from svmstudio.playground.scenes.held_out import count_test_errors, score_on_tests
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.vote import confusion_in

ONE_CLASS_ONLY = "one_class"


class Result(NamedTuple):
    scene: Scene
    fit: Fit  # it has no runs if the scene has only one class
    predicted: Indices | None  # for each point and test point, if there is a vote or a test to score

    @property
    def failure(self) -> Run | None:
        """Return the first run that found no optimum."""
        return next((run for run in self.fit.runs.values() if run.optimum is None), None)

    @property
    def status(self) -> str:
        return status_of(self.failure) if self.failure else Status.CONVERGED if self.fit.runs else ONE_CLASS_ONLY

    def reason(self) -> str:
        """Say why there is no optimum, or nothing if there is one."""
        if not self.fit.runs:
            return tr("a boundary needs points of both classes")
        return self.failure.reason if self.failure else ""

    def confusion(self, tests: bool = False) -> Indices | None:
        return None if self.predicted is None else confusion_in(self.scene, self.predicted, tests)

    def accuracy(self, tests: bool = False) -> float | None:
        matrix, count = self.confusion(tests), len(self.scene.test_y) if tests else self.scene.data.size
        return int(np.trace(matrix)) / count if matrix is not None and count else None


def status_of(run: Run) -> str:
    """Spell it as `--json` does."""
    return Status.STOPPED_EARLY if run.status is Status.TOO_LARGE else str(run.status)


def errors_in_tests(scene: Scene, model: Model) -> Errors:
    """Count them for a machine, whose own scene this is."""
    with terminal.progress(lambda: tr("Scoring {count:,} test points", count=len(scene.test_y))):
        return finish(count_test_errors(scene, model))


def fit_scene(scene: Scene) -> Result:
    """The points' ids in the fit are their rows, since those are what the reports give."""
    updates = 0

    def count(batch: Batch | None) -> None:
        nonlocal updates
        updates += 0 if batch is None else len(batch.duals)

    with terminal.progress(lambda: tr("Solving: {count:,} updates so far", count=updates)):
        fitted = finish(fit_model(scene.specification, replace(scene.training, ids=np.arange(len(scene.y)))), count)
        if refused := next((run for run in fitted.runs.values() if run.status is Status.BAD_KERNEL), None):
            raise ValueError(refused.reason)
        is_scored = len(fitted.models) > 1 or (fitted.models and len(scene.test_y) and scene.task.has_labels)
        return Result(scene, fitted, finish(fitted.predict(scene.all_inputs)) if is_scored else None)


def r_squared_in_tests(scene: Scene, model: Model) -> float:
    with terminal.progress(lambda: tr("Scoring {count:,} test points", count=len(scene.test_y))):
        return finish(score_on_tests(scene, model))
