"""Getting the compiled solver ready without holding up the window."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from svmstudio.core import compiled
from svmstudio.core.arrays import Work

HEAD_START_SECONDS = 0.5  # for the first boundary, which would otherwise share the GIL with numba's import
POLL_SECONDS = 0.02
NICENESS = 10


def prepare_solver(is_awaited: Callable[[], bool]) -> Work[None]:
    """The one-time compile goes to another process, where it cannot hold the GIL and can be stopped.

    From the first pause on, no other thread loads the loops by itself.
    """
    with compiled.switch.held():
        yield None
        if compiled.switch.is_loaded:
            return
        deadline = time.monotonic() + HEAD_START_SECONDS
        yield from _wait_until(lambda: is_awaited() or time.monotonic() > deadline)
        if not compiled.switch.is_cached():
            with suppress(OSError), _start_compiler() as process:  # without it, this thread compiles
                try:
                    yield from _wait_until(lambda: process.poll() is not None)
                finally:
                    process.kill()
        compiled.load()


def _wait_until(condition: Callable[[], bool]) -> Work[None]:
    while not condition():
        time.sleep(POLL_SECONDS)
        yield None


def compiler_command() -> list[str]:
    if getattr(sys, "frozen", False):  # a packaged application has no `python -c`
        return [sys.executable, "--prepare-solver"]
    code = "import sys; sys.path.append(sys.argv[1]); from svmstudio.core import compiled; compiled.load()"
    return [sys.executable, "-P", "-c", code, str(Path(__file__).parents[3])]


def _start_compiler() -> subprocess.Popen[bytes]:
    """At low priority, and with no console window."""
    flags, nothing = 0, subprocess.DEVNULL
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    process = subprocess.Popen(compiler_command(), stdin=nothing, stdout=nothing, stderr=nothing, creationflags=flags)
    if sys.platform != "win32":
        with suppress(OSError):  # it is lower already
            os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
    return process
