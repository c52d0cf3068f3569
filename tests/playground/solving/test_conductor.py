"""The conductor, stepped with no threads and a clock that the test turns."""

import numpy as np
import pytest

from svmstudio.core.models.binary.run import Run
from svmstudio.core.solver.outcome import Status
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.slide import Look
from svmstudio.playground.solving.conductor import Conductor
from svmstudio.playground.solving.phase import Phase
from tests.playground.solved import fresh_fit, sample
from tests.playground.solving.by_hand import ByHand, broken


class Stage:
    def __init__(self, scene):
        self.now, self.solutions, self.solver, self.deriver = 0.0, [], ByHand(), ByHand()
        self.conductor = Conductor(scene, self, self.solver, self.deriver, lambda: self.now)
        self.conductor.begin()

    def show_frame(self):
        pass

    def start_ticking(self):
        pass

    def take_run(self, run):
        self.solutions.append(run and run.model and run.model.problem)

    def work(self):
        self.solver.finish_all()
        self.deriver.finish_all()
        return self.conductor.frame

    def wait(self, seconds):
        self.now += seconds
        self.conductor.tick()
        self.deriver.finish_all()
        return self.conductor.frame


@pytest.fixture
def solved_stage():
    stage = Stage(sample("outlier", 30))
    stage.work()
    stage.wait(10)
    return stage


def moved(scene, distance):
    return edits.move(scene, np.array([0]), scene.points[:1] + distance)


def test_a_first_run_goes_from_solving_to_solved_and_plays_every_update():
    stage = Stage(scene := sample("outlier", 30))
    conductor, phases = stage.conductor, [stage.conductor.phase]
    stage.solver.finish_one()
    assert [*phases, conductor.phase] == [Phase.SOLVING, Phase.SOLVED]
    total = stage.work().total
    assert [stage.wait(1 / 8).position for _ in range(total)] == list(range(1, total + 1))
    assert conductor.settled and conductor.frame.status is Status.CONVERGED
    assert conductor.frame.model.values == pytest.approx(fresh_fit(scene).values, abs=1e-5)


def test_a_scene_without_two_classes_is_idle_and_has_no_answer(solved_stage):
    solved_stage.conductor.solve(Scene())
    frame = solved_stage.work()
    assert (frame.phase, frame.model, solved_stage.solutions[-1]) == (Phase.IDLE, None, None)


def test_beginning_leaves_alone_a_scene_that_came_first():
    stage = Stage(sample("clouds", 30))
    stage.conductor.resume(other := sample("clouds", 40), None, 3)
    stage.conductor.begin()
    frame = stage.work()
    assert (frame.phase, frame.scene, frame.position) == (Phase.SOLVED, other, 3)


def test_a_drag_gets_an_answer_and_then_that_of_its_last_place(solved_stage):
    stage, conductor = solved_stage, solved_stage.conductor
    first, skipped, last = (moved(conductor.scene, distance) for distance in (0.1, 0.2, 0.3))
    before = len(stage.solutions)
    for scene in (first, skipped, last):
        conductor.solve(scene, live=True)
    assert conductor.phase is Phase.FOLLOWING and conductor.run.scene is first
    frame = stage.work()
    assert [each.X.tolist() for each in stage.solutions[before:]] == [first.X.tolist(), last.X.tolist()]
    assert (frame.phase, frame.scene, frame.status) == (Phase.HELD, last, Status.CONVERGED)
    conductor.release()
    assert conductor.phase is Phase.SOLVED


def test_a_cancelled_run_is_its_own_outcome_and_keeps_what_it_reached():
    stage = Stage(sample("overlap", 3000, mode="kernel", C=1e4))
    while not len(stage.conductor.run.trace):
        stage.solver.step()
    reached = len(stage.conductor.run.trace)
    stage.conductor.cancel()
    assert stage.conductor.phase is Phase.CANCELLING and not stage.conductor.can_cancel
    frame = stage.work()
    assert (frame.phase, frame.status, frame.position) == (Phase.SOLVED, Status.CANCELLED, reached)
    assert frame.model.alpha.any() and not frame.model.converged and frame.optimum is None


def test_a_failed_run_takes_the_old_answer_down_and_the_next_edit_recovers(solved_stage, monkeypatch):
    stage, conductor = solved_stage, solved_stage.conductor
    with monkeypatch.context() as patch:
        patch.setattr(Run, "perform", lambda _: broken())
        conductor.solve(moved(conductor.scene, 0.1))
        frame = stage.work()
    assert (frame.status, frame.model, stage.solutions[-1]) == (Status.FAILED, None, None)
    conductor.solve(moved(conductor.scene, 0.1), instant=True)
    assert stage.work().status is Status.CONVERGED


def test_a_paused_run_stays_where_it_is_put(solved_stage):
    solved_stage.conductor.seek(2)
    assert solved_stage.wait(10).position == 2 and solved_stage.conductor.settled
    solved_stage.conductor.play_or_pause()
    assert solved_stage.wait(1 / 8).position == 3


def test_a_hidden_frame_holds_nothing_of_the_answer(solved_stage):
    frame = solved_stage.conductor.frame.as_seen(Look(hidden=True))
    assert {frame.run, frame.model, frame.field, frame.optimum, frame.status, frame.update, frame.witness} == {None}


def test_a_dear_field_is_rough_during_a_drag_and_whole_after_it():
    stage = Stage(edits.configure(sample("overlap", 1500), mode="kernel", kernel="laplacian"))
    stage.work()
    at_rest = stage.wait(100).field
    stage.conductor.solve(moved(stage.conductor.scene, 0.1), live=True)
    dragged = stage.work().field
    stage.conductor.release()
    released = stage.work().field
    assert dragged.even.size < at_rest.even.size == released.even.size and released.model is dragged.model
