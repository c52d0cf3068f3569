"""Keep the kernel rows of a problem with more than two columns, since each costs far more to compute than to read."""

from functools import cached_property
from weakref import ref

import numpy as np

from svmstudio.core import compiled
from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.core.compiled.dual import Dual
from svmstudio.core.compiled.records import Block
from svmstudio.core.compiled.working_set import WorkingSet
from svmstudio.core.kernels.families import Kernel
from svmstudio.core.kernels.sums import kernel_sum
from svmstudio.core.kernels.wide import fill_gram, squared_lengths, wide_sums

MAX_VALUES = 64_000_000  # 512 MB, for all the runs of a process together; only rows that are kept take memory
SLICE_VALUES = 4_000_000  # read between chances to cancel
FEW_COLUMNS = 64  # up to here rows are cheap: a working set computes them as needed, and only free points' are kept

_caches: list[ref[RowCache]] = []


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
    """It holds rows over all the points, for multipliers that are likely to move again, as long as there is room."""

    def __init__(self, kernel: Kernel, dual: Dual, is_one_set: bool) -> None:
        """With `is_one_set` every point is in the working set, which then keeps its rows here."""
        self.kernel, self.dual, self.is_one_set = kernel, dual, is_one_set
        self.size = size = len(dual.target)
        self.rows = np.empty((size if is_one_set else min(size, MAX_VALUES // size), size))
        self.slots = np.append(np.full(size, -1), 0)  # as a working set has them
        self._room = np.empty(0)
        _caches.append(ref(self, _caches.remove))

    @cached_property
    def _squares(self) -> Floats:
        return squared_lengths(self.dual.points)

    def sums(self, weights: Floats, beta: Floats) -> Work[Floats]:
        """Return Σ weight K at every point. `beta` tells which multipliers are free."""
        points, slots = self.dual.points, self.slots[:-1]
        if self.kernel.straight:
            return (yield from kernel_sum(self.kernel, points, weights, self.size).at(points))
        sums, used = np.zeros(self.size), np.flatnonzero(weights)
        if len(new := used[slots[used] < 0]):
            is_free = (self.dual.low[new] < beta[new]) & (beta[new] < self.dual.high[new])
            yield from self._keep(new if len(points) > FEW_COLUMNS else new[is_free])
            if len(rest := new[slots[new] < 0]):
                sums = yield from wide_sums(self.kernel, points.take(rest, axis=1), weights[rest], points)
        kept, step = used[slots[used] >= 0], SLICE_VALUES // self.size
        for first in range(0, len(kept), step):
            part = kept[first : first + step]
            compiled.rows.add_rows(sums, self.rows, slots[part], weights[part])
            yield None
        return sums

    def _keep(self, new: Indices) -> Work[None]:
        taken = sum(int(cache.slots[-1]) * cache.size for each in _caches.copy() if (cache := each()))
        new, count = new[: max(MAX_VALUES - taken, 0) // self.size], self.slots[-1]
        self.slots[-1] += len(new)
        points, room = self.dual.points, self.rows[count : self.slots[-1]]
        yield from fill_gram(self.kernel, points.take(new, axis=1), points, room, self._squares)
        self.slots[new] = count + np.arange(len(new))

    def open_set(self, beta: Floats, block: Block) -> Work[WorkingSet]:
        """Open a working set with the rows that are known. Its `base` is `beta`."""
        members, size, columns = block.members, len(block.members), len(self.dual.points)
        work = compiled.swaps.open_set(self.kernel.spec, self.dual, beta, block)
        if self.is_one_set:
            work = work._replace(rows=self.rows, slots=self.slots)
            if self.slots[-1] < size and (columns > FEW_COLUMNS or not compiled.switch.is_loaded):
                yield from _fill(self.kernel, work)
            return work
        if len(self._room) < size * size:  # it is used again, since fresh memory is slow to write to
            self._room = np.empty(min(4 * size * size, max(size * size, MAX_VALUES)))
        work = work._replace(rows=self._room[: size * size].reshape(size, size))
        known = np.flatnonzero(self.slots[members] >= 0)
        if 2 * len(known) < size and (columns > FEW_COLUMNS or not compiled.switch.is_loaded):
            yield from _fill(self.kernel, work)
            return work
        step = SLICE_VALUES // size
        for first in range(0, len(known), step):
            slots = self.slots[members[known[first : first + step]]]
            compiled.rows.copy_entries(self.rows, slots, members, work.rows[first:])
            yield None
        work.slots[known], work.slots[-1] = np.arange(len(known)), len(known)
        return work
