"""Write a cross-validated score, and the caveats that it must be read with."""

import math

from svmstudio.core.selection.grid_search import ACCURACY, BALANCED, Cell, CrossValidation
from svmstudio.language import marked, tr
from svmstudio.playground.solving.selection_bias import Reselected
from svmstudio.playground.text.numbers import NO_BREAK, number

SYMBOLS = frozendict(C="C", gamma="γ", degree=marked("degree"))
ACCURACIES = frozendict(
    {ACCURACY: marked("Cross-validated accuracy"), BALANCED: marked("Cross-validated balanced accuracy")}
)
ERRORS = frozendict({ACCURACY: marked("Cross-validation error"), BALANCED: marked("Balanced cross-validation error")})


def setting_text(**values: float) -> str:
    return ", ".join(f"{tr(SYMBOLS[name])} = {number(value)}" for name, value in values.items())


def percentage(share: float, spread: float | None = None) -> str:
    if math.isnan(share):
        return "—"
    return f"{number(100 * share)}%" + ("" if spread is None else f"{NO_BREAK}±{NO_BREAK}{number(100 * spread, 2)}")


def caveats(validation: CrossValidation, scoring: str, best: Cell, reselected: Reselected | None) -> list[str]:
    sentences = [
        tr("Always guessing the largest class scores {score}%.", score=number(100 * validation.baseline(scoring)))
    ]
    if best.on_edge:
        sentences.append(tr("The best is on the grid's edge, so a better one may lie beyond."))
    if reselected is not None:
        text = marked(
            "These two columns part the labels best of {count:,}, which flatters the score. "
            "Chosen again inside each fold, they score {score}%."
        )
        sentences.append(tr(text, count=reselected.columns, score=number(100 * reselected.scores[scoring])))
    return sentences
