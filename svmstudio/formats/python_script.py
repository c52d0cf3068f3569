"""A short script that reproduces a scene with scikit-learn. Names enter it only as string literals."""

import math

from svmstudio.playground.scene import Scene

_PRECOMPUTED = {  # the kernels that scikit-learn does not have
    "laplacian": """\
def kernel(A, B):  # with the Euclidean distance, where scikit-learn's laplacian_kernel has the Manhattan one
    return np.exp(-{gamma!r} * np.hypot(A[:, :1] - B[:, 0], A[:, 1:] - B[:, 1]))
""",
    "quadratic": """\
def kernel(A, B):
    first, second = (np.column_stack([P**2, P, P[:, 0] * P[:, 1]]) for P in (A, B))
    return first @ second.T
""",
}
_PICTURE = """
if find_spec("matplotlib"):
    import matplotlib.pyplot as plt

    plt.rcParams["text.parse_math"] = False
    air = 0.1 * np.ptp(X, axis=0).max()
    x1, x2 = np.meshgrid(*np.linspace(X.min(axis=0) - air, X.max(axis=0) + air, 150).T)
    f = [svm.decision_function({grid}) for row in np.dstack([x1, x2])]
    plt.contour(x1, x2, f, [-1, 0, 1], colors="k", linestyles=["--", "-", "--"])
    marks = [plt.scatter(*X[y < 0].T, c="#d55e00", marker="s"), plt.scatter(*X[y > 0].T, c="#0072b2")]
    plt.scatter(*X[svm.support_].T, s=150, facecolors="none", edgecolors="k")
    plt.legend(marks, {classes!r})
    plt.gca().set(xlabel={axes[0]!r}, ylabel={axes[1]!r}, aspect="equal")
    plt.show()
"""


def as_python(scene: Scene) -> str:
    if not scene.solvable:
        raise ValueError("A script needs points of both classes.")
    settings, kernel = scene.settings, scene.settings.active_kernel
    rows = "".join(f"    [{a!r}, {b!r}, {sign:.0f}],\n" for (a, b), sign in zip(scene.X.tolist(), scene.y, strict=True))
    lines = [
        "from importlib.util import find_spec\n\nimport numpy as np\nfrom sklearn.svm import SVC\n",
        f"data = np.array([\n{rows}])",
        "X, y = data[:, :2], data[:, 2]",
    ]
    if scene.scaling:
        lines.append(f"X = (X - {scene.scaling.mean!r}) / {scene.scaling.scale!r}  # standardised")
    if own := _PRECOMPUTED.get(kernel.name):
        lines.append("\n\n" + own.format(gamma=kernel.gamma) + "\n")
        options = ["kernel='precomputed'"]
    else:
        options = [f"kernel={kernel.name!r}", *(f"{key}={getattr(kernel, key)!r}" for key in kernel.family.parameters)]
    if math.isinf(settings.active_C):
        lines.append("# The hard margin. Without max_iter, classes that cannot be separated would run for ever.")
        options += ["C=np.inf", "max_iter=10_000_000"]
    else:
        options.append(f"C={settings.C!r}")
    if not kernel.family.mercer:
        lines.append("# This is not a Mercer kernel, so another solver may stop at another stationary point.")
    inputs, grid = ("kernel(X, X)", "kernel(row, X)") if own else ("X", "row")
    lines += [
        f"svm = SVC({', '.join(options)}, tol={settings.tol!r}).fit({inputs}, y)",
        *(['print("w:", svm.coef_[0])'] if kernel.name == "linear" else []),
        'print("b:", svm.intercept_[0])',
        'print("support vectors:", np.sort(svm.support_))',
        f'print("accuracy:", svm.score({inputs}, y))',
        _PICTURE.format(grid=grid, classes=list(scene.classes), axes=scene.axes),
    ]
    return "\n".join(lines)
