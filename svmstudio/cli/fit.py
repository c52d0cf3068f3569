"""`svmstudio fit` solves a scene, and reports it for people or as JSON."""

from argparse import Namespace
from contextlib import nullcontext
from dataclasses import asdict
from typing import Any

import numpy as np

from svmstudio.cli import terminal
from svmstudio.cli.report import Rival, report, table_fields
from svmstudio.cli.request import check_output, read_new_rows, read_request
from svmstudio.cli.solving import Result, errors_in_tests, fit_scene, r_squared_in_tests, status_of
from svmstudio.core.arrays import finish
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.run import Run
from svmstudio.core.models.binary.tube import TubeModel
from svmstudio.core.solver.outcome import Status
from svmstudio.core.solver.trace import Trace
from svmstudio.formats.errors import naming
from svmstudio.formats.exports.spreadsheet import trace_csv
from svmstudio.formats.exports.whole_table import predictions_csv
from svmstudio.formats.files import write_text
from svmstudio.formats.scenes.second_table import input_columns
from svmstudio.language import in_english, tr, tr_count
from svmstudio.playground.scenes.comparing import last_rival, rival_id
from svmstudio.playground.scenes.scene import ComparedModel, Scene
from svmstudio.playground.scenes.subproblems import in_focus, subproblem_scene
from svmstudio.playground.solving.compared import Answer, Summary, answer_one, degrees_between
from svmstudio.playground.text.tasks import WORDS


def run(options: Namespace) -> int:
    if options.trace:
        check_output(options.trace, options)
    if (options.predict is None) != (options.output is None):
        raise ValueError(tr("--predict and -o go together"))
    if options.output:
        check_output(options.output, options)
    scene = read_request(options).scene
    if new_rows := options.predict and read_new_rows(options):
        with naming(new_rows.source):
            input_columns(scene, new_rows)  # so that a missing one costs no waiting
    if len(scene.pairs) > 1 and options.rival:
        raise ValueError(tr("a rival needs two classes: give --positive"))
    result, machine, rival = fit_scene(scene), in_focus(scene), None
    if (other := last_rival(scene)) and len(scene.pairs) <= 1:
        with terminal.progress(lambda: tr("Solving the rival")), in_english() if options.json else nullcontext():
            rival = other, finish(answer_one(other, scene))
    if options.trace:
        traced = result.fit.runs.get(machine.sides)
        trace = traced.trace if traced else Trace(np.zeros(len(machine.y)))
        with terminal.progress(lambda: tr_count("Writing {count} update", "Writing {count} updates", len(trace))):
            finish(write_text(options.trace, trace_csv(trace, machine)))
    if new_rows and result.fit.models:
        with terminal.progress(lambda: tr("Predicting")):
            finish(write_text(options.output, finish(predictions_csv(scene, result.fit, new_rows))))
    if options.json:
        with in_english():  # JSON is the same in every language
            terminal.say_json(_fields(result, rival))
    else:
        terminal.say(report(result, rival))
    return 0 if result.status == Status.CONVERGED else 1


def _fields(result: Result, rival: Rival | None) -> dict[str, Any]:
    scene, runs = result.scene, result.fit.runs
    fields: dict[str, Any] = {"status": result.status} | ({"reason": result.reason()} if result.reason() else {})
    if len(runs) <= 1:
        for run in runs.values():
            fields |= _machine_fields(in_focus(scene), run)
        if rival is not None:
            fields["rival"] = _rival_fields(*rival, next(iter(result.fit.models), None))
        return fields | _scene_fields(scene)
    fields["multiclass"] = scene.settings.multiclass
    if (matrix := result.confusion()) is not None:
        fields |= {"accuracy": result.accuracy(), "confusion": matrix.tolist()}
        fields |= {"test_accuracy": result.accuracy(tests=True)} if len(scene.test_y) else {}
    machines = [
        {"classes": pair.names(scene.classes), "n": len(run.problem.y)}
        | _machine_fields(subproblem_scene(scene, pair), run)
        for pair, run in runs.items()
    ]
    return fields | _scene_fields(scene) | {"machines": machines}


