"""Draw a solution or a tuning for a notebook. This is the process that `api/pictures.py` starts."""

import pickle
import sys

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QVBoxLayout, QWidget

from svmstudio.api.tuning import Tuning
from svmstudio.core.arrays import finish, nodes
from svmstudio.language import tr
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.tuning import percentage, setting_text
from svmstudio.ui.files.devices import Drawable, as_png
from svmstudio.ui.files.pictures import SCREEN_SCALE
from svmstudio.ui.files.snapshot import snapshot_of
from svmstudio.ui.kit.application import application
from svmstudio.ui.kit.painting.appearance import Appearance
from svmstudio.ui.kit.painting.drawing import drawing_of, posed
from svmstudio.ui.kit.widgets.chart import Axis, Chart, Notes
lazy from svmstudio.ui.inspector.tabs.tune.score_map import score_cells

FIGURE_SIZE, MAP_SIZE, ROW_SIZE = QSize(620, 500), QSize(520, 440), QSize(520, 180)
MOST_TICKS = 7


def main() -> None:
    subject = pickle.load(sys.stdin.buffer)
    application(offscreen=True)
    drawable = map_of(subject) if isinstance(subject, Tuning) else snapshot_of(subject, FIGURE_SIZE)
    size = {"width": drawable.size.width(), "height": drawable.size.height()}
    pickle.dump((finish(as_png(drawable, SCREEN_SCALE)), size), sys.stdout.buffer)


def map_of(tuning: Tuning) -> Drawable:
    """Give every cell the same size, since a script's grid may have any values."""
    page, has_gamma = QWidget(), tuning.gamma != [None]
    appearance = Appearance(page)
    appearance.wear("light")
    chart = Chart(appearance, "", "", left=has_gamma)
    QVBoxLayout(page).addWidget(chart)
    Cs, gammas = np.array(tuning.C), np.array([each or 0.0 for each in tuning.gamma])
    scores = tuning.scores[np.ix_(Cs.argsort(), gammas.argsort())]
    setting = {name: value for name, value in tuning.best.items() if value is not None}
    best = np.array([[np.sum(Cs < setting["C"]), np.sum(gammas < setting.get("gamma", 0.0))]], float)
    name = tr("Cross-validated score: {scoring}", scoring=tuning.scoring)
    centres = nodes(*(np.arange(count, dtype=float) for count in scores.shape))
    told = tr("best: {score} at {setting}", score=percentage(tuning.best_score), setting=setting_text(**setting))
    paint, key = score_cells(appearance.theme, name, centres, np.ones(len(centres)), scores.T.ravel(), best, told)
    chart.display(_axis(sorted(Cs)), _axis(sorted(gammas)), paint)
    chart.annotate(Notes("C", "γ" * has_gamma, lambda _: [], key))
    with posed(page, MAP_SIZE if len(gammas) > 1 else ROW_SIZE):
        return drawing_of(page)


def _axis(values: list[float]) -> Axis:
    places = range(0, len(values), -(-len(values) // MOST_TICKS))
    return Axis(-0.5, len(values) - 0.5, {place: number(values[place]) for place in places})
