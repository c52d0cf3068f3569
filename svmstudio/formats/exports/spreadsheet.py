"""Write the points and the trace as CSV, in chunks. Numbers keep every digit.

`index` counts the training points from 0, and `no.` is the number on screen.
"""

import csv
import io
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from svmstudio.core.arrays import Indices
from svmstudio.core.data.labels import LABELS, classes_of, sort_classes
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.tube import TubeModel
from svmstudio.core.solver.trace import Trace
from svmstudio.formats.tables.cells import is_number
from svmstudio.formats.tables.inference.exported import CLASS_INDEX, COEFFICIENT, NUMBER
from svmstudio.playground.scenes.provenance import AxisUnit
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.points import role
from svmstudio.playground.text.tasks import multiplier_names
from svmstudio.playground.text.units import value_text

CHUNK_ROWS = 1_000


def as_text(name: str) -> str:
    """Return the name, behind an apostrophe if a spreadsheet would run it as a formula."""
    seen = unicodedata.normalize("NFKC", name).strip()
    return f"'{name}" if len(seen) > 1 and seen[0] in "=+-@" and not is_number(seen) else name


def class_order(scene: Scene) -> dict[str, Sequence[object]]:
    """Return a column of each point's class from 0, if the names alone would put the classes in another order."""
    names = [scene.class_name(sign) for sign in LABELS[: len(scene.classes)]]
    return (
        {}
        if names == sort_classes(names) or scene.task.has_targets
        else {CLASS_INDEX: classes_of(scene.all_y).tolist()}
    )


def points_csv(scene: Scene, model: Model | None, predicted: Indices | None = None) -> Iterator[str]:
    """Write each point in the data's own units and, with a model, its role in the solution. Test points follow.

    The model is that of the machine whose `scene` this is, and `predicted` is the vote of them all.
    """
    return csv_chunks(_point_rows(scene, model, predicted))


def trace_csv(trace: Trace, scene: Scene) -> Iterator[str]:
    """Write a row for each multiplier that an update moved. Update 0 holds those that a warm start began with."""
    return csv_chunks(_trace_rows(trace, scene))


def _point_rows(machine: Scene, model: Model | None, predicted: Indices | None) -> Iterator[Sequence[object]]:
    scene = machine.whole
    own_rows = dict(zip(scene.rows(machine.ids).tolist(), range(len(machine.y)), strict=True))
    count, ids = len(scene.y), scene.all_ids
    solved: tuple[str, ...] = ("alpha", "y_f", "slack", "role") if model else ()
    labelled = () if scene.task.has_targets else ("label",)
    solved = solved if labelled else (COEFFICIENT, "residual", "slack", "role")
    extras: dict[str, Sequence[object]] = {}
    if predicted is not None:
        extras["predicted"] = [as_text(scene.classes[each]) if each >= 0 else "" for each in predicted.tolist()]
    if scene.point_weights is not None:
        extras["weight"] = scene.weights_of(ids).tolist()
    if rows := scene.file_rows:
        extras["line"] = [line or "" for line in rows.lines_of(ids).tolist()]
        extras |= {"name": list(map(as_text, rows.names_of(ids)))} if rows.names else {}
    extras[NUMBER] = (ids + 1).tolist()
    if len(scene.test_y):
        extras["set"] = ["train"] * count + ["test"] * len(scene.test_y)
    extras |= class_order(scene)
    yield "index", *map(as_text, scene.axes), *labelled, *solved, *extras
    for row, (point, sign) in enumerate(zip(scene.all_X, scene.all_y.tolist(), strict=True)):
        cells = [row if row < count else "", *map(_coordinate, scene.units, point.tolist(), strict=True)]
        cells += [as_text(scene.class_name(sign))] * len(labelled)
        if model and (own := own_rows.get(row)) is not None:
            pair = (
                (model.coefficients, model.residuals) if isinstance(model, TubeModel) else (model.alpha, model.margins)
            )
            cells += [*(float(each[own]) for each in (*pair, model.slack)), role(model, own)]
        else:
            cells += [""] * len(solved)
        yield *cells, *(column[row] for column in extras.values())


def _coordinate(unit: AxisUnit, value: float) -> object:
    return as_text(value_text(unit, value)) if unit.kind in ("date", "text") else value


def _trace_rows(trace: Trace, scene: Scene) -> Iterator[Sequence[object]]:
    numbers = multiplier_names(scene, np.arange(len(trace.start)))
    rows = scene.whole.rows(scene.ids).repeat(1 + scene.task.has_targets).tolist()
    yield "update", "kind", "index", "alpha_before", "alpha_after", "dual", NUMBER
    for index in trace.start.nonzero()[0].tolist():
        yield 0, "start", rows[index], 0.0, float(trace.start[index]), "", numbers[index]
    for number, update in enumerate(trace, 1):
        kind = "joint" if len(update.indices) > 2 else "pair"
        for index, before, after in zip(update.indices, update.before, update.after, strict=True):
            yield number, kind, rows[index], before, after, update.dual, numbers[index]


def csv_chunks(rows: Iterator[Sequence[object]], delimiter: str = ",") -> Iterator[str]:
    while some := list(islice(rows, CHUNK_ROWS)):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(some)
        yield text.getvalue()
