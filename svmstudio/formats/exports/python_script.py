"""Write a short script that reproduces a scene as a scikit-learn pipeline. Names enter it only as string literals."""

import math
import operator
import re
import textwrap
from dataclasses import replace
from typing import Any

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.data.labels import classes_of
from svmstudio.core.data.weights import EVEN, for_each_class
from svmstudio.core.tasks.classification import CLASSIFICATION
from svmstudio.core.tasks.multiclass import ONE_AGAINST_REST
from svmstudio.core.tasks.one_class import ONE_CLASS
from svmstudio.core.tasks.regression import REGRESSION
from svmstudio.language import tr
from svmstudio.playground.scenes.labelling import Labelling
from svmstudio.playground.scenes.scene import Scene

# An iteration of scikit-learn visits every point. These keep a small problem to seconds, and let a large one finish.
MOST_ITERATIONS, MOST_VISITS, ITERATIONS_PER_POINT = 10_000_000, 2_000_000_000, 10

_STOPPED_EARLY = """\
if {stopped}:
    print("scikit-learn stopped early, so this is not the optimum. Standardise X, lower C or raise max_iter.")"""
_SCALER = """

def standardise(rows):
    mean = {mean!r}
    scale = {scale!r}
    return (np.asarray(rows) - mean) / scale

"""
_PICTURE = """
if find_spec("matplotlib"):
    import matplotlib.pyplot as plt

    plt.rcParams["text.parse_math"] = False
    air = 0.1 * np.where(np.ptp(X, axis=0) > 0, np.ptp(X, axis=0), 1)
    x1, x2 = np.meshgrid(*np.linspace(X.min(axis=0) - air, X.max(axis=0) + air, 150).T)
{boundary}
    marks = [plt.scatter(*X[y == label].T, c=ink, marker=shape) for label, ink, shape in {styles!r}]
    plt.legend(marks, {classes!r})
    plt.gca().set(xlabel={axes[0]!r}, ylabel={axes[1]!r}, aspect={aspect!r})
    plt.show()
"""
_CONTOURS = """\
    f = [model.decision_function(row) for row in np.dstack([x1, x2])]
    plt.contour(x1, x2, f, {levels}, colors="k", linestyles={dashes})
    plt.scatter(*X[svm.support_].T, s=150, facecolors="none", edgecolors="k")"""
_REGIONS = """\
    winners = np.array([model.predict(row) for row in np.dstack([x1, x2])])
    for label in np.unique(winners):
        plt.contour(x1, x2, winners == label, [0.5], colors="k")"""
_TUBE = """
if find_spec("matplotlib"):
    import matplotlib.pyplot as plt

    plt.rcParams["text.parse_math"] = False
    row = np.linspace(X.min(axis=0) - 0.1 * np.ptp(X), X.max(axis=0) + 0.1 * np.ptp(X), 400)
    f = model.predict(row)
    plt.fill_between(row[:, 0], f - svm.epsilon, f + svm.epsilon, alpha=0.15)
    plt.plot(row, f, "k")
    plt.scatter(X, y)
    plt.scatter(X[svm.support_], y[svm.support_], s=150, facecolors="none", edgecolors="k")
    plt.gca().set(xlabel={axes[0]!r}, ylabel={axes[1]!r})
    plt.show()
"""
_ESTIMATORS = frozendict({CLASSIFICATION: "SVC", ONE_CLASS: "OneClassSVM", REGRESSION: "SVR"})
_INKS, _SHAPES = ("#d55e00", "#0072b2", "#009e73", "#b5559b", "#b8860b", "#3b4454"), "so^DvP"


def as_python(scene: Scene) -> str:
    """The script's `model` takes rows in the data's own units, and predicts the classes' own names."""
    if not scene.solvable:
        raise ValueError(tr("A script needs points of both classes."))
    everything, kernel = scene.training, scene.specification.kernel_function
    data = everything.subset(everything.of_present(np.arange(len(everything.y))))  # or `support_` is misnumbered
    against_rest = len(scene.pairs) > 1 and scene.settings.multiclass == ONE_AGAINST_REST
    weights, tests = _weights(scene, data, with_classes=against_rest), _test_data(scene)
    is_routed = against_rest and weights is not None
    lines = [*_imports(scene, against_rest, is_routed), *_rows(scene, data, "train", "X", "y")]
    if len(data.y) < len(everything.y):
        lines.append("# The points of weight 0 are left out.")
    if weights is not None:
        lines.append(f"weights = np.array({weights.tolist()!r})")
    if len(tests.y):
        lines += _rows(scene, tests, "test", "X_test", "y_test")
    steps = ['("svm", svm)']
    if data.scaling:
        lines.append(_SCALER.format(mean=list(data.scaling.mean), scale=list(data.scaling.scale)))
        steps.insert(0, '("scaler", FunctionTransformer(standardise))')
    if own := kernel.family.numpy:
        body = textwrap.indent(own.format(gamma=kernel.gamma, degree=kernel.degree, coef0=kernel.coef0), "    ")
        lines.append(f"\n\ndef kernel(A, B):\n{body}\n\n")
    lines.append("# Without max_iter, unscaled columns or a hard margin that does not exist could run for ever.")
    if not kernel.family.mercer:
        lines.append("# This is not a Mercer kernel, so another solver may stop at another stationary point.")
    learner = f"{_ESTIMATORS[scene.task]}({', '.join(_options(scene, against_rest, len(data.y)))})"
    if against_rest:
        learner = f"OneVsRestClassifier({learner}{'.set_fit_request(sample_weight=True)' * is_routed})"
    fitted_to = ["X", "y"] if scene.task.has_score else ["X"]
    if weights is not None:
        fitted_to.append("sample_weight=weights" if is_routed else "svm__sample_weight=weights")
    lines += [
        f"svm = {learner}",
        f"model = Pipeline([{', '.join(steps)}]).fit({', '.join(fitted_to)})",
        _STOPPED_EARLY.format(
            stopped="any(each.fit_status_ for each in svm.estimators_)" if against_rest else "svm.fit_status_"
        ),
        *_results(scene, is_tested=len(tests.y) > 0),
    ]
    return re.sub(r"\n{4,}", "\n\n\n", "\n".join([*lines, _picture(scene)]))


