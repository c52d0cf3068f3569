"""Share independent pieces of work among the cores."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from time import perf_counter

from svmstudio.core.arrays import Work
from svmstudio.core.compiled.loops import switch

CORES = min(os.process_cpu_count() or 1, 8)  # each thread holds a kernel matrix
TURN_SECONDS = 0.015  # between chances to cancel


def in_threads(pieces: Iterable[Work[None]], count: int) -> Work[None]:
    """Do the pieces in their order, `count` at a time. Nothing runs while this work is suspended."""
    waiting = iter(list(pieces))
    steps = [chain.from_iterable(waiting) for _ in range(count)]
    while count == 1 or not switch.is_loaded:  # only the compiled loops release the GIL
        if next(steps[0], steps) is steps:
            return
        yield None
    with ThreadPoolExecutor(count - 1) as pool:
        while True:
            others = pool.map(_take_turn, steps[1:])
            if not any([_take_turn(steps[0]), *others]):
                return
            yield None


def _take_turn(steps: Iterator[object]) -> bool:
    """Say whether any are left."""
    end = perf_counter() + TURN_SECONDS
    return any(perf_counter() >= end for _ in steps)
