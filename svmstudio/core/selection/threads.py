"""Share independent pieces of work among the cores."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from time import perf_counter

from svmstudio.core import compiled
from svmstudio.core.arrays import Work

CORES = min(os.process_cpu_count() or 1, 8)  # each thread holds a kernel matrix
TURN_SECONDS = 0.03  # between chances to cancel


def in_threads(pieces: Iterable[Work[None]], count: int) -> Work[None]:
    """Do the pieces in their order, `count` at a time. Nothing runs while this work is suspended."""
    waiting = iter(list(pieces))
    steps = [chain.from_iterable(waiting) for _ in range(count)]
    for _ in steps[0]:  # only the compiled loops release the GIL
        yield None
        if count > 1 and compiled.switch.is_loaded:
            break
    else:
        return
    with ThreadPoolExecutor(count) as pool:
        while any(list(pool.map(_take_turn, steps))):
            yield None


def _take_turn(steps: Iterator[object]) -> bool:
    """Say whether any are left."""
    end = perf_counter() + TURN_SECONDS
    return any(perf_counter() > end for _ in steps)
