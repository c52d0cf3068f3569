"""`svmstudio fit`: solve a scene, and report it for people or as JSON."""

import json
import math
from argparse import Namespace
from dataclasses import asdict
from typing import Any

import numpy as np

from svmstudio.analysis.field import View
from svmstudio.cli import terminal
from svmstudio.cli.report import Result, report
from svmstudio.cli.request import check_output, read_request
from svmstudio.core.arrays import finish
from svmstudio.core.outcome import Status
from svmstudio.core.solution import Solution
from svmstudio.core.trace import Trace
from svmstudio.formats.exports.spreadsheet import trace_csv
from svmstudio.formats.files import write_text
from svmstudio.language import tr, tr_count
from svmstudio.playground.scenes.held_out import count_test_errors
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.rival import Rival, Summary, degrees_between, solve_rival
from svmstudio.playground.solving.run import Run


def run(options: Namespace) -> int:
    if options.trace:
        check_output(options.trace, options)
    result = solve(read_request(options).scene)
    if result.scene.rival:
        with terminal.progress(lambda: tr("Solving the rival")):
            result = result._replace(rival=finish(solve_rival(result.scene, View())))
    if options.trace:
        trace = result.run.trace if result.run else Trace(np.zeros(len(result.scene.y)))
        with terminal.progress(lambda: tr_count("Writing {count} update", "Writing {count} updates", len(trace))):
            finish(write_text(options.trace, trace_csv(trace, result.scene)))
    terminal.say(as_json(_fields(result)) if options.json else report(result))
    return 0 if result.status == Status.CONVERGED else 1


def solve(scene: Scene) -> Result:
    if not scene.solvable:
        return Result(scene)
    terminal.prepare_solver()
    solving = Run(scene)
    with terminal.progress(lambda: tr("Solving: {count:,} updates so far", count=len(solving.trace))):
        finish(solving.perform())
    if solving.solution is None:
        return Result(scene, solving)
    with terminal.progress(lambda: tr("Scoring {count:,} test points", count=len(scene.test_y))):
        return Result(scene, solving, finish(count_test_errors(scene, solving.solution)))


def _fields(result: Result) -> dict[str, Any]:
    scene, solution, tests = result.scene, result.solution, len(result.scene.test_y)
    kernel = scene.settings.active_kernel
    fields: dict[str, Any] = {"status": result.status}
    if result.reason:
        fields["reason"] = result.reason
    if result.witness:
        fields["witness"] = result.witness
    if solution is not None:
        fields |= {
            "w": None if solution.w is None else solution.w.tolist(),
            "b": solution.b,
            **_in_own_units(scene, solution),
            "margin": solution.margin,
            "primal": solution.primal,
            "dual": solution.dual,
            "accuracy": (len(scene.y) - solution.errors) / len(scene.y),
            **({"test_accuracy": result.test_accuracy} if tests else {}),
            "class_errors": solution.class_errors,
            **({"test_class_errors": result.test_errors} if tests else {}),
            "updates": len(solution.updates),
            "joint_steps": solution.updates.joint_steps,
            "support": solution.support.tolist(),
            "support_alpha": solution.alpha[solution.support].tolist(),
        }
    if result.rival is not None:
        fields["rival"] = _rival_fields(result.rival, solution)
    return fields | {
        "n": len(scene.y),
        **({"n_test": tests} if tests else {}),
        "skipped_rows": scene.skipped_rows,
        "classes": scene.classes,
        "axes": scene.axes,
        "C": scene.settings.active_C,
        "class_weights": scene.settings.class_weights,
        "rule": scene.settings.rule,
        "kernel": kernel.name,
        **{name: getattr(kernel, name) for name in kernel.family.parameters},
        **(asdict(scene.scaling) if scene.scaling else {}),
    }


def _in_own_units(scene: Scene, solution: Solution) -> dict[str, Any]:
    if scene.scaling is None or not solution.problem.kernel.straight:
        return {}
    w, b = scene.scaling.undo_line(solution.gradient, solution.b)
    return {"unscaled": {"w": w.tolist(), "b": b}}


def _rival_fields(rival: Rival, solution: Solution | None) -> dict[str, Any]:
    assert rival.scene.rival is not None
    boundary = rival.line or (rival.run.optimum if rival.run else None)
    if rival.summary is None or boundary is None:
        return {"name": rival.scene.rival.kind, "reason": rival.reason}
    return {
        "name": rival.scene.rival.kind,
        "w": None if boundary.w is None else boundary.w.tolist(),
        "b": boundary.b,
        "margin": rival.summary.margin,
        "angle": degrees_between(Summary.of(solution), rival.summary) if solution else None,
        "accuracy": 1 - rival.summary.errors.total / len(rival.scene.y),
        "class_errors": rival.summary.errors,
    }


def as_json(fields: dict[str, Any]) -> str:
    return json.dumps(_strict(fields))


def _strict(value: Any) -> Any:
    """JSON has no infinity and no NaN."""
    if isinstance(value, dict):
        return {key: _strict(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
