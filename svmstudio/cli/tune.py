"""`svmstudio tune` reports the cross-validated score of each C and γ."""

import math
from argparse import Namespace
from dataclasses import replace
from typing import Any

from svmstudio.api.tuning import Tuning, tuning_of
from svmstudio.cli import terminal
from svmstudio.cli.report import about_points, about_scales, aligned, as_rows, table_fields
from svmstudio.cli.request import is_balancing, read_request
from svmstudio.cli.solving import fit_scene, r_squared_in_tests
from svmstudio.core.arrays import finish
from svmstudio.core.selection.grid_search import NO_BEST, Cell, CrossValidation, GridSearch
from svmstudio.core.selection.scorers import SCORERS
from svmstudio.language import tr
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.selection_bias import reselect
from svmstudio.playground.text.tuning import caveats


def run(options: Namespace) -> int:
    scene = read_request(options).scene
    specification = replace(scene.specification, class_weights=None) if is_balancing(options) else scene.specification
    validation = CrossValidation.of(specification, scene.training, options.folds)
    search = GridSearch.checked(
        validation, options.Cs, options.gammas if specification.has_gamma else None, options.scoring
    )
    with terminal.progress(lambda: tr("Cross-validating: {share:.0%}", share=search.reached.mean())):
        search.measure_on_all_cores()
        tuning = tuning_of(search, has_gamma=False)
        best = search.best(tuning.scoring)
        reselected = finish(reselect(scene, validation, best)) if best else None
    tested = _test_score(scene, best) if best and len(scene.test_y) else None
    if options.json:
        fields: dict[str, Any] = {"best_on_edge": best.on_edge} if best else {}
        fields |= {"reselected_score": reselected.scores[tuning.scoring]} if reselected else {}
        terminal.say_json(_fields(scene, tuning, tested) | fields)
    else:
        terminal.say(
            _report(scene, tuning, caveats(scene, validation, tuning.scoring, best, reselected) if best else [], tested)
        )
    return 0 if best else 1


def _test_score(scene: Scene, best: Cell) -> float | None:
    """Fit the best cell to all the points, and score it."""
    result = fit_scene(edits.with_options(scene, {"C": best.C, "gamma": best.gamma}, ()))
    if scene.task.has_targets and result.fit.models:
        return r_squared_in_tests(scene, result.fit.models[0])
    return result.accuracy(tests=True)


def _fields(scene: Scene, tuning: Tuning, tested: float | None) -> dict[str, Any]:
    return {
        "C": tuning.C,
        "gamma": tuning.gamma,
        "scores": tuning.scores.tolist(),
        "spread": tuning.spread.tolist(),
        "best": tuning.best or None,
        "best_score": tuning.best_score,
        **({} if tested is None else {"test_r2" if scene.task.has_targets else "test_accuracy": tested}),
        "scoring": tuning.scoring,
        "baseline": tuning.baseline,
        "folds": len(tuning.folds),
        "kernel": scene.settings.active_kernel.name,
        "n": len(scene.y),
        "skipped_rows": scene.skipped_rows,
        "classes": scene.classes,
        "axes": scene.axes,
        "columns": scene.input_names,
        **table_fields(scene),
    }


def _report(scene: Scene, tuning: Tuning, remarks: list[str], tested: float | None) -> str:
    rows = about_points(scene)
    scoring = tr(SCORERS[tuning.scoring].title)
    rows[tr("Score")] = tr("{scoring} in per cent, over {count} folds", scoring=scoring, count=len(tuning.folds))
    best = " ".join(f"{'-C' if name == 'C' else '--gamma'} {value:g}" for name, value in tuning.best.items() if value)
    rows[tr("Best")] = f"{best}: {tuning.best_score:.2%}" if best else tr(NO_BEST)
    if tested is not None:
        rows[tr("Test R²") if scene.task.has_targets else tr("Test accuracy")] = f"{tested:.2%}"
    rows |= about_scales(scene)
    table = [["C \\ gamma" if tuning.gamma[0] else "C", *(f"{each:g}" if each else "" for each in tuning.gamma)]]
    for C, scores in zip(tuning.C, tuning.scores, strict=True):
        table.append([f"{C:g}", *("-" if math.isnan(each) else f"{100 * each:.1f}" for each in scores)])
    return "\n".join([as_rows(rows), *remarks, "", *aligned(table)])
