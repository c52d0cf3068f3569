"""Getting the compiled solver ready without holding up the window."""

import subprocess
import sys
import time
from pathlib import Path

from svmstudio.core import compiled
from svmstudio.core.arrays import Work


def prepare_solver() -> Work[None]:
    """The one-time compile goes to another process, where it cannot hold the GIL and can be stopped."""
    if not compiled.is_cached():
        code = "import sys; sys.path.append(sys.argv[1]); from svmstudio.core import compiled; compiled.load()"
        command = [sys.executable, "-P", "-c", code, str(Path(__file__).parents[3])]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            try:
                while process.poll() is None:
                    time.sleep(0.02)
                    yield None
            finally:
                process.kill()
    compiled.load()
