"""The points and the trace as CSV, in chunks. Numbers keep every digit.

`index` counts the training points from 0, and `no.` is the number on screen.
"""

import csv
import io
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from svmstudio.core.model import Model
from svmstudio.core.trace import Trace
from svmstudio.formats.tables.cells import is_number
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.points import role

CHUNK_ROWS = 1_000
NUMBER = "no."  # a heading that is never taken for a coordinate when the file is opened again


def as_text(name: str) -> str:
    """The name, behind an apostrophe if a spreadsheet would run it as a formula."""
    seen = unicodedata.normalize("NFKC", name).strip()
    return f"'{name}" if len(seen) > 1 and seen[0] in "=+-@" and not is_number(seen) else name


def points_csv(scene: Scene, model: Model | None) -> Iterator[str]:
    """Each point in the data's own units and, with a model, what it is to the solution. Test points follow."""
    return _chunks(_point_rows(scene, model))


def trace_csv(trace: Trace, scene: Scene) -> Iterator[str]:
    """A row for each multiplier that an update moved. Update 0 holds those that a warm start began with."""
    return _chunks(_trace_rows(trace, scene))


def _point_rows(scene: Scene, model: Model | None) -> Iterator[Sequence[object]]:
    solved, split = ("alpha", "y_f", "slack", "role") if model else (), len(scene.test_y) > 0
    weighted = scene.point_weights is not None
    weights = scene.weights_of(scene.ids).tolist()
    test_weights = scene.weights_of(scene.test_ids).tolist() or [1.0] * len(scene.test_y)
    yield "index", *map(as_text, scene.axes), "label", *solved, *["weight"] * weighted, NUMBER, *["set"] * split
    names = [as_text(name) for name in scene.classes]
    for row, (point, sign) in enumerate(zip(scene.X, scene.y.tolist(), strict=True)):
        cells = [row, *point.tolist(), names[sign > 0]]
        if model:
            cells += map(float, (model.alpha[row], model.margins[row], model.slack[row]))
            cells.append(role(model, row))
        yield *cells, *[weights[row]] * weighted, scene.number(row), *["train"] * split
    tests = zip(scene.test_X, scene.test_y.tolist(), test_weights, scene.test_numbers, strict=True)
    for point, sign, weight, number in tests:
        yield "", *point.tolist(), names[sign > 0], *[""] * len(solved), *[weight] * weighted, number, "test"


def _trace_rows(trace: Trace, scene: Scene) -> Iterator[Sequence[object]]:
    numbers = scene.number(np.arange(len(scene.y))).tolist()
    yield "update", "kind", "index", "alpha_before", "alpha_after", "dual", NUMBER
    for index in trace.start.nonzero()[0].tolist():
        yield 0, "start", index, 0.0, float(trace.start[index]), "", numbers[index]
    for number, update in enumerate(trace, 1):
        kind = "joint" if len(update.indices) > 2 else "pair"
        for index, before, after in zip(update.indices, update.before, update.after, strict=True):
            yield number, kind, index, before, after, update.dual, numbers[index]


def _chunks(rows: Iterator[Sequence[object]]) -> Iterator[str]:
    while some := list(islice(rows, CHUNK_ROWS)):
        text = io.StringIO()
        csv.writer(text).writerows(some)
        yield text.getvalue()
