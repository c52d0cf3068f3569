"""The map and the validation curves state the current setting's score beside their best, and offer to take that."""

from collections.abc import Callable
from functools import partial
from typing import cast

import numpy as np
from PySide6.QtWidgets import QListView

from svmstudio.core.arrays import Work
from svmstudio.core.data.labels import class_sizes
from svmstudio.core.selection.folds import FEWEST_TARGETS, USUAL_FOLDS
from svmstudio.core.selection.grid_search import Cell, CrossValidation, GridSearch
from svmstudio.core.selection.scorers import SCORERS
from svmstudio.core.selection.validation_curve import ValidationCurve
from svmstudio.language import joined, marked, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.jobs import LatestAnswer
from svmstudio.playground.solving.selection_bias import Reselected, reselect
from svmstudio.playground.text.tuning import SCORE_WORDS, caveats, percentage, setting_text
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.tabs.tune.setting_chart import with_settings
from svmstudio.ui.inspector.tabs.tune.sweep import Sweep
from svmstudio.ui.kit.painting.strokes import Mark
from svmstudio.ui.kit.painting.theme import Theme
from svmstudio.ui.kit.widgets import Paragraph, combo, push_button, row
from svmstudio.ui.state.context import Context


def best_mark(theme: Theme) -> Mark:
    return Mark("diamond", 9, theme.ink, theme.card)


class Scores[Search: (GridSearch, ValidationCurve)](Sweep):
    search: Search

    def __init__(self, context: Context, canvas: Canvas, title: str, *names: str) -> None:
        super().__init__(context, canvas, title, *names)
        self._best: Cell | None = None
        self._current: GridSearch | None = None  # of the one cell that the scene is in
        self._scoring_current: LatestAnswer[None] = self.in_background(lambda _: self.schedule(), gradual=True)
        self._reselected: LatestAnswer[Reselected | None] = self.in_background(lambda _: self.schedule())
        titles = {name: tr(scorer.title) for name, scorer in SCORERS.items()}
        tip = tr(
            "Accuracy counts every point alike, and balanced accuracy every class. F1 joins precision and recall. "
            "AUC judges the order of f, whatever the threshold"
        )
        self.scoring = combo(tr("Score"), tip, titles, lambda name: self.session.set_look(scoring=name))
        self.take = push_button(tr("Take the best"), tr("Set what scores best on unseen points"), self._take_best)
        self.cancel = push_button(tr("Cancel"), tr("Stop the cross-validation, or go on with it"), self._toggle)
        self.caveats = Paragraph(2)
        self.caveats.setObjectName("note")
        controls = row(self.scoring, self.cancel, self.take, spacing=4)
        controls.setStretch(0, 1)
        self.body.addWidget(self.caveats)
        self.body.addLayout(controls)

    def search_of(self, scene: Scene, validation: CrossValidation) -> Search:
        raise NotImplementedError

    def plot(self, scoring: str, best: Cell | None) -> None:
        raise NotImplementedError

    def measure(self, scoring: str) -> str:
        """Name what is `stated`."""
        return tr(SCORE_WORDS[scoring].score)

    def stated(self, score: float) -> float:
        return score

    def obstacle(self) -> str:
        if self.scene.task.has_targets:
            few = tr("Cross-validation needs at least {least} points.", least=FEWEST_TARGETS)
            return few if self.scene.data.size < FEWEST_TARGETS else super().obstacle()
        sizes = class_sizes(self.scene.data.of_present(self.scene.y))
        return super().obstacle() or (tr("Cross-validation needs at least two points of each class.") * (1 in sizes))

    def begin(self, scene: Scene) -> Callable[[], Work[None]]:
        self.search = self.search_of(scene, CrossValidation.of(scene.specification, scene.training, USUAL_FOLDS))
        return self.search.measure

    def drop(self) -> None:
        super().drop()
        self._scoring_current.forget()
        self.take.setEnabled(False)

    def _best_settings(self, best: Cell) -> dict[str, float]:
        return {name: getattr(best, name) for name in self.names}

    def _take_best(self) -> None:
        if self._best:
            self.session.adjust(with_settings(self.scene, self._best_settings(self._best)))

    def _toggle(self) -> None:
        """Cancel, or go on from where it was."""
        self.rest()
        self.cancelled = not self.cancelled
        self.refresh()

    def _current_score(self, scoring: str) -> str:
        now = self.scene.specification
        validation = self.search.validation.of_degree(now.degree)

        def start() -> Work[None]:
            self._current = GridSearch(validation, np.array([now.C]), np.array([now.kernel_function.gamma]))
            return self.giving_way(self._current.measure())

        self._scoring_current.ask((self.search, now), start)
        if self._current is None or not self._current.reached.all():
            return "…"
        score = self._current.mean(scoring).item()
        return tr("no answer") if np.isnan(score) else percentage(self.stated(score))

    def draw(self) -> str:
        validation, done = self.search.validation, float(self.search.reached.mean())
        wanted = self.session.look.scoring
        scoring = wanted if wanted and wanted in validation.scorings else validation.usual_scoring
        for place, name in enumerate(SCORERS):
            cast(QListView, self.scoring.view()).setRowHidden(place, name not in validation.scorings)
        self._best = best = self.search.best(scoring)
        self.plot(scoring, best)
        self.scoring.setCurrentIndex(self.scoring.findData(scoring))
        self.cancel.setVisible(done < 1)
        self.cancel.setText(tr("Go on") if self.cancelled else tr("Cancel"))
        self.take.setEnabled(best is not None)
        if done < 1 or best is None:
            self.caveats.clear()
            if done == 1:
                return tr("No setting has an answer in every fold. Standardising may help.")
            if self.cancelled:
                return tr("Cancelled at {share:.0%}.", share=done)
            return tr("Cross-validating: {share:.0%}", share=done)
        self._reselected.ask((validation, best), partial(reselect, self.scene, validation.of_degree(best.degree), best))
        self.caveats.setText(joined(*caveats(self.scene, validation, scoring, best, self._reselected.answer)))
        return tr(
            marked("{measure}: {now} now.\nBest over {folds} folds: {best} at {setting}."),
            measure=self.measure(scoring),
            now=self._current_score(scoring),
            folds=len(validation.folds),
            best=percentage(self.stated(best.score), best.spread),
            setting=setting_text(**self._best_settings(best)),
        )
