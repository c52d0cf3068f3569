"""The regularisation path is one problem's optimum at many values of C, each solved from the last."""

import math

import numpy as np

from svmstudio.core import compiled
from svmstudio.core.arrays import Floats, Work
from svmstudio.core.compiled.optimality import SNAP
from svmstudio.core.compiled.records import Block, CPath, Tolerances
from svmstudio.core.kernels.gram import gram_of_columns
from svmstudio.core.models.binary.model import MAX_BLUR, Model
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.models.binary.run import train
from svmstudio.core.selection.variations import PATIENCE, SHARED_ROWS_SIZE
from svmstudio.core.solver.row_cache import open_set
from svmstudio.core.solver.smo import MAX_DIAGONAL

MOST_CALLS = 1_000  # of a few milliseconds each, after which the whole solver takes over


class RegularisationPath:
    """The values of C share one working set and its kernel rows. The whole solver takes any that rounding spoils."""

    def __init__(self, problem: Problem, Cs: Floats) -> None:
        """`Cs` ascend."""
        self.problem = problem.varied(C=1.0)
        self.Cs = Cs
        self._shared: CPath | None = None
        self._last: Model | None = None

    def prepare(self) -> Work[None]:
        problem, Cs = self.problem.by_multiplier, self.Cs[np.isfinite(self.Cs)]
        dual = problem.dual
        if len(problem.y) > SHARED_ROWS_SIZE or not problem.mercer or not dual.diagonal.max() < MAX_DIAGONAL:
            return
        nothing = np.zeros(len(problem.y))
        block = Block(np.arange(len(nothing)), nothing, nothing, objective=0.0, largest_alpha=0.0)
        work = yield from open_set(problem.kernel, dual, nothing, block)
        betas, (biases, doubts) = np.zeros((len(Cs), len(nothing))), np.full((2, len(Cs)), np.nan)
        self._shared = path = CPath(Cs, dual.low, dual.high, dual.target, betas, biases, doubts)
        done = 0
        for _ in range(MOST_CALLS):
            if done < len(Cs):
                done = compiled.swaps.follow_path(work, path, done, Tolerances(problem.tol, SNAP, PATIENCE))
                yield None

    def optimum(self, row: int) -> Work[Model | None]:
        """Return the optimum at the C in this row, if there is one. It is quickest to ask in their order."""
        if math.isinf(self.Cs[row]) and not self.problem.mercer:
            return None
        near = self._shared_model(row) or self._shared_model(row - 1) or self._last
        self._last = (yield from train(self.problem.varied(C=float(self.Cs[row])), near)).optimum
        return self._last

    def _shared_model(self, row: int) -> Model | None:
        if (path := self._shared) is None or not 0 <= row < len(path.Cs) or np.isnan(path.biases[row]):
            return None
        return Model(self.problem.varied(C=float(self.Cs[row])).by_multiplier, np.abs(path.betas[row]))

    def values_at(self, places: Floats) -> Work[Floats]:
        """Return f at each place (a column) for each C (a row). A row is NaN where there is no optimum."""
        values, problem = np.full((len(self.Cs), len(places)), np.nan), self.problem.by_multiplier
        if (path := self._shared) is not None:
            used = path.betas.any(axis=0)
            sources, targets = problem.points.compress(used, axis=1), problem.internal(places)
            matrix = yield from gram_of_columns(problem.kernel, sources, targets)
            with np.errstate(over="ignore", invalid="ignore"):
                found = path.betas[:, used] @ matrix
                found += path.biases[:, None]
                blur = np.minimum(10 * path.doubts, MAX_BLUR * problem.task.has_labels)[:, None]
                # Where w = 0, what the tolerance leaves of it must not rank the points.
                found = np.where(np.ptp(found, axis=1, keepdims=True) <= blur, found[:, :1], found)
            found[np.abs(found) <= blur] = 0.0
            sound = np.flatnonzero(np.isfinite(found).all(axis=1))
            values[sound] = found[sound]
        for row in np.flatnonzero(np.isnan(values[:, 0])).tolist():
            if optimum := (yield from self.optimum(row)):
                values[row] = yield from optimum.values_at(places)
        return values
