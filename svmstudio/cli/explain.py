"""`svmstudio explain` writes a small problem and its solution out."""

from argparse import Namespace
from contextlib import nullcontext
from typing import Any

import numpy as np

from svmstudio.cli import terminal
from svmstudio.cli.request import read_request
from svmstudio.cli.solving import ONE_CLASS_ONLY, status_of
from svmstudio.core.arrays import finish
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.rational import ExactModel
from svmstudio.core.solver.outcome import Status
from svmstudio.formats.exports.worked_solution import Latex, Markdown
from svmstudio.language import in_english, tr
from svmstudio.playground.scenes.subproblems import in_focus
from svmstudio.playground.solving.run import solve_from_zero
from svmstudio.playground.text.numbers import using_fractions
from svmstudio.playground.text.written import why_not_written, write_out


def run(options: Namespace) -> int:
    scene = in_focus(read_request(options).scene)
    if scene.solvable and (reason := why_not_written(scene)):
        raise ValueError(reason)
    solved = finish(solve_from_zero(scene))
    if solved is not None and solved.status is Status.BAD_KERNEL:
        raise ValueError(solved.reason)
    if solved is None or solved.optimum is None:
        with in_english() if options.json else nullcontext():
            reason = solved.reason if solved else why_not_written(scene)
        if options.json:
            terminal.say_json({"status": status_of(solved) if solved else ONE_CLASS_ONLY, "reason": reason})
        else:
            terminal.complain(tr("There is no solution to write out: {reason}.", reason=reason))
        return 1
    with using_fractions(not options.decimals):
        problem, solution, exact = finish(write_out(scene, solved.optimum))
    if options.json:
        about = {"status": Status.CONVERGED, "classes": scene.classes, "points": (scene.ids + 1).tolist()}
        terminal.say_json(about | solution_fields(exact or solved.optimum, options.decimals))
    else:
        terminal.say((Latex() if options.latex else Markdown()).document([*problem, *solution]).rstrip())
    return 0


def solution_fields(model: ExactModel | Model, decimals: bool) -> dict[str, Any]:
    """Every number is a string: all exact fractions, or all decimals."""
    exact = model if isinstance(model, ExactModel) else None
    slack = model.slack if isinstance(model, ExactModel) else model.paid_slack
    numbers = {"alpha": model.alpha, "w": model.w, "b": model.b, "slack": slack, "primal": model.primal}
    fields = {name: as_strings(each, decimals) for name, each in (numbers | {"b_range": model.b_range}).items()}
    return fields | {"exact": bool(exact) and not decimals, "alpha_is_unique": exact and exact.is_only_optimum}


def as_strings(numbers: Any, decimals: bool) -> Any:
    if numbers is None or not np.ndim(numbers):
        return None if numbers is None else str(float(numbers) if decimals else numbers)
    return [as_strings(each, decimals) for each in numbers]
