"""A session holds the state that a window's parts share. They read it, ask it for changes and hear its signals."""

import weakref
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal

from svmstudio.analysis.field import Bounds
from svmstudio.core.arrays import Indices
from svmstudio.core.kernels.families import FAMILIES
from svmstudio.core.models.binary.model import Model
from svmstudio.core.tasks.multiclass import ClassPair
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.comparing import carried_to
from svmstudio.playground.scenes.history import History
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.slide import Guess, Look, Slide, carried
from svmstudio.playground.scenes.subproblems import in_focus
from svmstudio.playground.solving.frame import Frame
from svmstudio.ui.state.arrangement import Arrangement
from svmstudio.ui.state.runs import Runs
from svmstudio.ui.state.workers import Workers


class Session(QObject):
    replacing = Signal(object)  # the scene that is about to take the place of all the points
    scene_changed = Signal()
    other_data_shown = Signal()  # another scene of the document, sample or table, once the view has moved to it
    frame_changed = Signal()  # during a drag, `frame.scene` can be a step behind `scene`
    look_changed = Signal()
    selection_changed = Signal()
    arrangement_changed = Signal()
    gesture_ended = Signal()
    guess_restored = Signal(object)
    view_requested = Signal(object)

    def __init__(self, parent: QObject, scene: Scene, workers: Workers) -> None:
        super().__init__(parent)
        self.history = History(scene)
        self.look = Look(own_scales=scene.needs_own_scales)
        self.arrangement = Arrangement()
        self.selected_ids: Indices = np.empty(0, np.int64)
        self._lead = -1  # the id that was selected alone last, which is i of a pair
        self.guess: Guess | None = None  # the line being tried, as a look keeps it
        self._left_guesses: WeakKeyDictionary[Scene, tuple[Guess, ...]] = WeakKeyDictionary()
        self.framing: Bounds | None = None  # the view as asked for; the canvas shows more along one axis
        self._follows_f = scene.along_f  # whether the view is fitted anew to each optimum's f
        self._fitted_to: Callable[[], Model | None] = lambda: None
        self._holds_all = False  # test points and other classes too, whose f is known only at the run's end
        self.subproblem = in_focus(scene)  # the two classes that are solved and shown
        self.runs = Runs(self, self.subproblem, workers)
        self.conductor = self.runs.conductor
        self.frame = self.conductor.frame  # as it may be seen: without the solution, while that is hidden
        self.runs.frame_changed.connect(self._take_frame)

    @property
    def scene(self) -> Scene:
        return self.history.scene

    @property
    def selection(self) -> Indices:
        """Return the selected rows of `scene`, including those of test points."""
        return self.scene.all_rows(self.selected_ids)

    @property
    def chosen(self) -> list[int]:
        """Return the selected rows of `subproblem` if there are one or two, in the order of their selection."""
        rows = self.subproblem.rows(self.selected_ids).tolist() if len(self.selected_ids) <= 2 else []
        return sorted(rows, key=lambda row: self.subproblem.ids[row] != self._lead)

    @property
    def open_model(self) -> Model | None:
        """Return the model on show if the run is paused short of its optimum, so that a pair can be chosen."""
        frame = self.frame
        is_paused = not frame.playing and frame.status is None and frame.scene.poses_same_problem(self.subproblem)
        return frame.model if is_paused and not frame.scene.task.has_targets else None

    def _take_frame(self) -> None:
        self.frame = self.conductor.frame.as_seen(self.look)
        self.frame_changed.emit()
        if (
            self._follows_f
            and (optimum := self.frame.optimum)
            and (self._fitted_to() is not optimum or (self.frame.model is optimum and not self._holds_all))
            and self.frame.scene is self.subproblem
        ):
            self.show_bounds()

    def select(self, rows: ArrayLike) -> None:
        ids = np.unique(self.scene.all_ids[np.asarray(rows, dtype=int)])
        if not np.array_equal(ids, self.selected_ids):
            self.selected_ids = ids
            self._lead = int(ids[0]) if len(ids) == 1 else self._lead
            self.selection_changed.emit()

    def select_ids(self, ids: Indices) -> None:
        """Select those of these points that are still there."""
        self.select(self.scene.all_rows(ids))

    # Edits.

    def edit(self, scene: Scene, live: bool = False) -> None:
        """Make an undoable change. `live` ones belong to one gesture, which `end_gesture` closes."""
        old = self.scene
        if scene.recipe != old.recipe or not (live or len(scene.y)):
            self.replacing.emit(scene)
        self.history.push(scene, gesture=live)
        self._follow(old, live=live)

    def configure(self, live: bool = False, **settings: Any) -> None:
        self.adjust(edits.configure(self.scene, **settings), live)

    def adjust(self, scene: Scene, live: bool = False) -> None:
        """Take a scene that differs only in its settings, if it does."""
        if scene.settings != self.scene.settings:
            self.edit(scene, live)

    def choose_kernel(self, name: str) -> None:
        """A typed one brings up the tab where it is typed."""
        self.configure(mode="kernel", kernel=name)
        if FAMILIES[name].typed:
            self.set_look(tab="kernel")
            self.show_inspector(True)

    def end_gesture(self) -> None:
        self.history.end_gesture()
        self.conductor.release()
        self.gesture_ended.emit()

    def undo(self, direction: int = -1) -> None:
        old = self.scene
        self.history.step(direction)
        self._follow(old)

    def _follow(self, old: Scene, live: bool = False) -> None:
        scene, last = self.scene, self.subproblem
        self.subproblem = machine = in_focus(scene, last)
        other_data = not scene.has_same_source(old) or scene.task.has_targets != old.task.has_targets
        if machine.poses_same_problem(last) and machine.sides == last.sides:
            self.conductor.show_scene(machine)
        else:
            is_new = other_data or old.recipe != scene.recipe or (machine.sides != last.sides and last.solvable)
            self.conductor.solve(machine, cold=is_new, live=live)
        self._keep_active_class()
        if other_data or old.scaling != scene.scaling:
            self.set_look(guesses=self._guesses_after(old))
        if len(self.selected_ids) and (scene.ids is not old.ids or scene.test_ids is not old.test_ids):
            self.select([] if other_data else self.selection)
        self.scene_changed.emit()
        if (other_data and len(scene.y)) or (old.scaling, old.along_f) != (scene.scaling, scene.along_f):
            self.use_own_scales(scene.needs_own_scales)
        if other_data:
            self.other_data_shown.emit()

    def _guesses_after(self, old: Scene) -> tuple[Guess, ...]:
        """Kept lines stay among their points when those are standardised, and come back with them on Undo."""
        if self.scene.has_same_source(old):
            return tuple(carried(guess, old, self.scene) for guess in self.look.guesses)
        self._left_guesses[old] = self.look.guesses
        return self._left_guesses.get(self.scene, ())

    def _keep_active_class(self) -> None:
        if self.look.sign >= len(self.scene.classes):
            self.set_look(sign=Look.sign)

    def focus_on(self, machine: ClassPair | None) -> None:
        """None is the whole classifier."""
        if machine != self.scene.focus:
            self.edit(replace(self.scene, focus=machine))

    def step_focus(self, step: int) -> None:
        if len(machines := self.scene.focuses) > 1:
            place = machines.index(self.scene.focus) if self.scene.focus in machines else 0
            self.focus_on(machines[(place + step) % len(machines)])

    # New data.

    def load(
        self, scene: Scene, look: Look | None = None, history: History | None = None, instant: bool = False
    ) -> None:
        """Show it from α = 0. It is one undo step, unless it brings a `history` that already holds it."""
        if history is None:
            self._left_guesses[self.scene] = self.look.guesses
            self.replacing.emit(scene)
            self.history.push(scene)
        else:
            self.history = history
        self.select([])
        self.subproblem = in_focus(scene)
        if look is not None and (look.branch or look.position is not None):
            self.conductor.resume(self.subproblem, look.branch, look.position)
        else:
            self.conductor.solve(self.subproblem, cold=True, instant=instant)
        self.scene_changed.emit()
        own_scales = look.has_own_scales(scene) if look else scene.needs_own_scales
        self._wear(
            replace(
                look or replace(self.look, guesses=()),
                view=None,
                without=(),
                position=None,
                branch=None,
                line=None,
                own_scales=own_scales,
            )
        )
        if look is not None:
            self.select_ids(np.array(look.without, np.int64))
        self._keep_active_class()
        self.show_bounds(look.view if look else None)
        self.other_data_shown.emit()

    def load_sample(self, name: str) -> None:
        self.load(carried_to(edits.usual_sample(name, self.scene.settings), self.scene))

    def snapshot(self) -> Slide:
        without = tuple(self.selected_ids.tolist()) if self.look.what_if else ()
        branch, position = self.conductor.bookmark
        look = replace(
            self.look,
            view=None if self._follows_f else self.framing,
            without=without,
            position=position,
            branch=branch,
            line=self.guess,
        )
        return Slide(self.scene, look)

    # How it is shown.

    def set_look(self, **changes: Any) -> None:
        if (look := replace(self.look, **changes)) != self.look:
            self._wear(look)

    def _wear(self, look: Look) -> None:
        was_hidden = self.look.hidden
        self.look = look
        if look.stage:
            self.show_inspector(True)
        if look.hidden != was_hidden:
            self._take_frame()
        self.look_changed.emit()

    def arrange(self, arrangement: Arrangement) -> None:
        """A tab on the stage always shows."""
        arrangement = replace(arrangement, inspector=arrangement.inspector or self.look.stage > 0)
        if arrangement != self.arrangement:
            self.arrangement = arrangement
            self.arrangement_changed.emit()

    def show_inspector(self, shown: bool) -> None:
        self.arrange(replace(self.arrangement, inspector=shown))

    def use_own_scales(self, on: bool) -> None:
        self.set_look(own_scales=on)
        self.show_bounds()

    def show_bounds(self, bounds: Bounds | None = None) -> None:
        """Move the view there, or fit it to the points."""
        frame, self._follows_f = self.frame, bounds is None and self.scene.along_f
        self._fitted_to = lambda: None
        if not (self._follows_f and frame.scene is self.subproblem and frame.optimum):
            frame = Frame(self.scene)
        else:  # the view holds the end of the run, so that the points slide apart within it
            self._fitted_to = weakref.ref(frame.optimum)
            self._holds_all = frame.model is frame.optimum
            frame = frame if self._holds_all else frame.at_optimum()
        self.framing = bounds or frame.bounds(bool(self.look.own_scales))
        self.view_requested.emit(self.framing)
