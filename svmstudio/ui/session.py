"""The state of one window. Widgets read it, ask it for changes and listen to its signals; they keep none themselves."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal

from svmstudio.analysis.field import Bounds
from svmstudio.core.arrays import Indices
from svmstudio.playground import edits
from svmstudio.playground.frame import Frame
from svmstudio.playground.history import History
from svmstudio.playground.scene import Scene
from svmstudio.playground.slide import Look, Slide
from svmstudio.ui.runner import Runner


class Session(QObject):
    replacing = Signal(object)  # the scene that is about to take the place of all the points
    scene_changed = Signal()
    frame_changed = Signal()  # under a moving hand, `frame.scene` can be a step behind `scene`
    look_changed = Signal()
    selection_changed = Signal()
    gesture_ended = Signal()
    view_requested = Signal(object)

    def __init__(self, parent: QObject, scene: Scene) -> None:
        super().__init__(parent)
        self.history, self.look = History(scene), Look()
        self.selected_ids: Indices = np.empty(0, np.int64)
        self.framing: Bounds | None = None  # the view as asked for; the canvas shows more along one axis
        self.runner = Runner(self, scene)
        self.runner.frame_changed.connect(self.frame_changed)

    @property
    def scene(self) -> Scene:
        return self.history.scene

    @property
    def frame(self) -> Frame:
        return self.runner.frame

    @property
    def selection(self) -> Indices:
        """The selected rows of `scene`."""
        return self.scene.rows(self.selected_ids)

    def select(self, rows: ArrayLike) -> None:
        ids = np.unique(self.scene.ids[np.asarray(rows, dtype=int)])
        if not np.array_equal(ids, self.selected_ids):
            self.selected_ids = ids
            self.selection_changed.emit()

    def edit(self, scene: Scene, live: bool = False) -> None:
        """Make an undoable change. `live` ones belong to one gesture, which `end_gesture` closes."""
        old = self.scene
        if scene.recipe != old.recipe or not (live or len(scene.y)):
            self.replacing.emit(scene)
        self.history.push(scene, gesture=live)
        self._follow(old, live=live)

    def configure(self, live: bool = False, **settings: Any) -> None:
        scene = edits.configure(self.scene, **settings)
        if scene.settings != self.scene.settings:
            self.edit(scene, live)

    def end_gesture(self) -> None:
        self.history.end_gesture()
        self.runner.release()
        self.gesture_ended.emit()

    def load(self, scene: Scene, look: Look | None = None, history: History | None = None) -> None:
        """Show new data, from α = 0. It is one undo step, unless it brings a `history` that already holds it."""
        if history is None:
            self.replacing.emit(scene)
            self.history.push(scene)
        else:
            self.history = history
        self.select([])
        self.runner.solve(scene, cold=True)
        self.scene_changed.emit()
        if look is not None:
            self.look = replace(look, view=None)
            self.look_changed.emit()
        self.show_bounds(look.view if look else None)

    def open_slide(self, slide: Slide, history: History | None = None) -> None:
        self.load(slide.scene, slide.look, history or History(slide.scene))

    def snapshot(self) -> Slide:
        return Slide(self.scene, replace(self.look, view=self.framing))

    def undo(self, direction: int = -1) -> None:
        old = self.scene
        self.history.step(direction)
        self._follow(old)

    def _follow(self, old: Scene, live: bool = False) -> None:
        scene = self.scene
        other_data = (old.source, old.recipe and old.recipe.name) != (scene.source, scene.recipe and scene.recipe.name)
        if scene.poses_same_problem(old):
            self.runner.show_scene(scene)
        else:
            self.runner.solve(scene, cold=other_data or old.recipe != scene.recipe, live=live)
        if len(self.selected_ids) and scene.ids is not old.ids:
            self.select([] if other_data else self.selection)
        self.scene_changed.emit()
        if (other_data and len(scene.y)) or old.scaling != scene.scaling:
            self.show_bounds()

    def set_look(self, **changes: Any) -> None:
        if (look := replace(self.look, **changes)) != self.look:
            self.look = look
            self.look_changed.emit()

    def show_layer(self, name: str, on: bool) -> None:
        self.set_look(layers=self.look.layers | {name} if on else self.look.layers - {name})

    def show_bounds(self, bounds: Bounds | None = None) -> None:
        """Move the view there, or fit it to the points."""
        self.framing = bounds or self.scene.bounds
        self.view_requested.emit(self.framing)
