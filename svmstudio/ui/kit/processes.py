"""Running this program's command line in another process."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from svmstudio.core.arrays import Work

POLL_SECONDS = 0.02
NICENESS = 10


def own_command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable]
    code = "import sys; sys.path.append(sys.argv.pop(1)); from svmstudio.cli import main; sys.exit(main())"
    return [sys.executable, "-P", "-c", code, str(Path(__file__).parents[3])]


def run_ourselves(
    arguments: list[str], errors: IO[bytes] | None = None, variables: dict[str, str] | None = None
) -> Work[int]:
    """At low priority and with no console. Returns the exit code. The process is ended if the work is dropped."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    with subprocess.Popen(
        [*own_command(), *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=errors or subprocess.DEVNULL,
        env=os.environ | (variables or {}),
        creationflags=flags,
    ) as process:
        try:
            if sys.platform != "win32":
                with suppress(OSError):  # it is lower already
                    os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
            while process.poll() is None:
                time.sleep(POLL_SECONDS)
                yield None
        finally:
            process.kill()
    return process.returncode
