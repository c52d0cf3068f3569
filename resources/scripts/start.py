"""Set up a checkout and run it, with nothing but Python.

python3 resources/scripts/start.py [ARGUMENTS]   the svmstudio command; with none, the window
python3 resources/scripts/start.py test [...]    the tests
python3 resources/scripts/start.py benchmark NAME
"""

from __future__ import annotations  # an older Python must get as far as being told so

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PROCESSES = min(
    (os.cpu_count() or 1) + 1, 4
)  # tests of the window often wait, but each process loads Qt and the solver
SIDE_BY_SIDE = [f"--numprocesses={PROCESSES}", "--dist=worksteal"]
TOO_OLD = """\
SVM Studio needs Python 3.15 or newer, and this is Python {}.{}.
Install it from https://www.python.org/downloads/, then run this again with `python3.15`, or `py -3.15` on Windows."""


def apt_install(packages: list[str]) -> None:
    """Install them where that needs no password; otherwise say how."""
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if shutil.which("apt-get") and shutil.which([*sudo, "apt-get"][0]):
        subprocess.run([*sudo, "apt-get", "update", "-qq"], stderr=subprocess.DEVNULL)
        install = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-y", "-qq", *packages]
        if subprocess.run(install, stdout=subprocess.DEVNULL).returncode == 0:
            return
    sys.exit(f"Install these, then try again. On Debian or Ubuntu:\n  sudo apt-get install {' '.join(packages)}")


def make_environment() -> None:
    command = [sys.executable, "-m", "venv", "--clear", ENVIRONMENT]
    if subprocess.run(command).returncode and sys.platform == "linux":  # Debian ships Python without venv's pip
        apt_install([f"python3.{sys.version_info.minor}-venv"])
        subprocess.run(command, check=True)


def prepare(extra: str, window: bool) -> None:
    if not PYTHON.with_name("pip{}.{}".format(*sys.version_info) + PYTHON.suffix).exists():  # or is another Python's
        make_environment()
    stamp, wanted = ENVIRONMENT / f"installed-{extra or 'base'}", (ROOT / "pyproject.toml").read_bytes()
    if not stamp.exists() or stamp.read_bytes() != wanted:
        print("Installing SVM Studio into .venv; this happens once.", file=sys.stderr, flush=True)
        target = f".[{extra}]" if extra else "."
        if subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--editable", target], cwd=ROOT).returncode:
            sys.exit("The installation failed; pip's message is above.")
        stamp.write_bytes(wanted)
    system = runpy.run_path(str(ROOT / "svmstudio/ui/kit/platform/system.py"))
    missing = system["missing_packages"](system["QT_PACKAGES"] | (system["X11_PACKAGES"] if window else {}))
    if missing:
        apt_install(missing)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 15):
        sys.exit(TOO_OLD.format(*sys.version_info))
    if arguments[:1] == ["test"]:
        prepare("dev", window=False)
        return subprocess.call([PYTHON, "-m", "pytest", *SIDE_BY_SIDE, *arguments[1:]], cwd=ROOT)
    if arguments[:1] == ["benchmark"] and arguments[1:]:
        prepare("benchmark", window=True)
        return subprocess.call([PYTHON, "-m", f"tests.benchmarks.{arguments[1]}", *arguments[2:]], cwd=ROOT)
    prepare("", window=arguments[:1] not in (["fit"], ["tune"], ["suspects"], ["render"]))
    command = [str(PYTHON), "-m", "svmstudio", *arguments]
    return subprocess.call(command) if os.name == "nt" else os.execv(PYTHON, command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
