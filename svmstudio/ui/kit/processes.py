"""Running this program's command line in another process."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import IO

from svmstudio.core.arrays import Work

POLL_SECONDS = 0.02


def run_ourselves(
    arguments: list[str], errors: IO[bytes] | None = None, variables: dict[str, str] | None = None
) -> Work[int]:
    """Returns the exit code. The process is ended if the work is dropped."""
    code = "import sys; sys.path.append(sys.argv.pop(1)); from svmstudio.cli import main; sys.exit(main())"
    start = [] if getattr(sys, "frozen", False) else ["-P", "-c", code, str(Path(__file__).parents[3])]
    with subprocess.Popen(
        [sys.executable, *start, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=errors or subprocess.DEVNULL,
        env=os.environ | (variables or {}),
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as process:
        try:
            while process.poll() is None:
                time.sleep(POLL_SECONDS)
                yield None
        finally:
            process.kill()
    return process.returncode
