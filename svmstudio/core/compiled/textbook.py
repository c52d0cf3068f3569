"""These pair rules come from papers and courses. They share the default's update and its test of convergence."""

import numpy as np

from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.compiled.dual import Dual
from svmstudio.core.compiled.loops import allocating, entry, inner
from svmstudio.core.compiled.records import Block, KernelSpec, Log, Reason, Tolerances
from svmstudio.core.compiled.selection import worst_violator
from svmstudio.core.compiled.smo import BUDGET, UNBOUNDED, UPDATE_COST, log_for, update_pair
from svmstudio.core.compiled.vector import NOBODY
from svmstudio.core.compiled.working_set import WorkingSet, cost_of_rows, gather, is_free, record, scatter

MAX_VIOLATION, PLATT, RANDOM = range(1, 4)  # their places in `solver.rules.RULES`
RANDOM_PASSES = 10  # over all the points with no luck, before the most violating pair stands in
# A rule's memory between calls: its random numbers, its last pair, and where its sweep is.
STATE, LAST_I, LAST_J, NEXT, ONLY_FREE, CHANGED = range(6)


@inner
def _draw(memory: Indices, count: int) -> int:
    """Return a number below `count`, from SplitMix64, which gives the same ones on every machine."""
    mixed = np.uint64(memory[STATE]) + np.uint64(0x9E3779B97F4A7C15)
    memory[STATE] = np.int64(mixed)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((mixed ^ (mixed >> np.uint64(31))) % np.uint64(count))  # type: ignore[return-value]


@inner
def _can_move(work: WorkingSet, i: int, j: int, aim: float) -> bool:
    slope = work.gradient[i] - work.gradient[j]
    if slope > 0:
        return slope + work.cannot_rise[i] + work.cannot_fall[j] > aim
    return -slope + work.cannot_fall[i] + work.cannot_rise[j] > aim


@inner
def _violates(work: WorkingSet, t: int, b: float, aim: float) -> bool:
    return max(work.gradient[t] - b + work.cannot_rise[t], b - work.gradient[t] + work.cannot_fall[t]) > aim


@inner
def _textbook_b(work: WorkingSet, i: int, j: int) -> float:
    """b₁ and b₂ are what the pair's points want once it has moved."""
    if is_free(work, i):
        return work.gradient[i]
    return work.gradient[j] if is_free(work, j) else (work.gradient[i] + work.gradient[j]) / 2


@inner
def _lowest_falling(work: WorkingSet) -> int:
    lowest, j = -NOBODY, 0
    for t in range(len(work.gradient)):
        if work.gradient[t] - work.cannot_fall[t] < lowest:
            lowest, j = work.gradient[t] - work.cannot_fall[t], t
    return j


@inner
def _platt_partner(work: WorkingSet, i: int, aim: float, memory: Indices) -> tuple[int, int]:
    size, widest, best = len(work.gradient), 0.0, i
    for t in range(size):
        if is_free(work, t) and abs(work.gradient[t] - work.gradient[i]) > widest:
            widest, best = abs(work.gradient[t] - work.gradient[i]), t
    if _can_move(work, i, best, aim):
        return best, Reason.PLATT_LARGEST.value
    for reason in (Reason.PLATT_FREE.value, Reason.PLATT_ANY.value):
        first = _draw(memory, size)
        for offset in range(size):
            t = (first + offset) % size
            if (reason == Reason.PLATT_ANY.value or is_free(work, t)) and _can_move(work, i, t, aim):
                return t, reason
    return -1, Reason.FALLBACK.value


@inner
def _platt(work: WorkingSet, b: float, aim: float, memory: Indices) -> tuple[int, int, int]:
    """Sweep all the points, then the free ones until they rest, and all again."""
    size = len(work.gradient)
    for _ in range(3 * size):
        if memory[NEXT] == size:
            memory[ONLY_FREE] = not memory[ONLY_FREE] or memory[CHANGED] > 0
            memory[NEXT] = memory[CHANGED] = 0
        i = memory[NEXT]
        memory[NEXT] += 1
        if (is_free(work, i) or not memory[ONLY_FREE]) and _violates(work, i, b, aim):
            j, reason = _platt_partner(work, i, aim, memory)
            if j >= 0:
                memory[CHANGED] += 1
                return i, j, reason
    return -1, -1, Reason.FALLBACK.value


@inner
def _simplified(work: WorkingSet, b: float, aim: float, memory: Indices) -> tuple[int, int, int]:
    size = len(work.gradient)
    for _ in range(RANDOM_PASSES * size):
        i = memory[NEXT] % size
        memory[NEXT] = i + 1
        if _violates(work, i, b, aim):
            j = (i + 1 + _draw(memory, size - 1)) % size
            if _can_move(work, i, j, aim):
                return i, j, Reason.RANDOM.value
    return -1, -1, Reason.FALLBACK.value


@allocating
def _follow(
    work: WorkingSet, log: Log, rule: int, tolerances: Tolerances, largest: float, memory: Indices, reasons: Indices
) -> int:
    pair, updates, size = np.empty(2, np.int64), 0, len(work.beta)
    worst, _ = worst_violator(work, 0.0)
    while updates < min(len(reasons), BUDGET // (4 * (size + UPDATE_COST)) + 1) and cost_of_rows(work) < BUDGET:
        worst, violation = worst_violator(work, work.gradient[worst])
        if not violation > tolerances.aim:
            break
        b = work.gradient[worst] - violation / 2
        if memory[LAST_I] >= 0:
            b = _textbook_b(work, memory[LAST_I], memory[LAST_J])
        i, j, reason = -1, -1, Reason.MAX_VIOLATION.value
        if rule == PLATT:
            i, j, reason = _platt(work, b, tolerances.aim, memory)
        elif rule == RANDOM:
            i, j, reason = _simplified(work, b, tolerances.aim, memory)
        elif rule != MAX_VIOLATION:  # the members are one pair, chosen by hand
            i, j, reason = 0, 1, Reason.BY_HAND.value
        if i < 0:
            i, j = worst, _lowest_falling(work)
        rising, falling = (i, j) if work.gradient[i] > work.gradient[j] else (j, i)
        move = update_pair(work, rising, falling, tolerances.snap, largest)
        if not move.moved:
            break
        pair[0], pair[1] = memory[LAST_I], memory[LAST_J] = i, j
        reasons[updates] = reason
        updates = record(log, updates, work, pair, move.gain)
        largest = move.largest_alpha
        if move.step == UNBOUNDED:
            break
    return updates


@entry
def follow_rule(
    kernel: KernelSpec,
    dual: Dual,
    beta: Floats,
    block: Block,
    tolerances: Tolerances,
    rule: int,
    memory: Indices,
    reasons: Indices,
) -> Log:
    """Do as `smo.optimise` does, for at most as many updates as `reasons` has room for."""
    work = gather(kernel, dual, beta, block)
    log = log_for(work, block.objective)
    return scatter(
        work, block.members, beta, log, _follow(work, log, rule, tolerances, block.largest_alpha, memory, reasons)
    )
