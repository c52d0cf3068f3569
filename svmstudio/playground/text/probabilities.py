"""Describe probabilities, and what a threshold gets right."""

from svmstudio.core.arrays import Floats, finish
from svmstudio.core.data.labels import LABELS
from svmstudio.core.selection.calibration import Calibration, Sigmoid, has_enough
from svmstudio.core.selection.folds import USUAL_FOLDS
from svmstudio.core.selection.roc import Counts, Ranking
from svmstudio.language import joined, marked, short, tr
from svmstudio.playground.scenes.scene import MAIN, Scene
from svmstudio.playground.scenes.settings import RIVALS
from svmstudio.playground.solving.comparisons import Comparisons
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.solving.probabilities import OWN_SIGMOIDS
from svmstudio.playground.text.notes import Note
from svmstudio.playground.text.numbers import number, signed_sum
from svmstudio.playground.text.tuning import percentage
from svmstudio.playground.text.vote import machine_name


def chance(probability: Floats | float) -> str:
    """A sigmoid is never certain, and so neither is its rounding."""
    if probability < 0.001:
        return "< 0.1%"
    return "> 99.9%" if probability > 0.999 else f"{100 * probability:.1f}%"


def probability_of(scene: Scene) -> str:
    name = short(scene.class_title(1))
    if scene.part is None:
        return tr("probability of {name}", name=name)
    return tr("probability of {name}, for {machine}", name=name, machine=machine_name(scene.whole, scene.sides))


def threshold_name(threshold: float) -> str:
    return tr("threshold f = {value}", value=number(threshold, 6))


def beside_threshold(scene: Scene, accuracy: Note) -> Note:
    """The test accuracy is the model's own, and says so once a threshold gives other counts."""
    is_moved = scene.threshold and scene.has_threshold
    return accuracy._replace(title=tr("{accuracy}, at f = 0", accuracy=accuracy.title)) if is_moved else accuracy


def rates(counts: Counts) -> str:
    shares = {name: percentage(float(getattr(counts, name))) for name in ("precision", "recall", "f1")}
    return tr("Precision {precision}, recall {recall}, F1 {f1}.", **shares)


def about_ranking(scene: Scene, ranking: Ranking) -> str:
    source = (
        marked("From {count:,} test points.") if len(scene.test_y) else marked("From {count:,} out-of-fold values.")
    )
    areas = {"auc": percentage(ranking.auc), "average": percentage(ranking.average_precision)}
    sentences = [
        tr(source, count=len(ranking.negative) + len(ranking.positive)),
        tr("AUC {auc}, average precision {average}.", **areas),
    ]
    if len(ranking.positive) > 2 * len(ranking.negative):
        sentences.append(tr("To judge the rare class, swap the classes."))
    return joined(*sentences)


def about_sigmoid(scene: Scene, sigmoid: Sigmoid) -> str:
    exponent = signed_sum([f"{number(sigmoid.A)} f", number(sigmoid.B)])
    if sigmoid.A >= 0:
        remark = tr("Out of fold, a larger f does not make {name} likelier.", name=short(scene.class_title(1)))
    else:
        remark = tr(
            "It is {share} at f = 0, and 50% at f = {value}.",
            share=chance(sigmoid(0)),
            value=number(sigmoid.level(0.5)),
        )
    formula = f"P = 1/(1 + exp({exponent}))"
    if scene.part is not None:
        formula = tr("{name}: {value}", name=machine_name(scene.whole, scene.sides), value=formula)
    return f"{formula}\n{remark}"


def probe_probabilities(frame: Frame, comparisons: Comparisons, position: Floats) -> tuple[list[tuple[str, str]], str]:
    """Return a table of the probabilities at a place, or why there are none."""
    scene, fitted, calibration = frame.scene, frame.fit, comparisons.calibrations.get(MAIN)
    if not (scene.task.has_labels and frame.model and frame.model.converged and fitted and fitted.converged):
        return [], ""
    if not has_enough(fitted.data):
        return [], tr("A probability needs {least} points of each class.", least=USUAL_FOLDS)
    if not isinstance(calibration, Calibration) or list(calibration.sigmoids) != fitted.pairs:
        return [], calibration if isinstance(calibration, str) else tr("Calibrating…")
    (shares,) = calibration.probabilities(finish(fitted.values_at(position[None])))
    names = [short(scene.whole.class_title(LABELS[each])) for each in fitted.data.classes]
    rows = [(tr("Probability of {name}", name=name), chance(share)) for name, share in zip(names, shares, strict=True)]
    if scene.part is not None:
        return rows, ""
    for (model, resample), answer in comparisons.answers.items():
        if (own := OWN_SIGMOIDS.get(model.learner)) and answer.line and not resample and not model.frozen:
            place = answer.frame.scene.to_canvas(scene.from_canvas(position[None]))
            rows.append((tr(RIVALS[model.learner]), chance(own(finish(answer.line.values_at(place))[0]))))
    return rows[1:], ""
