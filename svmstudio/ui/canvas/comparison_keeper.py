"""Keep the compared models, What if, the influence map and the calibration true to the frame, without holding it up."""

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from svmstudio.analysis.field import View
from svmstudio.analysis.influence import InfluenceMap, map_influence
from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.core.limits import MAX_POINTS, MAX_TYPED_POINTS
from svmstudio.core.models.binary.model import Model
from svmstudio.core.selection.variations import is_quick
from svmstudio.playground.scenes.scene import ComparedModel, Scene
from svmstudio.playground.solving.compared import Answer, Answers, answer_all, wanted_answers
from svmstudio.playground.solving.comparisons import INFLUENCE, Comparisons, influence_side
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.solving.jobs import LatestAnswer
from svmstudio.playground.solving.probabilities import PROBABILITY, Calibrations, calibrate_all, fits_on_show
from svmstudio.playground.solving.what_if import WhatIf, with_point, without
from svmstudio.ui.canvas.surface import Surface
from svmstudio.ui.canvas.tools.probe import Probe
from svmstudio.ui.state.context import Context

NO_IDS: Indices = np.empty(0, np.int64)
COMPARED_SECONDS = 0.025  # on the spot, since answers that come any later cost a second painting
STILL_MS = 30  # with no change, before work on the influence map begins; a drag never rests this long
OUTDATED_MS = 250  # for which the last calibration stands in, so that a quick one does not blink


