"""Write the report of `svmstudio fit`, for people."""

import unicodedata
from typing import Any

import numpy as np

from svmstudio.cli.solving import Result, errors_in_tests, r_squared_in_tests
from svmstudio.core.arrays import Floats
from svmstudio.core.data.labels import classes_of
from svmstudio.core.data.weights import EVEN
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.run import Run
from svmstudio.core.solver.outcome import Status
from svmstudio.core.tasks.classification import Errors
from svmstudio.core.tasks.multiclass import SCHEMES
from svmstudio.formats.scenes.open_table import link_of, table_notes
from svmstudio.formats.text import quote
from svmstudio.language import joined, listing, marked, tr, tr_count
from svmstudio.playground.scenes.scene import ComparedModel, Scene
from svmstudio.playground.scenes.subproblems import in_focus
from svmstudio.playground.solving.compared import Answer, Summary, degrees_between
from svmstudio.playground.text.compared import model_name
from svmstudio.playground.text.numbers import NO_BREAK, number
from svmstudio.playground.text.result import in_own_units, result_rows
from svmstudio.playground.text.status import unequal_scales
from svmstudio.playground.text.tasks import WORDS
from svmstudio.playground.text.vote import machine_name

MOST_NAMED = 8  # columns
TITLE_WIDTH = 17  # the longest title and two spaces

type Rival = tuple[ComparedModel, Answer]


def report(result: Result, rival: Rival | None) -> str:
    if len(result.fit.runs) > 1:
        return _vote_report(result)
    scene, run = in_focus(result.scene), next(iter(result.fit.runs.values()), None)
    rows = about_points(scene) | _about_model(scene) | {tr("Status"): _status(run)}
    if run and run.model:
        rows |= _about_solution(scene, run.model)
    if result.reason():
        rows[tr("Reason")] = result.reason()
    rows |= about_scales(scene)
    if run and run.model and scene.features and run.model.shown_w is not None:
        rows["w"] = ", ".join(
            f"{quote(name)} {_numbers(w)}" for name, w in zip(scene.input_names, run.model.shown_w, strict=True)
        )
    if rival is not None:
        rows[tr("Rival")] = _about_rival(model_name(rival[0], scene), rival[1], run.model if run else None)
    return as_rows(rows)


def about_scales(scene: Scene) -> dict[str, str]:
    return {tr("Note"): joined(advice, tr("Try --standardize."))} if (advice := unequal_scales(scene)) else {}


def _vote_report(result: Result) -> str:
    scene = result.scene
    rows = about_points(scene) | _about_model(scene) | {tr("Scheme"): tr(SCHEMES[scene.settings.multiclass])}
    machines = [f"{machine_name(scene, pair)}: {run.reason or _status(run)}" for pair, run in result.fit.runs.items()]
    if (matrix := result.confusion()) is None:
        return "\n".join([as_rows(rows), "", *machines])
    errors = scene.data.size - np.trace(matrix)
    rows[tr("Accuracy")] = tr("{share:.2%} ({errors:,} misclassified)", share=result.accuracy(), errors=errors)
    if len(scene.test_y):
        rows[tr("Test accuracy")] = f"{result.accuracy(tests=True):.2%}"
    rows |= about_scales(scene)
    names = list(map(quote, scene.classes))
    table = [
        [tr("true \\ predicted"), *names],
        *([name, *map(str, row)] for name, row in zip(names, matrix, strict=True)),
    ]
    return "\n".join([as_rows(rows), "", *aligned(table), "", *machines])


def as_rows(rows: dict[str, str]) -> str:
    return "\n".join(f"{title}{' ' * max(TITLE_WIDTH - _width(title), 1)}{text}" for title, text in rows.items())


def aligned(table: list[list[str]]) -> list[str]:
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    padded = (
        (" " * (width - _width(cell)) + cell for cell, width in zip(cells, widths, strict=True)) for cells in table
    )
    return ["  ".join(cells).rstrip() for cells in padded]


def _width(text: str) -> int:
    """Measure the text in a terminal, where a Chinese character takes two columns."""
    return len(text) + sum(unicodedata.east_asian_width(each) in "WF" for each in text)


def table_fields(scene: Scene) -> dict[str, str | None]:
    """Say how the scene's table was read. A document has no label column, and one class needs none."""
    if (link := link_of(scene)) is None:
        return {"label": None}
    encoding = {"encoding": link.table.encoding} if link.table.encoding else {}
    return {"label": link.table.names[link.choice.label] or None, **encoding}


def about_label(scene: Scene) -> dict[str, str]:
    name = table_fields(scene)["label"]
    return {tr("Label column"): quote(name)} if name else {}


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
    rows = {tr("Points"): points} | about_label(scene)
    if scene.features:
        columns = listing(list(map(quote, scene.input_names)), MOST_NAMED)
        rows[tr("Points")] = f"{len(scene.y):,}"
        rows |= {tr("Left out"): joined(*notes)} if (notes := table_notes(scene)) else {}
        rows[tr("Columns")] = f"{len(scene.input_names):,}: {columns}"
    if not scene.task.has_labels:
        return rows
    if len(scene.classes) > 2:
        sizes = np.bincount(classes_of(scene.y), minlength=len(scene.classes))
        classes = ", ".join(f"{quote(name)} ({size:,})" for name, size in zip(scene.classes, sizes, strict=True))
        return rows | {tr("Classes"): classes}
    return rows | {
        tr("Positive class"): f"{quote(scene.classes[1])} ({np.count_nonzero(scene.y > 0):,})",
        tr("Negative class"): f"{quote(scene.classes[0])} ({np.count_nonzero(scene.y < 0):,})",
    }


