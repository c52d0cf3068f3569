"""While a pair can be chosen in the Step tab, show which points violate KKT and what each partner would gain."""

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis.pair import prospect
from svmstudio.playground.text.numbers import by_hand
from svmstudio.ui.canvas.labels import Labeller
from svmstudio.ui.canvas.layers.violations import draw_violations
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.state.session import Session

MOST_GAINS, MOST_ZEROS = 12, 4  # labels; more would cover each other


def draw_pair_choice(session: Session, painter: QPainter, picture: Picture) -> None:
    model, theme = session.open_model, picture.theme
    if model is None or model is not picture.model or session.look.tab != "step" or not session.arrangement.inspector:
        return
    draw_violations(painter, picture, model)
    if len(chosen := session.chosen) != 1:
        return
    partners = np.delete(np.arange(len(model.y)), chosen[0])
    gains = prospect(model, chosen[0], partners).gain
    labeller = Labeller(painter, picture)
    for place in np.argsort(-gains, kind="stable")[:MOST_GAINS]:
        at = picture.pixels[partners[place]]
        if picture.rect.contains(*at) and (gains[place] > 0 or len(partners) <= MOST_ZEROS):
            text, ink = ("+" + by_hand(gains[place]), theme.accent) if gains[place] > 0 else ("0", theme.muted)
            labeller.beside(at, 1.3 * picture.size, text, ink, plate=True)
