"""The Tune tab judges the settings, the threshold and the probabilities on unseen points, and follows the path of C."""

from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.chooser import ChartsPanel, Offer
from svmstudio.ui.inspector.tabs.tune.calibration import Calibrated
from svmstudio.ui.inspector.tabs.tune.curve import Curve
from svmstudio.ui.inspector.tabs.tune.path import Path
from svmstudio.ui.inspector.tabs.tune.score_map import ScoreMap
from svmstudio.ui.inspector.tabs.tune.threshold import Threshold
from svmstudio.ui.state.context import Context


class TunePanel(ChartsPanel):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        path, threshold, calibrated = Path(context, canvas), Threshold(context, canvas), Calibrated(context, canvas)
        super().__init__(
            context,
            canvas,
            map=Offer(tr("Map of C and γ"), ScoreMap(context, canvas), _has_gamma),
            curve=Offer(tr("Validation curve: C"), Curve(context, canvas, "C")),
            curve_gamma=Offer(tr("Validation curve: γ"), Curve(context, canvas, "gamma"), _has_gamma),
            curve_degree=Offer(tr("Validation curve: degree"), Curve(context, canvas, "degree"), _has_degree),
            path_margin=Offer(tr("Path along C: margin width"), path, _has_width),
            path_slack=Offer(tr("Path along C: total slack"), path),
            path_support=Offer(tr("Path along C: support vectors"), path),
            path_alpha=Offer(tr("Path along C: each point's α/C"), path),
            threshold=Offer(tr("Threshold: values of f"), threshold, _has_threshold),
            roc=Offer(tr("Threshold: ROC curve"), threshold, _has_threshold),
            precision_recall=Offer(tr("Threshold: precision and recall"), threshold, _has_threshold),
            sigmoid=Offer(tr("Probability: Platt's sigmoid"), calibrated, _has_labels),
            reliability=Offer(tr("Probability: reliability diagram"), calibrated, _has_labels),
        )


def _has_gamma(scene: Scene) -> bool:
    return scene.specification.has_gamma


def _has_degree(scene: Scene) -> bool:
    return "degree" in scene.settings.active_kernel.family.parameters


def _has_width(scene: Scene) -> bool:
    return scene.settings.active_kernel.family.mercer and scene.task.has_labels


def _has_threshold(scene: Scene) -> bool:
    return scene.has_threshold


def _has_labels(scene: Scene) -> bool:
    return scene.task.has_labels
