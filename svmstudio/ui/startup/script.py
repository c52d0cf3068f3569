"""Open a window on a script's points and settings."""

from typing import Any

from numpy.typing import ArrayLike
from PySide6.QtCore import QCoreApplication, QEvent

from svmstudio.core.models.binary.by_hand import as_pairs
from svmstudio.formats.scenes.data_frame import frame_scene
from svmstudio.language import tr
from svmstudio.playground.scenes import comparing, edits
from svmstudio.playground.scenes.labelling import Labelling, labelled_scene, regression_scene
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.scenes.slide import Branch
from svmstudio.playground.scenes.subproblems import in_focus
from svmstudio.ui.startup.app import first_scene, open_window, run_until_closed
from svmstudio.ui.window import Window


def show_points(X: ArrayLike | None, y: ArrayLike | None, block: bool, options: dict[str, Any]) -> Window:
    """Implement `svmstudio.show`."""
    rival, given_pairs = options.pop("rival", None), options.pop("pairs", ())
    if (X is None) != (y is None) and (X is None or options.get("nu") is None):
        raise ValueError(tr("give both X and y, or X and nu, or neither"))
    is_regression = options.get("epsilon") is not None
    if isinstance(y, str):
        scene, labelling = frame_scene(X, y, is_regression, options.pop("columns", None))
    elif is_regression and X is not None and y is not None:
        scene, labelling = regression_scene(X, y)
    elif is_regression:
        scene, labelling = edits.usual_sample("line", Settings()), Labelling()
    else:
        scene, labelling = (first_scene(), Labelling()) if X is None else labelled_scene(X, y)
    scene = edits.with_options(
        edits.configure(scene, C=Settings.C) if is_regression else scene, options, labelling.values
    )
    scene = scene if rival is None else comparing.add(scene, comparing.rival(rival))
    pairs = as_pairs(given_pairs, len(in_focus(scene).y))
    window = open_window(scene, scripted=True, labelling=labelling)
    if pairs:
        window.session.conductor.resume(window.session.subproblem, Branch(pairs), None)
    if block:
        try:
            run_until_closed(window)
        finally:  # a script may never run the loop again
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return window
