"""Write a short script that reproduces a scene with scikit-learn. Names enter it only as string literals."""

import math
import textwrap

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.core.data.labels import LABELS, classes_of
from svmstudio.core.data.weights import EVEN, for_each_class
from svmstudio.core.tasks.classification import CLASSIFICATION
from svmstudio.core.tasks.multiclass import ONE_AGAINST_REST
from svmstudio.core.tasks.one_class import ONE_CLASS
from svmstudio.core.tasks.regression import REGRESSION
from svmstudio.language import tr
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene

# An iteration of scikit-learn visits every point. These keep a small problem to seconds, and let a large one finish.
MOST_ITERATIONS, MOST_VISITS, ITERATIONS_PER_POINT = 10_000_000, 2_000_000_000, 10

_STOPPED_EARLY = """\
if {stopped}:
    print("scikit-learn stopped early, so this is not the optimum. Standardise X, lower C or raise max_iter.")"""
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
    f = [svm.decision_function({grid}) for row in np.dstack([x1, x2])]
    plt.contour(x1, x2, f, {levels}, colors="k", linestyles={dashes})
    plt.scatter(*X[svm.support_].T, s=150, facecolors="none", edgecolors="k")"""
_REGIONS = """\
    winners = np.array([svm.predict({grid}) for row in np.dstack([x1, x2])])
    for label in np.unique(winners):
        plt.contour(x1, x2, winners == label, [0.5], colors="k")"""
_TUBE = """
if find_spec("matplotlib"):
    import matplotlib.pyplot as plt

    plt.rcParams["text.parse_math"] = False
    row = np.linspace(X.min(axis=0) - 0.1 * np.ptp(X), X.max(axis=0) + 0.1 * np.ptp(X), 400)
    f = svm.predict({grid})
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
    if not scene.solvable:
        raise ValueError(tr("A script needs points of both classes."))
    absent = np.flatnonzero(scene.weights_of(scene.ids) == 0)  # scikit-learn would misnumber its support vectors
    scene = edits.remove(scene, absent)
    kernel, estimator, several = scene.settings.active_kernel, _ESTIMATORS[scene.task], len(scene.pairs) > 1
    against_rest = several and scene.settings.multiclass == ONE_AGAINST_REST
    weights = _weights(scene, with_classes=against_rest)
    lines = [
        *_imports(estimator, against_rest, weights is not None),
        *_points(scene, "train", "X", "y", scene.X, scene.y),
    ]
    if len(absent):
        lines.append("# The points of weight 0 are left out.")
    if weights is not None:
        lines.append(f"weights = np.array({weights.tolist()!r})")
    if testing := len(scene.test_y) > 0:
        lines += _points(scene, "test", "X_test", "y_test", scene.test_X, scene.test_y)
    if own := kernel.family.numpy:
        body = textwrap.indent(own.format(gamma=kernel.gamma, degree=kernel.degree, coef0=kernel.coef0), "    ")
        lines.append(f"\n\ndef kernel(A, B):\n{body}\n\n")
    lines.append("# Without max_iter, unscaled columns or a hard margin that does not exist could run for ever.")
    if not kernel.family.mercer:
        lines.append("# This is not a Mercer kernel, so another solver may stop at another stationary point.")
    inputs, tests, grid = (f"kernel({name}, X)" if own else name for name in ("X", "X_test", "row"))
    learner = f"{estimator}({', '.join(_options(scene, several, against_rest))})"
    if against_rest:
        learner = f"OneVsRestClassifier({learner}{'.set_fit_request(sample_weight=True)' * (weights is not None)})"
    fitted_to = inputs, *["y"] * scene.task.has_score, *["sample_weight=weights"] * (weights is not None)
    lines += [
        f"svm = {learner}.fit({', '.join(fitted_to)})",
        _STOPPED_EARLY.format(
            stopped="any(each.fit_status_ for each in svm.estimators_)" if against_rest else "svm.fit_status_"
        ),
    ]
    if not several:
        lines += ['print("w:", svm.coef_[0])'] * kernel.family.plain
        lines += ['print("b:", svm.intercept_[0])', 'print("support vectors:", np.sort(svm.support_))']
    if not scene.task.has_score:
        lines.append(
            f'print("outside:", np.flatnonzero(svm.decision_function({inputs}) < -{scene.settings.tol * 10:g}))'
        )
    else:
        score = "R2" if scene.task.has_targets else "accuracy"
        lines.append(f'print("{score}:", svm.score({inputs}, y))')
        lines += [f'print("test {score}:", svm.score({tests}, y_test))'] * testing
    return "\n".join([*lines, _picture(scene, several, grid)])