def _machine_fields(scene: Scene, run: Run) -> dict[str, Any]:
    """Indices count the whole scene's points."""
    model, rows = run.model, run.problem.data.ids
    fields: dict[str, Any] = {"status": status_of(run)} | ({"reason": run.reason} if run.reason else {})
    if run.outcome and run.outcome.witness is not None:
        fields["witness"] = rows[run.outcome.witness].tolist()
    if model is None:
        return fields
    return fields | {
        **({"warning": tr(WORDS[scene.task].flat)} if model.flat and model.converged else {}),
        "w": None if model.w is None else model.w.tolist(),
        "b": model.b,
        **_in_own_units(scene, model),
        "margin": model.margin,
        "primal": model.primal,
        "dual": model.dual,
        **_scores(scene, model),
        "updates": len(run.trace),
        "joint_steps": run.trace.joint_steps,
        "support": rows[model.support].tolist(),
        "support_alpha": (model.coefficients if isinstance(model, TubeModel) else model.alpha)[model.support].tolist(),
        **({} if scene.task.has_score else {"outliers": rows[model.misclassified].tolist()}),
    }


def _scores(scene: Scene, model: Model) -> dict[str, Any]:
    tests = len(scene.test_y)
    if isinstance(model, TubeModel):
        return {"r2": model.r_squared, **({"test_r2": r_squared_in_tests(scene, model)} if tests else {})}
    test_errors = errors_in_tests(scene, model)
    return {
        "accuracy": (scene.data.size - model.errors) / scene.data.size,
        **({"test_accuracy": (tests - test_errors.total) / tests} if tests else {}),
        "class_errors": model.class_errors,
        **({"test_class_errors": test_errors} if tests else {}),
    }


def _scene_fields(scene: Scene) -> dict[str, Any]:
    kernel, tests = scene.settings.active_kernel, len(scene.test_y)
    return {
        "n": len(scene.y),
        **({"n_test": tests} if tests else {}),
        "skipped_rows": scene.skipped_rows,
        **({"epsilon": scene.settings.epsilon} if scene.task.has_targets else {"classes": scene.classes}),
        "axes": scene.axes,
        "columns": scene.input_names,
        **table_fields(scene),
        scene.task.parameter: getattr(scene.specification, scene.task.parameter),
        "class_weights": scene.settings.class_weights,
        "rule": scene.settings.rule,
        "kernel": kernel.name,
        **{name: getattr(kernel, name) for name in kernel.family.parameters},
        **({"formula": kernel.formula or kernel.family.example} if kernel.family.typed else {}),
        **(asdict(scene.training.scaling) if scene.training.scaling else {}),
    }


def _in_own_units(scene: Scene, model: Model) -> dict[str, Any]:
    if (scaling := scene.training.scaling) is None or not model.problem.kernel.straight:
        return {}
    w, b = scaling.undo_line(model.gradient, model.b)
    return {"unscaled": {"w": w.tolist(), "b": b}}


def _rival_fields(rival: ComparedModel, answer: Answer, model: Model | None) -> dict[str, Any]:
    summary, field = answer.summary, answer.frame.field
    if summary is None or field is None:
        return {"name": rival_id(rival), "reason": answer.reason}
    line = {"name": rival_id(rival), "w": None if field.model.w is None else field.model.w.tolist(), "b": field.model.b}
    if summary.r_squared is not None:
        return line | {"r2": summary.r_squared}
    return line | {
        "margin": summary.margin,
        "angle": degrees_between(Summary.of(model), summary) if model else None,
        "accuracy": 1 - summary.errors / answer.frame.scene.data.size,
        "class_errors": summary.class_errors,
    }
