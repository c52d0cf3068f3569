"""Keep the kernel rows of a problem with more than two columns, since each costs far more to compute than to read."""

import numpy as np

from svmstudio.core import compiled
from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.core.compiled.dual import Dual
from svmstudio.core.compiled.records import Block
from svmstudio.core.compiled.working_set import WorkingSet
from svmstudio.core.kernels.families import Kernel
from svmstudio.core.kernels.sums import kernel_sum
from svmstudio.core.kernels.wide import fill_gram, squared_lengths

MAX_VALUES = 100_000_000  # 800 MB, among all the runs of a process; only rows that are needed take memory
SHARE = 0.8
SLICE_VALUES = 4_000_000  # read between chances to cancel
WHOLE = 1000
FEW_COLUMNS = 64


def open_set(kernel: Kernel, dual: Dual, beta: Floats, block: Block) -> Work[WorkingSet]:
    """Open a working set in which most rows will be needed. Beyond the plane they are all computed at once."""
    work = compiled.swaps.open_set(kernel.spec, dual, beta, block)
    if len(dual.points) > 2:
        yield from _fill(kernel, work)
    return work


def _fill(kernel: Kernel, work: WorkingSet) -> Work[None]:
    yield from fill_gram(kernel, work.points, work.points, work.rows)
    work.slots[:] = np.arange(len(work.slots))


class RowCache:
    """It holds a row over all the points for each multiplier that has moved, as long as there is room."""

    def __init__(self, kernel: Kernel, dual: Dual) -> None:
        self.kernel, self.dual = kernel, dual
        size = len(dual.target)
        self.squares = squared_lengths(dual.points)
        self.rows = np.empty((min(size, int(SHARE * MAX_VALUES) // size), size))
        self.slots = np.full(size, -1)
        self.count = 0
        self._room = np.empty(0)

    def prepare(self) -> Work[None]:
        if len(self.slots) <= WHOLE:
            points = self.dual.points
            yield from fill_gram(self.kernel, points, points, self.rows, self.squares)
            self.count = len(self.slots)
            self.slots = np.arange(self.count)

    def sums(self, beta: Floats) -> Work[Floats]:
        """Return Σ β K at every point."""
        points, size = self.dual.points, len(beta)
        if self.kernel.straight:
            return (yield from kernel_sum(self.kernel, points, beta, size).at(points))
        used = np.flatnonzero(beta)
        yield from self._keep(used[self.slots[used] < 0])
        is_kept = self.slots[used] >= 0
        if is_kept.all():
            sums = np.zeros(size)
        else:
            sums = yield from kernel_sum(self.kernel, points, np.where(self.slots < 0, beta, 0.0), size).at(points)
        kept, step = used[is_kept], SLICE_VALUES // size
        for first in range(0, len(kept), step):
            part = kept[first : first + step]
            compiled.rows.add_rows(sums, self.rows, self.slots[part], beta[part])
            yield None
        return sums

    def _keep(self, new: Indices) -> Work[None]:
        new, points = new[: len(self.rows) - self.count], self.dual.points
        if len(new):
            room = self.rows[self.count : self.count + len(new)]
            yield from fill_gram(self.kernel, points.take(new, axis=1), points, room, self.squares)
            self.slots[new] = self.count + np.arange(len(new))
            self.count += len(new)

    def open_set(self, beta: Floats, block: Block) -> Work[WorkingSet]:
        members, size = block.members, len(block.members)
        work = compiled.swaps.open_set(self.kernel.spec, self.dual, beta, block)
        if size == self.count == len(self.slots):
            return work._replace(rows=self.rows, slots=np.append(self.slots, size))
        if len(self._room) < size * size:  # fresh memory is slow to write to
            self._room = np.empty(size * size * 2)
        work = work._replace(rows=self._room[: size * size].reshape(size, size))
        known = np.flatnonzero(self.slots[members] >= 0)
        if 2 * len(known) < size and (len(work.points) > FEW_COLUMNS or not compiled.switch.is_loaded):
            yield from _fill(self.kernel, work)
            return work
        step = SLICE_VALUES // size
        for first in range(0, len(known), step):
            slots = self.slots[members[known[first : first + step]]]
            compiled.rows.copy_entries(self.rows, slots, members, work.rows[first:])
            yield None
        work.slots[known], work.slots[-1] = np.arange(len(known)), len(known)
        return work
