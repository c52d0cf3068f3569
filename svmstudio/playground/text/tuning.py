"""Write a cross-validated score, and the caveats that it must be read with."""

import math
from typing import NamedTuple

from svmstudio.core.selection.grid_search import Cell, CrossValidation
from svmstudio.core.selection.scorers import ACCURACY, AUC, BALANCED, F1, R2
from svmstudio.language import marked, short, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.selection_bias import Reselected
from svmstudio.playground.text.numbers import NO_BREAK, number

SYMBOLS = frozendict(C="C", gamma="γ", degree=marked("degree"))


class ScoreWords(NamedTuple):
    score: str
    error: str  # 1 − the score
    error_axis: str
    baseline: str


_LARGEST_CLASS = marked("Always guessing the largest class scores {score}%.")
_CONSTANT = marked("The best constant answer scores {score}%.")
SCORE_WORDS = frozendict(
    {
        ACCURACY: ScoreWords(
            marked("Cross-validated accuracy"), marked("Cross-validation error"), marked("Error, %"), _LARGEST_CLASS
        ),
        BALANCED: ScoreWords(
            marked("Cross-validated balanced accuracy"),
            marked("Balanced cross-validation error"),
            marked("Balanced error, %"),
            _LARGEST_CLASS,
        ),
        F1: ScoreWords(marked("Cross-validated F1"), marked("Cross-validated 1 − F1"), marked("1 − F1, %"), _CONSTANT),
        R2: ScoreWords(marked("Cross-validated R²"), marked("Cross-validated 1 − R²"), marked("1 − R², %"), _CONSTANT),
        AUC: ScoreWords(
            marked("Cross-validated AUC"), marked("Cross-validated 1 − AUC"), marked("1 − AUC, %"), _CONSTANT
        ),
    }
)


def setting_text(**values: float) -> str:
    return ", ".join(f"{tr(SYMBOLS[name])} = {number(value)}" for name, value in values.items())


def percentage(share: float, spread: float | None = None) -> str:
    if math.isnan(share):
        return "—"
    return f"{number(100 * share)}%" + ("" if spread is None else f"{NO_BREAK}±{NO_BREAK}{number(100 * spread, 2)}")


def caveats(
    scene: Scene, validation: CrossValidation, scoring: str, best: Cell, reselected: Reselected | None
) -> list[str]:
    sentences = [tr(SCORE_WORDS[scoring].baseline, score=number(100 * validation.baseline(scoring)))]
    if scoring == F1 and scene.has_threshold:
        sentences.append(tr("F1 is that of {name}, the positive class.", name=short(scene.class_title(1))))
    if best.on_edge:
        sentences.append(tr("The best is on the grid's edge, so a better one may lie beyond."))
    if reselected is not None:
        text = marked(
            "These two columns part the labels best of {count:,}, which flatters the score. "
            "Chosen again inside each fold, they score {score}%."
        )
        sentences.append(tr(text, count=reselected.columns, score=number(100 * reselected.scores[scoring])))
    return sentences
