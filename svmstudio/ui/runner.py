"""From a scene to frames: start runs in the worker, move the cursor through them, and derive what it points at."""

import time
from dataclasses import replace

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from svmstudio.analysis.field import View
from svmstudio.core.solver import Outcome, Status
from svmstudio.playground.frame import Frame, derive
from svmstudio.playground.playback import Playback
from svmstudio.playground.run import Run
from svmstudio.playground.scene import Scene
from svmstudio.ui.preparation import prepare_solver
from svmstudio.ui.worker import Worker

TICK_MS = 16
GRACE_SECONDS = 0.1  # a quick answer replaces the old one directly, with no blank frame between
SLOW_SECONDS = 0.4


class Runner(QObject):
    prepared = Signal()
    frame_changed = Signal()
    answered = Signal(object)  # each run's Solution, or None when the scene has none

    def __init__(self, parent: QObject, scene: Scene) -> None:
        super().__init__(parent)
        self.scene, self.frame, self.view = scene, Frame(scene), View()
        self.playback = Playback()
        self.run: Run | None = None
        self.ready = False
        self.solver, self._deriver = Worker(self), Worker(self)
        self._live = False  # under a moving hand only optima are shown
        self._outdated = False  # the frame being derived is already not the one wanted
        self._started = self._ticked = 0.0
        self._clock = QTimer(self, interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)
        self.solver.failed.connect(self._failed)

    def prepare(self) -> None:
        self.solver.submit(prepare_solver(), self._prepared)

    def _prepared(self, _: None) -> None:
        self.ready = True
        self.prepared.emit()
        self.solve(self.scene, cold=True)

    @property
    def settled(self) -> bool:
        """Whether the frame on show is the last one until the user acts."""
        return self.ready and not (self.solver.busy or self._deriver.busy or self._clock.isActive())

    def solve(self, scene: Scene, cold: bool = False, live: bool = False, instant: bool = False) -> None:
        self.scene = scene
        if live and self._live and self.solver.busy and scene.solvable:
            return  # Let that run finish, or a continuous drag might never get an answer.
        self._live = live
        if not live:
            self._deriver.cancel()
        if not self.ready or not scene.solvable:
            if self.ready:
                self.solver.cancel()
            self.run = None
            self.answered.emit(None)
            self.present()
            return
        self.run = Run(scene, None if cold else self.run)
        self.playback.rewind(instant or live)
        self.solver.submit(self.run.perform(), self._finished, lambda _: self._wind())
        self._started = time.perf_counter()
        self._wind()

    def show_scene(self, scene: Scene) -> None:
        """Take a scene that poses the same problem."""
        self.scene = scene
        self.present()

    def release(self) -> None:
        """The hand has let go: from now on show the newest scene, solved or not."""
        if self._live and self.run and not self.scene.poses_same_problem(self.run.scene):
            self.solve(self.scene, instant=True)
        self._live = False
        self._wind()

    def _finished(self, _: None) -> None:
        run = self.run
        assert run is not None
        if not run.trusted:
            self.solve(self.scene, cold=True, live=self._live, instant=self.playback.instant)
            return
        scene = self._scene_of(run)
        if len(run.trace) == 1 and run.trace.is_direct(1):  # there is nothing to see on the way
            self.playback.instant = True
        self.playback.advance(0, len(run.trace))
        position = self.playback.position
        if scene is not self.scene:
            self.solve(self.scene, live=True)  # first, so that it is solved while this answer is painted
        self._present(scene, run, position)
        self.answered.emit(run.solution)
        self._wind()

    def _failed(self) -> None:
        """No answer is better than the last scene's."""
        if self.run is not None:
            self.run.outcome = Outcome(Status.STOPPED_EARLY)
            self._finished(None)

    def _scene_of(self, run: Run) -> Scene:
        return self.scene if self.scene.poses_same_problem(run.scene) else run.scene

    def cancel(self) -> None:
        """Stop the worker where it is; the run ends as one that stopped early."""
        if self.run is not None and self.run.outcome is None:
            self.run.cancelled = True
            self.solver.submit(self.run.give_up(), self._finished)
            self.playback.rewind(instant=True)
            self._deriver.cancel()
            self.frame_changed.emit()

    def restart(self) -> None:
        paused = not self.playback.playing
        self.solve(self.scene, cold=True)
        self.playback.playing = not paused

    def toggle(self) -> None:
        if self.run is None:
            return
        if self.frame.status is not None:
            if self.frame.status is not Status.NOT_SEPARABLE and not len(self.run.trace):
                self.solve(self.scene, cold=True)
            self.playback.rewind()
        else:
            self.playback.playing, self.playback.instant = not self.playback.playing, False
        self._wind()
        self.present()

    def seek(self, position: int) -> None:
        if self.run is not None:
            self.playback.seek(position, len(self.run.trace))
            self.present()

    def step(self, direction: int) -> None:
        self.seek(self.playback.position + direction)

    def finish(self) -> None:
        self.playback.rewind(instant=True)
        self._wind()
        self._tick()
        self.present()

    def look_at(self, view: View) -> None:
        if view != self.view:
            self.view = view
            self.present()

    def _wind(self) -> None:
        if not self._clock.isActive():
            self._ticked = time.perf_counter()
            self._clock.start()

    def _tick(self) -> None:
        now, run, frame = time.perf_counter(), self.run, self.frame
        elapsed, self._ticked = now - self._ticked, now
        if run is None or ((self._live or run.cancelled) and run.outcome is None):
            self._clock.stop()
            return
        if self.solver.busy and now - self._started < GRACE_SECONDS:
            return
        total = len(run.trace)
        self.playback.advance(elapsed, total)
        if self._deriver.busy:
            self._show_progress(run, total, now)
            return
        if (frame.run, frame.position, frame.total) != (run, self.playback.position, total):
            self.present()
        at_rest = not self.playback.playing or self.playback.position == total
        if at_rest and not (self.solver.busy or self._deriver.busy):
            self._clock.stop()

    def _show_progress(self, run: Run, total: int, now: float) -> None:
        """While a slow frame is derived, keep the count moving, and take down an answer to another problem."""
        if self._live or now - self._started < SLOW_SECONDS or (self.frame.run, self.frame.total) == (run, total):
            return
        frame = self.frame if self.frame.run is run else Frame(self._scene_of(run), run)
        self.frame = replace(frame, total=total, playing=self.playback.playing)
        self.frame_changed.emit()

    def present(self) -> None:
        run, frame = self.run, self.frame
        if run is None:
            self._present(self.scene, None, 0)
        elif self._live and run.outcome is None:
            self._present(frame.scene, frame.run, frame.position)
        elif run.trusted:
            self.playback.advance(0, len(run.trace))
            self._present(self._scene_of(run), run, self.playback.position)

    def _present(self, scene: Scene, run: Run | None, position: int) -> None:
        self._outdated = self._deriver.busy
        if not self.ready:  # even a pinned boundary needs the compiled loops
            self._show(Frame(scene))
        elif not self._outdated:
            self._deriver.attempt(
                derive(scene, run, position, self.view, self.playback.playing, self.frame), self._show
            )

    def _show(self, frame: Frame) -> None:
        self.frame = frame
        self.frame_changed.emit()
        if self._outdated:
            self._outdated = False
            self.present()
