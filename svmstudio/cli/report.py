"""What `svmstudio fit` found, and the report of it for people."""

from typing import Any, NamedTuple

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.core.model import Errors
from svmstudio.core.outcome import Status
from svmstudio.core.recording import reason_for
from svmstudio.core.solution import Solution
from svmstudio.core.weights import EVEN
from svmstudio.formats.text import quote
from svmstudio.language import marked, tr, tr_count
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.rival import Rival, Summary, degrees_between
from svmstudio.playground.solving.run import Run
from svmstudio.playground.text.numbers import NO_BREAK, number
from svmstudio.playground.text.result import in_own_units
from svmstudio.playground.text.rival import rival_name
from svmstudio.playground.text.status import drowning

ONE_CLASS = "one_class"
TITLE_WIDTH = 17  # the longest title and two spaces


class Result(NamedTuple):
    scene: Scene
    run: Run | None = None  # None with one class
    test_errors: Errors = Errors()
    rival: Rival | None = None

    @property
    def solution(self) -> Solution | None:
        return self.run.solution if self.run else None

    @property
    def status(self) -> str:
        """As `--json` spells it."""
        if self.run is None or self.run.outcome is None:
            return ONE_CLASS
        status = self.run.outcome.status
        return Status.STOPPED_EARLY if status is Status.TOO_LARGE else status

    @property
    def test_accuracy(self) -> float | None:
        tests = len(self.scene.test_y)
        return (tests - self.test_errors.total) / tests if tests and self.solution else None

    @property
    def witness(self) -> list[int]:
        witness = self.run.outcome.witness if self.run and self.run.outcome else None
        return [] if witness is None else witness.tolist()

    @property
    def reason(self) -> str:
        """Why there is no optimum; empty if there is one."""
        if self.run is None or self.run.outcome is None:
            return tr("a boundary needs points of both classes")
        if self.witness:
            return tr("no hard margin exists, as points {points} (from 0) show: give a finite C", points=self.witness)
        return "" if self.status == Status.CONVERGED else reason_for(self.run.outcome.status)


def report(result: Result) -> str:
    rows = about_points(result.scene) | _about_model(result.scene) | {tr("Status"): _status(result)}
    if result.solution is not None:
        rows |= _about_solution(result, result.solution)
    if result.reason:
        rows[tr("Reason")] = result.reason
    if advice := drowning(result.scene):
        rows[tr("Note")] = " ".join([advice, tr("Try --standardize.")])
    if result.rival is not None:
        rows[tr("Rival")] = _about_rival(result.rival, result.solution)
    return as_rows(rows)


def as_rows(rows: dict[str, str]) -> str:
    return "\n".join(f"{title:<{TITLE_WIDTH}}{text}" for title, text in rows.items())


def aligned(table: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(str.rjust, cells, widths)).rstrip() for cells in table]


def about_points(scene: Scene) -> dict[str, str]:
    where = {"points": f"{len(scene.y):,}", "x": quote(scene.axes[0]), "y": quote(scene.axes[1])}
    points = tr("{points} in {x} and {y}", **where)
    if scene.skipped_rows:
        points = tr_count(
            "{points} in {x} and {y}; skipped {count} row with a missing value",
            "{points} in {x} and {y}; skipped {count} rows with a missing value",
            scene.skipped_rows,
            **where,
        )
    return {
        tr("Points"): points,
        tr("Positive class"): f"{quote(scene.classes[1])} ({np.count_nonzero(scene.y > 0):,})",
        tr("Negative class"): f"{quote(scene.classes[0])} ({np.count_nonzero(scene.y < 0):,})",
    }


def _about_model(scene: Scene) -> dict[str, str]:
    kernel = scene.settings.active_kernel
    values = {name: getattr(kernel, name) for name in kernel.family.parameters} | {"C": scene.settings.active_C}
    parameters = ", ".join(f"{name} = {value:g}" for name, value in values.items())
    rows = {tr("Model"): tr("{name} kernel, {parameters}", name=kernel.name, parameters=parameters)}
    if scene.settings.class_weights != EVEN:
        negative, positive = scene.settings.class_weights
        rows[tr("Class weights")] = tr(
            "positive {positive:g}, negative {negative:g}", positive=positive, negative=negative
        )
    if (weights := scene.weights) is not None:
        rows[tr("Weights")] = tr("from {least:g} to {most:g}", least=weights.min(), most=weights.max())
    if scene.scaling:
        mean, scale = _numbers(scene.scaling.mean), _numbers(scene.scaling.scale)
        rows[tr("Standardised")] = tr("mean {mean}, scale {scale}", mean=mean, scale=scale)
    return rows


def _status(result: Result) -> str:
    if result.solution is None:
        return tr("one class") if result.run is None else tr("not separable") if result.witness else tr("stopped early")
    updates = len(result.solution.updates)
    if result.solution.converged:
        return tr_count("converged after {count} update", "converged after {count} updates", updates)
    return tr_count("stopped early after {count} update", "stopped early after {count} updates", updates)


def _about_solution(result: Result, solution: Solution) -> dict[str, str]:
    free, bound, errors = int(solution.free.sum()), int(solution.bound.sum()), solution.errors
    rows = {
        tr("Support vectors"): tr("{all:,} ({free:,} free, {bound:,} at C)", all=free + bound, free=free, bound=bound),
        tr("Accuracy"): tr("{share:.2%} ({errors:,} misclassified)", share=1 - errors / len(solution.y), errors=errors),
    }
    rows[tr("Errors by class")] = _by_class(solution.class_errors, solution.y)
    if missed := solution.never_predicted:
        advice = marked("{name} is never predicted; if it is rare, try --class-weight balanced")
        rows[tr("Warning")] = tr(advice, name=quote(result.scene.class_name(missed)))
    if tests := len(result.scene.test_y):
        rows[tr("Test accuracy")] = tr(
            "{share:.2%} ({errors:,} of {tests:,} misclassified)",
            share=result.test_accuracy,
            errors=result.test_errors.total,
            tests=tests,
        )
        rows[tr("Test errors")] = _by_class(result.test_errors, result.scene.test_y)
    values = {
        "w": solution.shown_w,
        "b": solution.shown_b,
        tr("Margin"): solution.margin,
        tr("Primal"): solution.primal,
        tr("Dual"): solution.dual,
    }
    rows |= {title: _numbers(value) for title, value in values.items() if value is not None}
    if formula := in_own_units(result.scene, solution):
        rows[tr("In its units")] = formula.replace(NO_BREAK, " ")
    return rows


def _by_class(errors: Errors, y: Floats) -> str:
    sizes = {"positives": np.count_nonzero(y > 0), "negatives": np.count_nonzero(y < 0)}
    text = marked("{positive:,} of {positives:,} positive, {negative:,} of {negatives:,} negative")
    return tr(text, **errors._asdict(), **sizes)


def _about_rival(rival: Rival, solution: Solution | None) -> str:
    assert rival.scene.rival is not None
    name = rival_name(rival.scene.rival)
    if rival.summary is None:
        return f"{name}. {rival.reason}"
    values = {"name": name, "margin": number(rival.summary.margin, 6), "errors": rival.summary.errors.total}
    degrees = degrees_between(Summary.of(solution), rival.summary) if solution else None
    if degrees is None:
        return tr("{name}: margin {margin}, {errors:,} misclassified", **values)
    return tr(
        "{name}: margin {margin}, {errors:,} misclassified, {degrees:.1f} degrees apart", **values, degrees=degrees
    )


def _numbers(value: Any) -> str:
    return f"({', '.join(map(_numbers, value))})" if np.ndim(value) else f"{value + 0.0:.6g}"
