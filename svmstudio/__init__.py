"""SVM Studio is a playground for support vector machines. Importing it loads neither Qt nor numba."""

from typing import Any

from numpy.typing import ArrayLike

from svmstudio.api.fitting import fit, fit_one_class, fit_regression
from svmstudio.api.loading import load
from svmstudio.api.solutions import MulticlassSolution, RegressionSolution, Solution
from svmstudio.api.tuning import Tuning, tune
from svmstudio.core.models.binary.separability import NotSeparableError
from svmstudio.core.solver.trace import Update
lazy from svmstudio.ui.startup.script import show_points
lazy from svmstudio.ui.window import Window

__all__ = [
    "MulticlassSolution",
    "NotSeparableError",
    "RegressionSolution",
    "Solution",
    "Tuning",
    "Update",
    "fit",
    "fit_one_class",
    "fit_regression",
    "load",
    "show",
    "tune",
]


def show(X: ArrayLike | None = None, y: ArrayLike | None = None, block: bool = True, **settings: Any) -> Window:
    """Open the window, on these points or on a sample, with settings as for `fit`, and perhaps a `rival` by name.

    `show(table, "name")` opens a whole DataFrame, with that column as the label. `y` may have up to six classes,
    which vote as `multiclass` says. With `nu`, and no `y`, the outliers of one class are found.
    With `epsilon`, `y` holds the targets of a regression on the one column `X`.

    With `block`, return once it is closed. `window.solution` is the newest finished solution or None, and the
    signal `window.solved` carries each one. `window.X` and `window.y` are the points on the canvas and their labels,
    with or without a solution, also after closing.
    """
    return show_points(X, y, block, settings)
