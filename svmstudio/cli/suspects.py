"""`svmstudio suspects` lists the rows that the rest of the data contradicts."""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

import numpy as np

from svmstudio.analysis.suspects import LeftOut
from svmstudio.cli import terminal
from svmstudio.cli.report import about_label, aligned, as_rows, table_fields
from svmstudio.cli.request import read_request
from svmstudio.cli.solving import fit_scene
from svmstudio.core.arrays import finish
from svmstudio.core.solver.outcome import Status
from svmstudio.formats.text import quote
from svmstudio.language import in_english, tr
from svmstudio.playground.scenes.provenance import AxisUnit
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.status import skipped_rows
from svmstudio.playground.text.suspects import leave_one_out_summary
from svmstudio.playground.text.units import value_text

FEWEST_LISTED = 10  # so that the nearest misses show too


def run(options: Namespace) -> int:
    scene = read_request(options).scene
    if not scene.task.has_labels:
        raise ValueError(
            tr("suspects are rows with the wrong class, and this has no classes: use fit, for its outliers")
        )
    result = fit_scene(scene)
    if not result.fit.converged:
        with in_english():
            fields: dict[str, Any] = {"status": result.status, "reason": result.reason(), **table_fields(scene)}
        refusal = as_rows(about_label(scene) | {tr("No optimum"): result.reason()})
        if options.json:
            terminal.say_json(fields | {"rows": []})
        else:
            terminal.say(refusal)
        return 1
    left_out = LeftOut(result.fit)
    with terminal.progress(lambda: tr("Leaving each point out: {share:.0%}", share=left_out.share_done)):
        finish(left_out.measure())
    rows = list(_rows(scene, left_out))
    if options.json:
        counts = {"errors": len(left_out.suspects), "bound": left_out.bound, "n": len(scene.y)}
        details = {"skipped_rows": scene.skipped_rows, "axes": scene.axes, **table_fields(scene), "rows": rows}
        terminal.say_json({"status": Status.CONVERGED, **counts, **details})
    else:
        terminal.say(_report(scene, left_out, rows))
    return 0


def _rows(scene: Scene, left_out: LeftOut) -> Iterator[dict[str, Any]]:
    """Yield the worst first, and last those that have no verdict or no weight."""
    known, judged, suspects = scene.file_rows, left_out.judged, set(left_out.suspects.tolist())
    lines, names = (known.lines_of(scene.ids).tolist(), known.names_of(scene.ids)) if known else ([], [])
    margins, fitted, predicted = (
        left_out.margins.tolist(),
        left_out.fitted_margins.tolist(),
        left_out.predicted.tolist(),
    )
    for row in [*judged.tolist(), *np.setdiff1d(np.arange(len(scene.y)), judged).tolist()]:
        yield {
            "line": (lines[row] or None) if lines else None,
            "name": (names[row] or None) if names else None,
            "index": row,
            "number": int(scene.ids[row]) + 1,
            "point": scene.X[row].tolist(),
            "label": scene.class_name(scene.y[row]),
            "predicted": scene.classes[predicted[row]] if predicted[row] >= 0 else None,
            "left_out": margins[row],
            "y_f": fitted[row],
            "suspect": row in suspects,
        }


def _report(scene: Scene, left_out: LeftOut, rows: list[dict[str, Any]]) -> str:
    has_lines, has_names = (any(row[key] for row in rows) for key in ("line", "name"))
    has_vote = len(scene.pairs) > 1
    table = [[tr("Line") if has_lines else tr("No."), tr("Left-out y·f"), *map(quote, scene.axes), tr("Class")]]
    table[0] += [tr("Others say")] * has_vote + [tr("Name")] * has_names
    for row in rows[: min(max(len(left_out.suspects), FEWEST_LISTED), len(left_out.judged))]:
        place = row["line"] or (f"#{row['number']}" if has_lines else row["number"])
        values = map(_coordinate, scene.units, row["point"], strict=True)
        table.append([str(place), f"{row['left_out']:.3f}", *values, quote(row["label"])])
        table[-1] += [quote(row["predicted"])] * has_vote + [quote(row["name"] or "")] * has_names
    skipped = [skipped_rows(scene)] if scene.skipped_rows else []
    label = as_rows(about_label(scene)).splitlines()
    return "\n".join([*label, leave_one_out_summary(left_out), *skipped, "", *aligned(table)])


def _coordinate(unit: AxisUnit, value: float) -> str:
    return f"{value:.6g}" if unit.kind == "number" else quote(value_text(unit, value, 6))
