"""A run solves one problem, from its usual start or from an earlier answer, and keeps the record."""

import math
from collections.abc import Container

import numpy as np

from svmstudio.core.arrays import Work
from svmstudio.core.limits import MAX_UPDATES
from svmstudio.core.models.binary import direct
from svmstudio.core.models.binary.by_hand import update_pairs
from svmstudio.core.models.binary.hard_tube import NoTubeError, beyond_every_tube
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.models.binary.separability import NotSeparableError, find_witness
from svmstudio.core.models.binary.warm import can_follow, carried, repair, trustworthy
from svmstudio.core.solver.outcome import Outcome, Status
from svmstudio.core.solver.smo import Route, solve
from svmstudio.core.solver.trace import Trace
from svmstudio.language import marked, tr


class Run:
    """One thread may fill it in while another reads it."""

    def __init__(
        self, problem: Problem, inherited: Model | None = None, replayed: Container[int] | None = None
    ) -> None:
        """`inherited` holds the multipliers to start from, which may be another problem's.

        A user's branch keeps its start whatever comes. It gives the places of the `replayed` pairs, which a rule chose.
        """
        self._replayed = replayed
        self.problem = problem
        self.inherited = inherited
        self.trace = Trace(problem.by_multiplier.start)
        self.repaired = False
        self.outcome: Outcome | None = None
        self.model: Model | None = None  # of the multipliers that it ended with
        self.trusted = True  # false when a warm start led somewhere that the usual start might not

    @property
    def warm(self) -> bool:
        return self.inherited is not None

    @property
    def optimum(self) -> Model | None:
        return self.model if self.model is not None and self.model.converged else None

    def perform(self) -> Work[None]:
        """Solve the problem, and yield each `Batch` of updates."""
        problem, is_branch = self.problem.by_multiplier, self._replayed is not None
        if not (is_branch or problem.mercer):  # a typed kernel is tested only now, off the GUI thread
            self.inherited = None
        if (last := self.inherited) is not None:
            start, self.repaired = repair(problem, carried(last.by_multiplier, problem), last.problem.C)
            self.trace = Trace(start)
        outcome = yield from self._record()
        self.trusted = not self.warm or is_branch or trustworthy(problem, outcome)
        self._end(outcome)

    def give_up(self) -> Work[None]:
        """End a cancelled run with the multipliers that it had reached."""
        model = Model(self.problem.by_multiplier, self.trace.alpha_at(len(self.trace)))
        yield from model.prepare()
        if self.outcome is None or not self.trusted:
            self.trusted = True
            is_lost = model.optimality.too_large
            self._end(Outcome(Status.CANCELLED) if is_lost else Outcome(Status.CANCELLED, model.alpha, model.sums))

    def fail(self) -> None:
        self._end(Outcome(Status.FAILED))

    def _end(self, outcome: Outcome) -> None:
        problem, converged, alpha = self.problem, outcome.status is Status.CONVERGED, outcome.alpha
        model = None if alpha is None else Model(problem.by_multiplier, alpha, outcome.sums, converged, outcome.exact)
        self.model = model and problem.by_point(model)
        self.outcome = outcome  # last, since whoever sees it may read the rest

    def _record(self) -> Work[Outcome]:
        problem, specification, trace = self.problem.by_multiplier, self.problem.specification, self.trace
        if problem.fault:
            return Outcome(Status.BAD_KERNEL)
        find = beyond_every_tube if problem.task.has_targets else find_witness
        if problem.hard and (witness := (yield from find(self.problem))) is not None:
            return Outcome(Status.NOT_SEPARABLE, witness=witness)
        route = Route(specification.only_pairs, specification.rule, specification.seed, problem.mercer)
        if problem.pairs:
            yield from update_pairs(problem, trace, self._replayed or ())
        if len(trace):
            route = route._replace(last_pair=tuple(trace.rows_of(len(trace)).tolist()))
        start = trace.alpha_at(len(trace)) * problem.y if self.warm or len(trace) or problem.total else None
        smo = solve(problem.kernel, problem.dual, start, problem.tol, route)
        if not direct.applies(problem):
            return (yield from _record_up_to(math.inf, smo, trace))
        outcome = yield from _record_up_to(direct.highest_dual(problem), smo, trace)
        if direct.is_needed(problem, outcome):
            outcome = yield from direct.step_to_optimum(problem, trace)
        return outcome if outcome.witness is None else outcome._replace(witness=self.problem.points_of(outcome.witness))

    @property
    def refusal(self) -> NotSeparableError | None:
        """Return the error that says why there is no hard margin, if that is how the run ended."""
        if self.outcome is None or self.outcome.witness is None:
            return None
        error = NoTubeError if self.problem.task.has_targets else NotSeparableError
        return error(self.problem.data.ids[self.outcome.witness])

    @property
    def status(self) -> Status | None:
        return self.outcome.status if self.outcome else None

    @property
    def reason(self) -> str:
        """Say why a run that has ended found no optimum, as part of a sentence; or nothing, if it did."""
        if self.outcome is None or self.status is Status.CONVERGED:
            return ""
        if refusal := self.refusal:
            return str(refusal)
        if self.status is Status.BAD_KERNEL:
            return self.problem.fault
        if self.status is Status.TOO_LARGE:
            return tr(
                "the numbers are too large for this kernel in float64: "
                "standardise the columns, or lower C or the degree"
            )
        message = marked("stopped early: no step helps any more, or the run reached its cap of {most:,} updates")
        return tr(message, most=MAX_UPDATES)


def warm_start(problem: Problem, earlier: Run | None) -> Model | None:
    """Return the multipliers that an earlier run has reached, if the problem can start from them."""
    if earlier is None or not can_follow(earlier.problem, problem):
        return None
    if earlier.outcome is not None:
        return earlier.model
    trace = earlier.trace
    return Model(earlier.problem.by_multiplier, trace.alpha_at(len(trace))) if len(trace) else earlier.inherited


def train(problem: Problem, near: Model | None = None) -> Work[Run]:
    """Solve a problem from the multipliers of one `near` it, and again from its usual start if those mislead."""
    run = Run(problem, near)
    yield from run.perform()
    return run if run.trusted else (yield from train(problem))


def _record_up_to(ceiling: float, run: Work[Outcome], trace: Trace) -> Work[Outcome]:
    try:
        while True:
            batch = next(run)
            if batch is not None and not batch.duals[-1] <= ceiling:
                if kept := int(np.argmin(batch.duals <= ceiling)):
                    trace.append(batch.head(kept))
                return Outcome(Status.TOO_LARGE)
            if batch is not None:
                trace.append(batch)
            yield batch
    except StopIteration as stop:
        return stop.value