def _imports(estimator: str, against_rest: bool, weighted: bool) -> list[str]:
    lines = ["from importlib.util import find_spec\n\nimport numpy as np"]
    lines += ["import sklearn"] * (against_rest and weighted)
    lines += ["from sklearn.multiclass import OneVsRestClassifier"] * against_rest
    lines.append(f"from sklearn.svm import {estimator}\n")
    return lines + ["sklearn.set_config(enable_metadata_routing=True)"] * (against_rest and weighted)


def _class_weights(scene: Scene) -> Floats:
    return for_each_class(scene.settings.class_weights, len(scene.classes))


def _weights(scene: Scene, with_classes: bool) -> Floats | None:
    weights = scene.weights_of(scene.ids) * (_class_weights(scene)[classes_of(scene.y)] if with_classes else 1)
    is_hard = math.isinf(scene.task.upper_bound(scene.settings.active_C))
    return None if is_hard or (weights == 1).all() else weights


def _options(scene: Scene, several: bool, against_rest: bool) -> list[str]:
    settings, kernel = scene.settings, scene.settings.active_kernel
    options = [f"kernel={kernel.name!r}", *(f"{key}={getattr(kernel, key)!r}" for key in kernel.family.parameters)]
    options = ["kernel='precomputed'"] if kernel.family.numpy else options
    if (name := scene.task.parameter) != "C":
        options.append(f"{name}={getattr(settings, name)!r}")
    elif math.isinf(settings.active_C):
        options.append("C=np.inf")
    else:
        options.append(f"C={settings.C!r}")
        if settings.class_weights != EVEN and not against_rest:
            weights = {int(LABELS[each]): float(_class_weights(scene)[each]) for each in scene.present_classes}
            options.append(f"class_weight={weights!r}")
    options += [f"epsilon={settings.epsilon!r}"] * scene.task.has_targets
    options += ["break_ties=True"] * (several and not against_rest)
    return [*options, f"tol={settings.tol!r}", f"max_iter={_iterations(len(scene.y)):_}"]


def _picture(scene: Scene, several: bool, grid: str) -> str:
    if scene.task.has_targets:
        return _TUBE.format(grid=grid, axes=scene.axes)
    levels = sorted(scene.task.levels)
    dashes = ["--" if level else "-" for level in levels]
    return _PICTURE.format(
        boundary=(_REGIONS if several else _CONTOURS).format(grid=grid, levels=levels, dashes=dashes),
        styles=[(int(LABELS[each]), _INKS[each], _SHAPES[each]) for each in scene.present_classes],
        classes=[scene.classes[each] for each in scene.present_classes],
        axes=scene.axes,
        aspect="auto" if scene.is_sliver else "equal",
    )


def _points(scene: Scene, table: str, inputs: str, labels: str, X: Floats, y: Floats) -> list[str]:
    """Return the lines that define the three variables with these names."""
    cells = (
        X.tolist()
        if scene.task.has_targets
        else [[*point, int(sign)] for point, sign in zip(X.tolist(), y, strict=True)]
    )
    rows = "".join(f"    {each!r},\n" for each in cells)
    lines = [f"{table} = np.array([\n{rows}])", f"{inputs}, {labels} = {table}[:, :-1], {table}[:, -1]"]
    if scaling := scene.training.scaling:
        lines.append(f"{inputs} = ({inputs} - {scaling.mean!r}) / {scaling.scale!r}  # standardised")
    return lines


def _iterations(points: int) -> int:
    return max(min(MOST_ITERATIONS, MOST_VISITS // points), ITERATIONS_PER_POINT * points)
