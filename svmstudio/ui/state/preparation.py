"""Getting the compiled solver ready without holding up the window."""

import time
from collections.abc import Callable
from contextlib import suppress

from svmstudio.core import compiled
from svmstudio.core.arrays import Work
from svmstudio.ui.kit.processes import POLL_SECONDS, run_ourselves

HEAD_START_SECONDS = 0.5  # for the first boundary, which would otherwise share the GIL with numba's import


def prepare_solver(is_awaited: Callable[[], bool]) -> Work[None]:
    """The one-time compile goes to another process, where it cannot hold the GIL and can be stopped.

    From the first pause on, no other thread loads the loops by itself.
    """
    with compiled.switch.held():
        yield None
        if compiled.switch.is_loaded:
            return
        deadline = time.monotonic() + HEAD_START_SECONDS
        while not is_awaited() and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
            yield None
        if not compiled.switch.is_cached():
            with suppress(OSError):  # without that process, this thread compiles
                yield from run_ourselves(["--prepare-solver"])
        compiled.load()