def _test_data(scene: Scene) -> Dataset:
    """Return the test points with the model's columns, in the data's own units."""
    return replace(scene.task.training(Dataset.of(scene.test_X, scene.test_y)), X=scene.raw_test_inputs)


def _labels(scene: Scene) -> tuple[Any, ...]:
    """Return what stands for each class in the script: its name, or ±1 where it has none."""
    return Labelling.values if scene.classes == Labelling.names else scene.classes


def _imports(scene: Scene, against_rest: bool, is_routed: bool) -> list[str]:
    lines = ["from importlib.util import find_spec\n"] * bool(_picture(scene)) + ["import numpy as np"]
    lines += ["import sklearn"] * is_routed
    lines += ["from sklearn.multiclass import OneVsRestClassifier"] * against_rest
    lines.append("from sklearn.pipeline import Pipeline")
    lines += ["from sklearn.preprocessing import FunctionTransformer"] * bool(scene.training.scaling)
    lines.append(f"from sklearn.svm import {_ESTIMATORS[scene.task]}\n")
    return lines + ["sklearn.set_config(enable_metadata_routing=True)"] * is_routed


def _rows(scene: Scene, data: Dataset, table: str, inputs: str, answers: str) -> list[str]:
    """Return the lines that define the three variables with these names."""
    labels = _labels(scene)
    last = [labels[each] for each in classes_of(data.y)] if data.targets is None else data.targets.tolist()
    rows = "".join(f"    {[*point, answer]!r},\n" for point, answer in zip(data.X.tolist(), last, strict=True))
    return [
        f"{table} = [\n{rows}]",
        f"{inputs}, {answers} = np.array([row[:-1] for row in {table}]), np.array([row[-1] for row in {table}])",
    ]


def _class_weights(scene: Scene) -> Floats:
    return for_each_class(scene.settings.class_weights, len(scene.classes))


def _weights(scene: Scene, data: Dataset, with_classes: bool) -> Floats | None:
    weights = scene.weights_of(data.ids) * (_class_weights(scene)[classes_of(data.y)] if with_classes else 1)
    is_hard = math.isinf(scene.task.upper_bound(scene.settings.active_C))
    return None if is_hard or (weights == 1).all() else weights


def _options(scene: Scene, against_rest: bool, points: int) -> list[str]:
    settings, kernel = scene.settings, scene.settings.active_kernel
    options = [f"kernel={kernel.name!r}", *(f"{key}={getattr(kernel, key)!r}" for key in kernel.family.parameters)]
    options = ["kernel=kernel"] if kernel.family.numpy else options
    if (name := scene.task.parameter) != "C":
        options.append(f"{name}={getattr(settings, name)!r}")
    elif math.isinf(settings.active_C):
        options.append("C=np.inf")
    else:
        options.append(f"C={settings.C!r}")
        if settings.class_weights != EVEN and scene.task.has_labels and not against_rest:
            weights = {_labels(scene)[each]: float(_class_weights(scene)[each]) for each in scene.present_classes}
            options.append(f"class_weight={weights!r}")
    options += [f"epsilon={settings.epsilon!r}"] * scene.task.has_targets
    options += ["break_ties=True"] * (len(scene.pairs) > 1 and not against_rest)
    return [*options, f"tol={settings.tol!r}", f"max_iter={_iterations(points):_}"]


def _results(scene: Scene, is_tested: bool) -> list[str]:
    lines, sign = [], ""
    if len(scene.pairs) == 1:
        if scene.task.has_labels and operator.gt(*scene.pairs[0].names(_labels(scene))):
            lines.append("# In scikit-learn the class that sorts last is positive, so its f has the opposite sign.")
            sign = "-"
        lines += [f'print("w:", {sign}svm.coef_[0])'] * scene.settings.active_kernel.family.plain
        lines += [f'print("b:", {sign}svm.intercept_[0])', 'print("support vectors:", np.sort(svm.support_))']
    if not scene.task.has_score:
        return [*lines, f'print("outside:", np.flatnonzero(model.decision_function(X) < -{scene.settings.tol * 10:g}))']
    score = "R2" if scene.task.has_targets else "accuracy"
    lines.append(f'print("{score}:", model.score(X, y))')
    return lines + [f'print("test {score}:", model.score(X_test, y_test))'] * is_tested


def _picture(scene: Scene) -> str:
    """Return the lines that draw the model, or none if it has too many columns for that."""
    if scene.training.X.shape[1] + scene.task.has_targets != 2:
        return ""
    if scene.task.has_targets:
        return _TUBE.format(axes=scene.axes)
    levels = sorted(scene.task.levels)
    dashes = ["--" if level else "-" for level in levels]
    return _PICTURE.format(
        boundary=_REGIONS if len(scene.pairs) > 1 else _CONTOURS.format(levels=levels, dashes=dashes),
        styles=[(_labels(scene)[each], _INKS[each], _SHAPES[each]) for each in scene.present_classes],
        classes=[scene.classes[each] for each in scene.present_classes],
        axes=scene.axes,
        aspect="auto" if scene.needs_own_scales or scene.scaling else "equal",
    )


def _iterations(points: int) -> int:
    return max(min(MOST_ITERATIONS, MOST_VISITS // points), ITERATIONS_PER_POINT * points)