def _about_model(scene: Scene) -> dict[str, str]:
    kernel = scene.settings.active_kernel
    values = {name: getattr(kernel, name) for name in kernel.family.parameters}
    values[scene.task.parameter] = getattr(scene.specification, scene.task.parameter)
    values |= {"epsilon": scene.settings.epsilon} if scene.task.has_targets else {}
    parameters = ", ".join(f"{name} = {value:g}" for name, value in values.items())
    rows = {tr("Model"): tr("{name} kernel, {parameters}", name=kernel.name, parameters=parameters)}
    if kernel.family.typed:
        rows[tr("Formula")] = " ".join((kernel.formula or kernel.family.example).split())
    if len(scene.classes) > 2 and scene.settings.class_weights != EVEN:
        rows[tr("Class weights")] = _numbers(scene.settings.class_weights)
    elif scene.settings.class_weights != EVEN and scene.task.has_labels:
        negative, positive = scene.problem.class_weights
        rows[tr("Class weights")] = tr(
            "positive {positive:g}, negative {negative:g}", positive=positive, negative=negative
        )
    if (weights := scene.weights) is not None:
        rows[tr("Weights")] = tr("from {least:g} to {most:g}", least=weights.min(), most=weights.max())
    if scaling := scene.training.scaling:
        mean, scale = _numbers(scaling.mean), _numbers(scaling.scale)
        rows[tr("Standardised")] = tr("mean {mean}, scale {scale}", mean=mean, scale=scale)
    return rows


def _status(run: Run | None) -> str:
    if run is None:
        return tr("one class")
    if run.status is Status.NOT_SEPARABLE and run.problem.task.has_targets:
        return tr("no tube")
    if run.model is None:
        return tr("not separable") if run.status is Status.NOT_SEPARABLE else tr("stopped early")
    updates = len(run.trace)
    if run.model.converged:
        return tr_count("converged after {count} update", "converged after {count} updates", updates)
    return tr_count("stopped early after {count} update", "stopped early after {count} updates", updates)


def _about_solution(scene: Scene, model: Model) -> dict[str, str]:
    flat = {tr("No boundary"): tr(WORDS[scene.task].flat)} if model.flat and model.converged else {}
    if not scene.task.has_labels:
        rows = {name.strip(): value for name, value in result_rows(scene, model)}
        if scene.task.has_targets:
            rows |= {tr("Test R²"): _numbers(r_squared_in_tests(scene, model))} if len(scene.test_y) else {}
            rows |= {} if model.shown_w is None else {"w": _numbers(model.shown_w)}
        return rows | {"b": _numbers(model.shown_b), tr("Dual"): _numbers(model.dual)} | flat
    free, bound, errors = int(model.free.sum()), int(model.bound.sum()), model.errors
    rows = {
        tr("Support vectors"): tr("{all:,} ({free:,} free, {bound:,} at C)", all=free + bound, free=free, bound=bound),
        tr("Accuracy"): tr("{share:.2%} ({errors:,} misclassified)", share=1 - errors / scene.data.size, errors=errors),
    }
    rows[tr("Errors by class")] = _by_class(model.class_errors, scene.present_points[1])
    rows |= flat
    if missed := model.never_predicted:
        advice = marked("{name} is never predicted; if it is rare, try --class-weight balanced")
        rows[tr("Warning")] = tr(advice, name=quote(scene.class_name(missed)))
    if tests := len(scene.test_y):
        test_errors = errors_in_tests(scene, model)
        rows[tr("Test accuracy")] = tr(
            "{share:.2%} ({errors:,} of {tests:,} misclassified)",
            share=1 - test_errors.total / tests,
            errors=test_errors.total,
            tests=tests,
        )
        rows[tr("Test errors")] = _by_class(test_errors, scene.test_y)
    values = {
        "w": model.shown_w,
        "b": model.shown_b,
        tr("Margin width"): model.margin,
        tr("Primal"): model.primal,
        tr("Dual"): model.dual,
    }
    rows |= {title: _numbers(value) for title, value in values.items() if value is not None}
    if formula := in_own_units(scene, model):
        rows[tr("In its units")] = formula.replace(NO_BREAK, " ")
    return rows


def _by_class(errors: Errors, y: Floats) -> str:
    sizes = {"positives": np.count_nonzero(y > 0), "negatives": np.count_nonzero(y < 0)}
    text = marked("{positive:,} of {positives:,} positive, {negative:,} of {negatives:,} negative")
    return tr(text, **errors._asdict(), **sizes)


def _about_rival(name: str, rival: Answer, model: Model | None) -> str:
    if rival.summary is None:
        return f"{name}. {rival.reason}"
    if rival.summary.r_squared is not None:
        return tr("{name}: {value}", name=name, value=f"R² {_numbers(rival.summary.r_squared)}")
    values = {"name": name, "margin": number(rival.summary.margin, 6), "errors": rival.summary.errors}
    degrees = degrees_between(Summary.of(model), rival.summary) if model else None
    if degrees is None:
        return tr("{name}: margin width {margin}, {errors:,} misclassified", **values)
    return tr(
        "{name}: margin width {margin}, {errors:,} misclassified, {degrees:.1f} degrees apart",
        **values,
        degrees=degrees,
    )


def _numbers(value: Any) -> str:
    return f"({', '.join(map(_numbers, value))})" if np.ndim(value) else f"{value + 0.0:.6g}"
