"""The conductor starts runs, moves the cursor through them, and derives the frame at the cursor. It knows no Qt."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from svmstudio.analysis.field import View
from svmstudio.core.solver.outcome import Status
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.slide import Branch
from svmstudio.playground.solving.frame import Frame, derive
from svmstudio.playground.solving.jobs import Executor, LatestAnswer
from svmstudio.playground.solving.phase import Phase
from svmstudio.playground.solving.playback import Playback
from svmstudio.playground.solving.run import SceneRun

GRACE_SECONDS = 0.1  # a quick answer replaces the old one directly, with no blank frame between
SLOW_SECONDS = 0.4  # past this, an answer to another scene is taken down
FRAME_SECONDS = 0.012  # that a frame may take on the spot, of the sixteen milliseconds between two on screen
AT_WORK = Phase.SOLVING, Phase.FOLLOWING, Phase.CANCELLING


class Listener(Protocol):
    def show_frame(self) -> None:
        """`frame` has changed."""

    def take_run(self, run: SceneRun | None) -> None:
        """A run is over, or the scene has none."""

    def start_ticking(self) -> None:
        """Call `tick` once for each screen frame, for as long as `animating` holds."""


class Conductor:
    def __init__(
        self, scene: Scene, listener: Listener, solver: Executor, deriver: Executor, clock: Callable[[], float]
    ) -> None:
        self.phase = Phase.SOLVING  # since `begin` is to come
        self.scene = scene  # the newest; during a drag the run's may be a step behind
        self.run: SceneRun | None = None
        self.frame = Frame(scene, phase=self.phase)
        self.view = View()
        self.playback = Playback(clock)
        self._listener = listener
        self._solver = solver
        self._frames = LatestAnswer(deriver, self._show, at_once=FRAME_SECONDS)
        self._clock = clock
        self._started_at = clock()

    @property
    def working(self) -> bool:
        return self.phase in AT_WORK

    @property
    def can_cancel(self) -> bool:
        return self.phase in (Phase.SOLVING, Phase.FOLLOWING)

    @property
    def animating(self) -> bool:
        if self.run is None or self.phase not in (Phase.SOLVING, Phase.SOLVED):
            return False
        has_more = self.playback.playing and self.playback.position < len(self.run.trace)
        return self.phase is Phase.SOLVING or has_more or self._frames.busy

    @property
    def settled(self) -> bool:
        """Say whether the frame on show is the last one until the user acts."""
        return not (self.working or self.animating or self._frames.busy)

    # What happens to the scene.

    def begin(self) -> None:
        """Solve the first scene, unless another has come since."""
        if self.run is None:
            self.solve(self.scene)

    def solve(self, scene: Scene, cold: bool = False, live: bool = False, instant: bool = False) -> None:
        """`cold` starts from α = 0, `live` is for use during a drag, and `instant` shows only the run's end."""
        self.scene = scene
        if not live:
            self._frames.forget()
        if not scene.solvable:
            self._stand_down()
        elif not (live and self.phase is Phase.FOLLOWING):  # let that run finish, or a drag might never get an answer
            self._start(SceneRun(scene, None if cold else self.run), live, instant)

    def resume(self, scene: Scene, branch: Branch | None, position: int | None) -> None:
        """Solve from α = 0 or along a branch, paused at a position or else at the end."""
        self.scene = scene
        self._frames.forget()
        if not scene.solvable:
            self._stand_down()
            return
        self._start(SceneRun(scene, branch=branch), live=False, instant=True)
        if position is not None:
            self.playback.hold(position)

    def update_pair(self, i: int, j: int) -> None:
        """Branch off at the frame on show."""
        if self.run is not None and self.frame.run is self.run:
            branch = self.run.branch_at(self.frame.position, (i, j))
            self.resume(self.scene, branch, len(branch.pairs))

    @property
    def bookmark(self) -> tuple[Branch | None, int | None]:
        """Return what `resume` needs to come back here."""
        run = self.run
        if run is None:
            return None, None
        is_at_end = run.outcome is not None and self.playback.position >= len(run.trace)
        if self.playback.playing or is_at_end:
            return (run.branch if run.hand_moves else None), None
        return run.branch or (Branch(start=run.trace.start) if run.warm else None), self.playback.position

    def show_scene(self, scene: Scene) -> None:
        """Take a scene that poses the same problem."""
        self.scene = scene
        self._present()

    def release(self) -> None:
        """End a drag, and from now on show the newest scene, solved or not."""
        if self.phase is Phase.FOLLOWING and self.run and not self.scene.poses_same_problem(self.run.scene):
            self.solve(self.scene, instant=True)
        self.phase = {Phase.FOLLOWING: Phase.SOLVING, Phase.HELD: Phase.SOLVED}.get(self.phase, self.phase)
        if self.phase is Phase.SOLVED:
            self._present()  # in full detail
        self._listener.start_ticking()

    def look_at(self, view: View) -> None:
        self.view = view
        self._present()

    # The timeline's controls.

    def cancel(self) -> None:
        """Stop the run where it is, and keep what it has reached."""
        if self.run is not None and self.can_cancel:
            self.phase = Phase.CANCELLING
            self.playback.rewind(instant=True)
            self._frames.forget()
            self._solver.submit(self.run.give_up(), lambda _: self._finished(), failed=self._failed)
            self._show(self.frame if self.frame.run is self.run else Frame(self._scene_of(self.run), self.run))

    def restart(self) -> None:
        was_playing = self.playback.playing
        self.solve(self.scene, cold=True)
        if not was_playing:
            self.playback.pause()

    def play_or_pause(self) -> None:
        if self.run is None:
            return
        if self.frame.status is None:
            (self.playback.pause if self.playback.playing else self.playback.resume)()
        elif len(self.run.trace) or self.frame.status is Status.NOT_SEPARABLE:
            self.playback.rewind()
        else:  # a warm start needed no update, so only a run from zero has anything to play
            self.solve(self.scene, cold=True)
        self._present()

    def seek(self, position: int) -> None:
        if self.run is not None:
            self.playback.seek(position, len(self.run.trace))
            self._present()

    def step(self, direction: int) -> None:
        self.seek(self.playback.position + direction)

    def finish(self) -> None:
        self.playback.rewind(instant=True)
        self._present()

    def set_speed(self, speed: str) -> None:
        self.playback.speed = speed
        self._present()
        self._listener.show_frame()

    def tick(self) -> None:
        if self.run is None or not self.animating:
            return
        age = self._clock() - self._started_at
        if self.phase is Phase.SOLVING and age < GRACE_SECONDS:
            self.playback.mark_time()
            return
        self.playback.advance(len(self.run.trace))
        if self._frames.busy and age >= SLOW_SECONDS:
            self._keep_counting(self.run)
        self._present()

    # From one phase to the next.

    def _stand_down(self) -> None:
        self._solver.cancel()
        self.phase = Phase.IDLE
        self.run = None
        self._listener.take_run(None)
        self._present()

    def _start(self, run: SceneRun, live: bool, instant: bool) -> None:
        self.phase = Phase.FOLLOWING if live else Phase.SOLVING
        self.run = run
        self._started_at = self._clock()
        self.playback.rewind(instant or live)
        if run.scene.is_plane and not self.frame.scene.is_plane:  # the tools of the plane could not read the old one
            self._show(Frame(run.scene, run))
        self._solver.submit(run.perform(), lambda _: self._finished(), failed=self._failed)
        self._listener.start_ticking()

    def _finished(self) -> None:
        run, live = self.run, self.phase is Phase.FOLLOWING
        assert run is not None
        self.phase = Phase.HELD if live else Phase.SOLVED
        if not run.trusted:
            self.solve(self.scene, cold=True, live=live, instant=self.playback.instant)
            return
        if self.playback.playing and len(run.trace) == 1 and run.trace.is_direct(1):
            self.playback.rewind(instant=True)  # there is nothing to see on the way
        if self.frame.run is not run:
            self.playback.mark_time()
        self.playback.catch_up(len(run.trace))
        scene, position = self._scene_of(run), self.playback.position
        if scene is not self.scene:
            self.solve(self.scene, live=True)  # first, so that it is solved while this answer is painted
        self._derive(scene, run, position)
        self._listener.take_run(run)

    def _failed(self) -> None:
        """Show no answer, which is better than showing the last scene's."""
        assert self.run is not None
        self.run.fail()
        self._finished()

    # Frames.

    def _scene_of(self, run: SceneRun) -> Scene:
        return self.scene if self.scene.poses_same_problem(run.scene) else run.scene

    def _present(self) -> None:
        run = self.run
        if run is None:
            self._derive(self.scene, None, 0)
        elif self.phase is Phase.FOLLOWING:
            self._derive(self.frame.scene, self.frame.run, self.frame.position)
        elif run.trusted:
            self.playback.catch_up(len(run.trace))
            self._derive(self._scene_of(run), run, self.playback.position)

    def _derive(self, scene: Scene, run: SceneRun | None, position: int) -> None:
        view, playing, in_drag = self.view, self.playback.playing, self.phase in (Phase.FOLLOWING, Phase.HELD)
        progress = None if run is None else (len(run.trace), run.outcome is None)
        question = scene, run, position, view, playing, progress, in_drag
        self._frames.ask(
            question, lambda: derive(scene, run, position, view, playing, self.frame, in_drag=in_drag), patient=True
        )
        if self.animating:
            self._listener.start_ticking()

    def _keep_counting(self, run: SceneRun) -> None:
        """While a slow frame is derived, keep the count moving, and take down an answer to another problem."""
        if (self.frame.run, self.frame.total) != (run, len(run.trace)):
            frame = self.frame if self.frame.run is run else Frame(self._scene_of(run), run)
            self._show(replace(frame, total=len(run.trace), playing=self.playback.playing))

    def _show(self, frame: Frame) -> None:
        self.frame = replace(frame, phase=self.phase)
        self._listener.show_frame()