class ComparisonKeeper(QObject):
    changed = Signal()

    def __init__(self, context: Context, surface: Surface, probe: Probe) -> None:
        super().__init__(surface)
        self._session = session = context.session
        self._surface = surface
        self._pointer: Floats | None = None
        self._compared = LatestAnswer(context.workers.new(), self._take_answers, self._take_ready, COMPARED_SECONDS)
        self._answers: dict[tuple[ComparedModel, int], Answer] = {}  # that the job under way is replacing
        self._old: frozenset[Answer] = frozenset()  # those of them that are for an earlier scene
        self._asked: Scene | None = None  # of that job
        self._what_if = LatestAnswer[WhatIf](context.workers.new(), lambda answer: self._show(what_if=answer))
        self._what_if_case: object = None
        self._influence = LatestAnswer(context.workers.new(), self._take_map, self._tell_progress, at_once=0)
        self._mapping: tuple[Model, float, View] | None = None
        self._still = QTimer(self, singleShot=True, interval=STILL_MS)
        self._still.timeout.connect(self._sharpen)
        self._probe = probe
        self._calibrations = LatestAnswer(context.workers.new(), self._take_calibrations)
        self._outdated = QTimer(self, singleShot=True, interval=OUTDATED_MS)
        self._outdated.timeout.connect(lambda: self._take_calibrations(frozendict()))
        self.changed.connect(probe.refresh)
        surface.tool_changed.connect(self._ask_calibrations)
        self.map_progress: float | None = None  # of the picture that is being worked on
        for signal in (session.frame_changed, session.selection_changed, session.look_changed):
            signal.connect(self._refresh)
        session.scene_changed.connect(self._give_way_to_a_drag)
        session.other_data_shown.connect(
            lambda: self._show(influence=None, calibrations=self._calibrations.answer or {})
        )

    @property
    def comparisons(self) -> Comparisons:
        return self._surface.picture.comparisons

    def point_at(self, position: Floats | None) -> None:
        """Note where a click would add a point, if anywhere."""
        self._pointer = position
        if self._session.look.what_if:
            self._ask_what_if(self._session.frame, self._session.conductor.view)

    def _show(self, **changes: Any) -> None:
        if any(getattr(self.comparisons, name) is not value for name, value in changes.items()):
            self._surface.show_picture(comparisons=replace(self.comparisons, **changes))
            self.changed.emit()

    def _refresh(self) -> None:
        frame, view = self._session.frame, self._session.conductor.view
        self._ask_what_if(frame, view)  # first, since its old answer does not fit this frame's points
        self._ask_compared(frame, view)
        self._ask_influence(frame, view)
        self._ask_calibrations()

    def _ask_calibrations(self) -> None:
        session = self._session
        is_shaded, in_gesture = PROBABILITY in session.look.layers, session.history.in_gesture
        answers = self.comparisons.answers if is_shaded else {}
        if fits := fits_on_show(session.frame, answers) if is_shaded or self._probe.active else {}:
            question = {model: fitted.models for model, fitted in fits.items()}
            self._calibrations.ask(question, lambda: calibrate_all(fits), patient=in_gesture)
        elif not in_gesture:
            self._calibrations.forget()
        is_outdated = self.comparisons.calibrations and self._calibrations.answer is None
        if is_outdated and not (in_gesture or self._outdated.isActive()):
            self._outdated.start()

    def _take_calibrations(self, calibrations: Calibrations) -> None:
        self._outdated.stop()
        self._show(calibrations=calibrations)

    def _ask_compared(self, frame: Frame, view: View) -> None:
        scene = frame.scene.whole
        wanted = set() if frame.hidden else set(wanted_answers(scene))
        is_same_data = self._asked is not None and self._asked.has_same_source(scene)
        if not wanted:
            self._compared.forget()
            self._answers, self._old, self._asked = {}, frozenset(), None
            self._show(scene=None)
        known = self.comparisons.answers
        if len(kept := {key: each for key, each in known.items() if key in wanted and is_same_data}) < len(known):
            self._show(answers=kept, behind=self.comparisons.behind.intersection(kept.values()))
        if wanted:
            patient = self._session.history.in_gesture
            self._compared.ask((scene, view), lambda: self._answer_all(scene, view), patient=patient)

    def _answer_all(self, scene: Scene, view: View) -> Work[Answers]:
        """During a drag the answers are a step behind like everything else, and are not marked as behind."""
        known, last = self.comparisons, self.comparisons.scene
        is_current = self._session.history.in_gesture or (last is not None and last.poses_same_problem(scene))
        following = (answer for (model, _), answer in known.answers.items() if not model.frozen)
        self._answers, self._asked = dict(known.answers), scene
        self._old = known.behind if is_current else frozenset(following)
        return answer_all(scene, view, self._answers)

    def _take_answers(self, answers: Answers) -> None:
        self._show(answers=answers, scene=self._asked, behind=frozenset())
        self._ask_calibrations()

    def _take_ready(self, _: object) -> None:
        """Slow work fills in, and what it has yet to replace is marked."""
        answers = self._answers.copy()
        behind = self._old.intersection(answers.values())
        is_news = (answers, behind) != (self.comparisons.answers, self.comparisons.behind)
        if is_news and not self._session.history.in_gesture:
            self._show(answers=answers, behind=behind)

    def _ask_what_if(self, frame: Frame, view: View) -> None:
        session, scene, run = self._session, frame.scene, frame.run
        asked = session.look.what_if and not frame.hidden
        gone = session.selected_ids if asked else NO_IDS
        rows, pointer, sign = scene.rows(gone), self._pointer, scene.side_of(session.look.sign)
        most = MAX_TYPED_POINTS if scene.settings.active_kernel.family.typed else MAX_POINTS
        is_solved = run is not None and run.outcome is not None
        previews = (
            asked and not len(rows) and pointer is not None and sign != 0 and len(scene.y) < most and not scene.features
        )
        if self._what_if_case != (case := (run or scene, rows.tobytes(), previews)):
            self._what_if_case = case
            self._what_if.forget()
            self._show(what_if=None)
        self._show(without=gone)
        if run and is_solved and len(rows):
            known = self.comparisons.what_if.run if self.comparisons.what_if else None
            self._what_if.ask(view, lambda: without(run, rows, view, known))
        elif previews and pointer is not None and (is_solved or not scene.solvable):
            label = session.look.sign
            question = pointer.tobytes(), label, view
            self._what_if.ask(question, lambda: with_point(scene, run, pointer, label, view), patient=True)

    def _ask_influence(self, frame: Frame, view: View) -> None:
        look, model = self._session.look, frame.model
        side = influence_side(frame.scene, look.sign)
        wanted = INFLUENCE in look.layers and frame.run is not None and side != 0
        mapping = (model, side, view) if wanted and model and model.converged else None
        if mapping != self._mapping:
            self._mapping = mapping
            self._stop_mapping()
        if not wanted or (frame.status is not None and mapping is None):
            self._show(influence=None)

    def _give_way_to_a_drag(self) -> None:
        if self._session.history.in_gesture:
            self._stop_mapping()

    def _stop_mapping(self) -> None:
        self._influence.forget()
        self.map_progress = None
        (self._still.start if self._mapping else self._still.stop)()

    def _sharpen(self) -> None:
        if (mapping := self._mapping) is None:
            return
        last = self.comparisons.influence
        coarser = last if last and last.is_of(*mapping) else None
        if coarser is None or not coarser.final:
            self._influence.ask((mapping, coarser), lambda: map_influence(*mapping, coarser))

    def _take_map(self, influence: InfluenceMap) -> None:
        self.map_progress = None
        self._show(influence=influence)
        self._sharpen()

    def _tell_progress(self, share: object) -> None:
        if isinstance(share, float) and self._mapping and not is_quick(self._mapping[0]):
            self.map_progress = round(share, 2)
            self.changed.emit()
