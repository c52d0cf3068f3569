"""Name the compared models, and set their numbers beside the main model's."""

import math
from collections.abc import Collection

from svmstudio.core.data.weights import EVEN
from svmstudio.core.models.rivals import HARD, PERCEPTRON
from svmstudio.language import joined, tr, tr_count
from svmstudio.playground.scenes.comparing import KEEPABLE, scene_of
from svmstudio.playground.scenes.scene import MAIN, ComparedModel, Scene
from svmstudio.playground.scenes.settings import RIVALS
from svmstudio.playground.solving.compared import Answer, Summary, degrees_between
from svmstudio.playground.solving.comparisons import Comparisons
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.notes import Note
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.tasks import WORDS
from svmstudio.playground.text.tuning import SYMBOLS

INKS = "rival", "accent", "extra", "ochre"  # fields of the theme, which the models that follow take in turn


def ink_of(model: ComparedModel, main: Scene) -> str:
    if model == MAIN or model.frozen:
        return "muted" if model.frozen else "ink"
    return INKS[[each for each in main.comparison.others if not each.frozen].index(model) % len(INKS)]


def settings_text(scene: Scene, names: Collection[str] = KEEPABLE, learner: str = "") -> str:
    """State those of the named settings that are in force."""
    specification, task = scene.specification, scene.task
    kernel, weights, price = specification.kernel_function, scene.settings.class_weights, task.parameter
    parts = [tr(RIVALS[learner] if learner else kernel.family.title)] if learner or "kernel" in names else []
    is_ordinary = learner and task.has_targets  # least squares, which has neither C nor ε
    if (price in names or "mode" in names) and learner != PERCEPTRON and not is_ordinary:
        value = getattr(specification, price)
        hard = tr("hard margin") if parts else tr(RIVALS[HARD])
        parts.append(hard if math.isinf(value) else f"{WORDS[task].parameter} = {number(value)}")
    if "epsilon" in names and task.has_targets and not is_ordinary:
        parts.append(f"ε = {number(specification.epsilon)}")
    stated = (name for name in kernel.family.parameters if name in names and (name, kernel.coef0) != ("coef0", 1))
    parts += [f"{tr(SYMBOLS.get(name, name))} = {number(getattr(kernel, name))}" for name in stated]
    if "class_weights" in names and math.isfinite(specification.C) and weights != EVEN:
        parts.append(tr("weights {weights}", weights=" : ".join(number(each, 2) for each in weights)))
    return ", ".join(parts)


def states_units(main: Scene) -> bool:
    """Say whether the models differ in Standardise, so that each name tells of it."""
    return any(each.standardised is not None for each in main.comparison.models)


def model_name(model: ComparedModel, main: Scene, in_full: bool = False) -> str:
    """Name a model by what it keeps for itself, or `in_full` by all its settings."""
    try:
        scene = scene_of(model, main)
    except ValueError:
        return tr(RIVALS[HARD]) if math.isinf(model.kept.get("C", 0)) else tr("Other settings")
    names = set(KEEPABLE if in_full else model.kept)
    if not in_full and len(names) > 2 and scene.specification.kernel == main.specification.kernel:
        names.remove("kernel")
    name = settings_text(scene, names, model.learner)
    if states_units(main) or scene.scaling != main.scaling:
        units = tr("standardised") if scene.scaling else tr("not standardised")
        name = ", ".join(filter(None, [name, units]))
    name = name or settings_text(scene)
    return tr("{name}, frozen", name=name) if model.frozen else name


def facts(summary: Summary) -> list[str]:
    """Return a panel's numbers as short phrases."""
    parts = [] if summary.margin is None else [tr("margin width {margin}", margin=number(summary.margin))]
    if summary.support is not None:
        parts.append(tr_count("{count} support vector", "{count} support vectors", summary.support))
    if summary.r_squared is not None:
        tested = [] if summary.test_r_squared is None else [tr("test R² {score}", score=number(summary.test_r_squared))]
        return [f"R² {number(summary.r_squared)}", *parts, *tested]
    parts.append(tr_count("{count} error", "{count} errors", summary.errors))
    if summary.test_errors is not None:
        parts.append(tr_count("{count} test error", "{count} test errors", summary.test_errors))
    return parts


def comparison_note(frame: Frame, comparisons: Comparisons) -> Note:
    main, ours = frame.scene.whole, Summary.of_frame(frame)
    is_final = frame.model is None or frame.model.converged
    table: list[tuple[str, ...]] = [("", tr("Width"), tr("Support"), tr("Errors"))]
    if main.task.has_targets:
        table = [("", "R²", tr("Support"), tr("Outside"))]
    table.append((tr("Main model") if is_final else tr("Main model, so far"), *_cells(ours)))
    others, remarks = main.comparison.others, []
    for model in others:
        answer = comparisons.answers.get((model, 0))
        answer, name = None if answer in comparisons.behind else answer, model_name(model, main)
        table.append((name, *_cells(answer.summary if answer else None)))
        if remark := _remark(answer, frame, ours if len(others) == 1 else None):
            remarks.append(remark if len(others) == 1 else tr("{name}: {value}", name=name, value=remark))
    inks = "muted", "ink", *(ink_of(model, main) for model in others)
    return Note("", "\n".join(remarks), table=tuple(table), inks=inks)


def _cells(summary: Summary | None) -> tuple[str, ...]:
    if summary is None:
        return ("—",) * 3
    support, errors = "—" if summary.support is None else f"{summary.support:,}", f"{summary.errors:,}"
    if summary.r_squared is not None:
        return number(summary.r_squared), support, "—" if summary.support is None else errors
    return number(summary.margin), support, errors


def _remark(answer: Answer | None, frame: Frame, ours: Summary | None) -> str:
    if answer is None or answer.summary is None:
        return answer.reason if answer else tr("Solving…")
    remarks, line, scene = [], answer.line, answer.frame.scene
    if ours and scene.scaling == frame.scene.scaling and (degrees := degrees_between(ours, answer.summary)):
        remarks.append(tr("The two boundaries are {degrees}° apart.", degrees=number(round(degrees, 1))))
    if line and scene.task.has_targets and not scene.features:
        theirs = number(line.w[0])
        ours_slope = frame.model.shown_w if frame.model and scene.scaling == frame.scene.scaling else None
        return (
            ""
            if ours_slope is None
            else tr("Its slope is {theirs}, and the SVM's {ours}.", theirs=theirs, ours=number(ours_slope[0]))
        )
    if answer.summary.margin == math.inf:
        remarks.append(tr("Its w is 0, so it has no boundary."))
    if line and line.mistakes is not None:
        stop = tr_count("It stopped after {count} mistake.", "It stopped after {count} mistakes.", line.mistakes)
        remarks.append(stop)
    elif line and math.isinf(frame.scene.settings.active_C):
        remarks.append(tr("It takes C = {C}.", C=number(scene.settings.C)))
    return joined(*remarks)
