"""`svmstudio suspects`: the rows that the rest of the data contradicts."""

from argparse import Namespace
from typing import Any

import numpy as np

from svmstudio.analysis.suspects import LeftOut
from svmstudio.cli import terminal
from svmstudio.cli.fit import as_json, solve
from svmstudio.cli.report import Result, aligned, as_rows
from svmstudio.cli.request import read_request
from svmstudio.core.arrays import finish
from svmstudio.formats.text import quote
from svmstudio.language import tr
from svmstudio.playground.scenes.provenance import AxisUnit
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.status import skipped_rows
from svmstudio.playground.text.suspects import leave_one_out_summary
from svmstudio.playground.text.units import value_text

FEWEST_LISTED = 10  # so that the nearest misses show too


def run(options: Namespace) -> int:
    result = solve(read_request(options).scene)
    if result.solution is None or not result.solution.converged:
        fields = {"status": result.status, "reason": result.reason, "rows": []}
        terminal.say(as_json(fields) if options.json else as_rows({tr("No optimum"): result.reason}))
        return 1
    left_out = LeftOut(result.solution)
    with terminal.progress(lambda: tr("Leaving each point out: {share:.0%}", share=left_out.share_done)):
        finish(left_out.measure())
    rows = _rows(result.scene, left_out)
    terminal.say(as_json(_fields(result, left_out, rows)) if options.json else _report(result.scene, left_out, rows))
    return 0


def _rows(scene: Scene, left_out: LeftOut) -> list[dict[str, Any]]:
    """Worst first, and then those that have no value or no weight."""
    judged, margins, suspects = left_out.judged, left_out.margins, set(left_out.suspects.tolist())
    known = scene.file_rows
    lines, names = (known.lines_of(scene.ids).tolist(), known.names_of(scene.ids)) if known else ([], [])
    return [
        {
            "line": (lines[row] or None) if lines else None,
            "name": (names[row] or None) if names else None,
            "index": row,
            "number": int(scene.number(row)),
            "point": scene.X[row].tolist(),
            "label": scene.class_name(scene.y[row]),
            "left_out": float(margins[row]),
            "y_f": float(left_out.model.margins[row]),
            "suspect": row in suspects,
        }
        for row in [*judged.tolist(), *np.setdiff1d(np.arange(len(scene.y)), judged).tolist()]
    ]


def _fields(result: Result, left_out: LeftOut, rows: list[dict[str, Any]]) -> dict[str, Any]:
    scene = result.scene
    counts = {"errors": len(left_out.suspects), "bound": left_out.bound, "n": len(scene.y)}
    return {"status": result.status, **counts, "skipped_rows": scene.skipped_rows, "axes": scene.axes, "rows": rows}


def _report(scene: Scene, left_out: LeftOut, rows: list[dict[str, Any]]) -> str:
    has_lines, has_names = (any(row[key] for row in rows) for key in ("line", "name"))
    table = [[tr("Line") if has_lines else tr("No."), tr("Left-out y·f"), *map(quote, scene.axes), tr("Class")]]
    table[0] += [tr("Name")] * has_names
    for row in rows[: min(max(len(left_out.suspects), FEWEST_LISTED), len(left_out.judged))]:
        place = row["line"] or (f"#{row['number']}" if has_lines else row["number"])
        values = map(_coordinate, scene.units, row["point"])
        table.append([str(place), f"{row['left_out']:.3f}", *values, quote(row["label"])])
        table[-1] += [quote(row["name"] or "")] * has_names
    skipped = [skipped_rows(scene)] if scene.skipped_rows else []
    return "\n".join([leave_one_out_summary(left_out), *skipped, "", *aligned(table)])


def _coordinate(unit: AxisUnit, value: float) -> str:
    return f"{value:.6g}" if unit.kind == "number" else quote(value_text(unit, value, 6))
