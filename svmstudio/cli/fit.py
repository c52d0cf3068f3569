"""`svmstudio fit`: solve a scene, and report it for people or as JSON."""

import json
import math
from argparse import Namespace
from dataclasses import asdict
from typing import Any

import numpy as np

from svmstudio.cli import terminal
from svmstudio.cli.request import check_output, requested_slide
from svmstudio.core.arrays import finish
from svmstudio.core.fitting import STOPPED_EARLY, TOO_LARGE, record
from svmstudio.core.solution import Solution
from svmstudio.core.solver import Status
from svmstudio.core.trace import Trace
from svmstudio.formats.cells import quote
from svmstudio.formats.files import write_text
from svmstudio.formats.spreadsheet import trace_csv
from svmstudio.playground import words
from svmstudio.playground.comparisons import count_test_errors
from svmstudio.playground.scene import Scene

Result = dict[str, Any]


def run(options: Namespace) -> int:
    if options.trace:
        check_output(options.trace, options.file)
    scene = requested_slide(options).scene
    trace = Trace(np.zeros(len(scene.y)))
    result = _solve(scene, trace, every_digit=options.json) | _describe(scene)
    if options.trace:
        with terminal.progress(lambda: f"Writing {len(trace):,} updates"):
            finish(write_text(options.trace, trace_csv(trace, scene)))
    terminal.say(json.dumps(_strict(result)) if options.json else _report(scene, result))
    return 0 if result["status"] == Status.CONVERGED else 1


def _solve(scene: Scene, trace: Trace, every_digit: bool) -> Result:
    if not scene.solvable:
        return {"status": "one_class", "reason": "a boundary needs points of both classes"}
    terminal.prepare_solver()
    problem = scene.problem
    with terminal.progress(lambda: f"Solving: {len(trace):,} updates so far"):
        outcome = finish(record(problem, trace))
    if outcome.witness is not None:
        witness = outcome.witness.tolist()
        reason = f"no hard margin exists, as points {witness} (from 0) show: give a finite C"
        return {"status": Status.NOT_SEPARABLE, "reason": reason, "witness": witness}
    if outcome.status is Status.TOO_LARGE:
        return {"status": Status.STOPPED_EARLY, "reason": TOO_LARGE}
    solution = Solution(problem, outcome, trace, scene.classes)
    weights = solution.w if every_digit else solution.shown_w
    return {
        "status": outcome.status,
        **({} if solution.converged else {"reason": STOPPED_EARLY}),
        "w": None if weights is None else weights.tolist(),
        "b": solution.b if every_digit else solution.shown_b,
        "margin": solution.margin,
        "primal": solution.primal,
        "dual": solution.dual,
        "accuracy": float(np.mean(~solution.misclassified)),
        **({"test_accuracy": _test_accuracy(scene, solution)} if len(scene.test_y) else {}),
        "updates": len(trace),
        "joint_steps": trace.joint_steps,
        "support": solution.support.tolist(),
        "support_alpha": solution.alpha[solution.support].tolist(),
    }


def _test_accuracy(scene: Scene, solution: Solution) -> float:
    tests = len(scene.test_y)
    with terminal.progress(lambda: f"Scoring {tests:,} test points"):
        return (tests - finish(count_test_errors(scene, solution))) / tests


def _describe(scene: Scene) -> Result:
    kernel = scene.settings.active_kernel
    return {
        "n": len(scene.y),
        **({"n_test": len(scene.test_y)} if len(scene.test_y) else {}),
        "skipped_rows": scene.skipped_rows,
        "classes": scene.classes,
        "axes": scene.axes,
        "C": scene.settings.active_C,
        "kernel": kernel.name,
        **{name: getattr(kernel, name) for name in kernel.family.parameters},
        **(asdict(scene.scaling) if scene.scaling else {}),
    }


def _strict(value: Any) -> Any:
    """JSON has no infinity and no NaN."""
    if isinstance(value, dict):
        return {key: _strict(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _report(scene: Scene, result: Result) -> str:
    parameters = [f"{name} = {result[name]:g}" for name in (*scene.settings.active_kernel.family.parameters, "C")]
    skipped = f"; skipped {words.count(scene.skipped_rows, 'row')} with a missing value" if scene.skipped_rows else ""
    rows = {
        "Points": f"{len(scene.y):,} in {quote(scene.axes[0])} and {quote(scene.axes[1])}{skipped}",
        "Positive class": f"{quote(scene.classes[1])} ({np.count_nonzero(scene.y > 0):,})",
        "Negative class": f"{quote(scene.classes[0])} ({np.count_nonzero(scene.y < 0):,})",
        "Model": ", ".join([f"{result['kernel']} kernel", *parameters]),
    }
    if scene.scaling:
        rows["Standardised"] = f"mean {_numbers(scene.scaling.mean)}, scale {_numbers(scene.scaling.scale)}"
    rows["Status"] = result["status"].replace("_", " ")
    if "updates" in result:
        rows["Status"] += f" after {words.count(result['updates'], 'update')}"
        support, bound = len(result["support"]), result["support_alpha"].count(result["C"])
        wrong = round(len(scene.y) * (1 - result["accuracy"]))
        rows["Support vectors"] = f"{support:,} ({support - bound:,} free, {bound:,} at C)"
        rows["Accuracy"] = f"{result['accuracy']:.2%} ({wrong:,} misclassified)"
        if tests := len(scene.test_y):
            missed = round(tests * (1 - result["test_accuracy"]))
            rows["Test accuracy"] = f"{result['test_accuracy']:.2%} ({missed:,} of {tests:,} misclassified)"
        titles = {"w": "w", "b": "b", "margin": "Margin", "primal": "Primal", "dual": "Dual"}
        rows |= {title: _numbers(result[key]) for key, title in titles.items() if result[key] is not None}
    if "reason" in result:
        rows["Reason"] = result["reason"]
    return "\n".join(f"{title:<17}{text}" for title, text in rows.items())


def _numbers(value: Any) -> str:
    return f"({', '.join(map(_numbers, value))})" if isinstance(value, list | tuple) else f"{value + 0.0:.6g}"
