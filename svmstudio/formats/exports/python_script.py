"""A short script that reproduces a scene with scikit-learn. Names enter it only as string literals."""

import math
import textwrap

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.core.weights import EVEN
from svmstudio.language import tr
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene

# An iteration of scikit-learn visits every point. These keep a small problem to seconds, and let a large one finish.
MOST_ITERATIONS, MOST_VISITS, ITERATIONS_PER_POINT = 10_000_000, 2_000_000_000, 10

_STOPPED_EARLY = """\
if svm.fit_status_:
    print("scikit-learn stopped early, so this is not the optimum. Standardise X, lower C or raise max_iter.")"""
_PICTURE = """
if find_spec("matplotlib"):
    import matplotlib.pyplot as plt

    plt.rcParams["text.parse_math"] = False
    air = 0.1 * np.where(np.ptp(X, axis=0) > 0, np.ptp(X, axis=0), 1)
    x1, x2 = np.meshgrid(*np.linspace(X.min(axis=0) - air, X.max(axis=0) + air, 150).T)
    f = [svm.decision_function({grid}) for row in np.dstack([x1, x2])]
    plt.contour(x1, x2, f, [-1, 0, 1], colors="k", linestyles=["--", "-", "--"])
    marks = [plt.scatter(*X[y < 0].T, c="#d55e00", marker="s"), plt.scatter(*X[y > 0].T, c="#0072b2")]
    plt.scatter(*X[svm.support_].T, s=150, facecolors="none", edgecolors="k")
    plt.legend(marks, {classes!r})
    plt.gca().set(xlabel={axes[0]!r}, ylabel={axes[1]!r}, aspect={aspect!r})
    plt.show()
"""


def as_python(scene: Scene) -> str:
    if not scene.solvable:
        raise ValueError(tr("A script needs points of both classes."))
    absent = np.flatnonzero(scene.weights_of(scene.ids) == 0)  # scikit-learn would misnumber its support vectors
    scene = edits.remove(scene, absent)
    settings, kernel, problem = scene.settings, scene.settings.active_kernel, scene.problem
    lines = [
        "from importlib.util import find_spec\n\nimport numpy as np\nfrom sklearn.svm import SVC\n",
        *_points(scene, "train", "X", "y", scene.X, scene.y),
    ]
    if len(absent):
        lines.append("# The points of weight 0 are left out.")
    if own_weights := problem.weighted and problem.weights is not None:
        lines.append(f"weights = np.array({scene.weights_of(scene.ids).tolist()!r})")
    if testing := len(scene.test_y) > 0:
        lines += _points(scene, "test", "X_test", "y_test", scene.test_X, scene.test_y)
    if own := kernel.family.numpy:
        body = textwrap.indent(own.format(gamma=kernel.gamma, degree=kernel.degree, coef0=kernel.coef0), "    ")
        lines.append(f"\n\ndef kernel(A, B):\n{body}\n\n")
        options = ["kernel='precomputed'"]
    else:
        options = [f"kernel={kernel.name!r}", *(f"{key}={getattr(kernel, key)!r}" for key in kernel.family.parameters)]
    options.append("C=np.inf" if math.isinf(settings.active_C) else f"C={settings.C!r}")
    if problem.weighted and settings.class_weights != EVEN:
        options.append(f"class_weight={dict(zip((-1, 1), settings.class_weights, strict=True))!r}")
    options += [f"tol={settings.tol!r}", f"max_iter={_iterations(len(scene.y)):_}"]
    lines.append("# Without max_iter, unscaled columns or a hard margin that does not exist could run for ever.")
    if not kernel.family.mercer:
        lines.append("# This is not a Mercer kernel, so another solver may stop at another stationary point.")
    aspect = "auto" if scene.is_sliver else "equal"
    inputs, tests, grid = (f"kernel({name}, X)" if own else name for name in ("X", "X_test", "row"))
    lines += [
        f"svm = SVC({', '.join(options)}).fit({inputs}, y{', sample_weight=weights' * own_weights})",
        _STOPPED_EARLY,
        *(['print("w:", svm.coef_[0])'] if kernel.family.plain else []),
        'print("b:", svm.intercept_[0])',
        'print("support vectors:", np.sort(svm.support_))',
        f'print("accuracy:", svm.score({inputs}, y))',
        *([f'print("test accuracy:", svm.score({tests}, y_test))'] if testing else []),
        _PICTURE.format(grid=grid, classes=list(scene.classes), axes=scene.axes, aspect=aspect),
    ]
    return "\n".join(lines)


def _points(scene: Scene, table: str, inputs: str, labels: str, X: Floats, y: Floats) -> list[str]:
    """The lines that define the three variables with these names."""
    rows = "".join(f"    [{a!r}, {b!r}, {sign:.0f}],\n" for (a, b), sign in zip(X.tolist(), y, strict=True))
    lines = [f"{table} = np.array([\n{rows}])", f"{inputs}, {labels} = {table}[:, :2], {table}[:, 2]"]
    if scene.scaling:
        lines.append(f"{inputs} = ({inputs} - {scene.scaling.mean!r}) / {scene.scaling.scale!r}  # standardised")
    return lines


def _iterations(points: int) -> int:
    return max(min(MOST_ITERATIONS, MOST_VISITS // points), ITERATIONS_PER_POINT * points)
