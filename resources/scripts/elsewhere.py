"""Run the solver's, the files' and the command line's tests as another system would, from x86-64 Linux.

python3 resources/scripts/elsewhere.py windows FOLDER [PYTEST ARGUMENTS]   Windows Python, under Wine
python3 resources/scripts/elsewhere.py arm FOLDER [PYTEST ARGUMENTS]       aarch64 Linux Python, under QEMU

It needs micromamba and, from Debian, wine, wine64 and binutils-mingw-w64-x86-64, or qemu-user.
FOLDER keeps the environments and the compiled solver.
"""

import os
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PYTHONS = {"win-64": "3.11", "linux-aarch64": "3.12"}  # from 3.12 on, Windows Python calls what Wine 8 lacks
TESTS = ["tests/core", "tests/formats", "tests/cli"]
FOR_TESTS = ["pytest", "pytest-qt", "hypothesis", "scikit-learn", "clarabel", "openpyxl", "pandas", "matplotlib"]
LINKER = "x86_64-w64-mingw32-ld"
GLIBC_MINOR = 39  # what PySide6's aarch64 wheels need


def install(prefix: Path, platform: str, packages: list[str], site: str, tags: list[str], wheels: list[str]) -> None:
    """Python from conda-forge, and in it the wheels that a user would get. This system's tools do both, for speed."""
    python = PYTHONS[platform]
    stamp, wanted = prefix / "installed", f"{ROOT}{python}{packages}{wheels}{(ROOT / 'pyproject.toml').read_text()}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    shutil.rmtree(prefix, ignore_errors=True)
    create = ["micromamba", "create", "--yes", "--root-prefix", prefix.with_name("downloads")]
    create += ["--prefix", prefix, "--platform", platform, "--override-channels", "--channel", "conda-forge"]
    glibc = {"CONDA_OVERRIDE_GLIBC": f"2.{GLIBC_MINOR}"}
    subprocess.run([*create, f"python={python}", *packages], env=os.environ | glibc, check=True)
    target = prefix / site
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-compile",
        "--no-warn-conflicts",
        "--upgrade",
        "--target",
        target,
    ]
    pip += ["--only-binary=:all:", f"--python-version={python}", *(f"--platform={tag}" for tag in tags)]
    subprocess.run([*pip, ROOT, *FOR_TESTS, *wheels], check=True)
    shutil.rmtree(target / "svmstudio")  # its metadata stays, but the checkout is what is tested
    (target / "checkout.pth").write_text(os.path.relpath(ROOT, target))  # relative, so that it needs no drive letter
    stamp.write_text(wanted)


def add_random_numbers(prefix: Path) -> None:
    """Libraries in Rust need ProcessPrng, which Wine 8 lacks. This one forwards it to its older twin, RtlGenRandom."""
    exports = prefix / "bcryptprimitives.def"
    exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    subprocess.run([LINKER, "--shared", "--entry=0", exports, "-o", exports.with_suffix(".dll")], check=True)


def windows(folder: Path) -> tuple[list[str | Path], dict[str, str]]:
    prefix = folder / "windows"
    # Newer Qt needs a library that Wine 8 lacks. pip picks dependencies as for Linux, so Windows' own are named.
    wheels = ["PySide6-Essentials==6.9.3", "colorama", "tzdata"]
    install(prefix, "win-64", ["ucrt"], "Lib/site-packages", ["win_amd64"], wheels)
    # Wine's C library lacks functions that NumPy calls. The rest would ask for downloads, or add to the user's menus.
    overrides = "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe="
    variables = {"WINEPREFIX": str(folder / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": overrides}
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=os.environ | variables, check=True)
    add_random_numbers(prefix)
    # These draw, and so need Qt's native Windows platform, which aborts because Wine 8 has no UISettings class.
    left_out = "-k 'not test_not_separable_is_a_picture_too and not test_a_new_machine_fits'"
    return ["wine", prefix / "python.exe"], variables | {"PYTEST_ADDOPTS": left_out}


def unpack_qt_libraries(state: Path, target: Path) -> None:
    """Debian's, for arm64. apt gets lists of its own, so this system's packages stay as they are."""
    for name in ("lists", "archives"):
        (state / name / "partial").mkdir(parents=True, exist_ok=True)
    (state / "status").touch()
    options = ["APT::Architecture=arm64", "APT::Architectures=arm64", f"Dir::Cache={state}"]
    options += [f"Dir::State={state}", f"Dir::State::status={state}/status"]
    apt = ["apt-get", "-qq", *(f"-o{option}" for option in options)]
    packages = runpy.run_path(str(ROOT / "svmstudio/ui/kit/system.py"))["QT_PACKAGES"].values()
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "install", "--download-only", "--no-install-recommends", *packages], check=True)
    for archive in state.glob("archives/*.deb"):
        subprocess.run(["dpkg-deb", "--extract", archive, state / "unpacked"], check=True)
    (state / "unpacked").rename(target)


def arm(folder: Path) -> tuple[list[str | Path], dict[str, str]]:
    prefix = folder / "arm"
    tags = ["manylinux2014_aarch64", *(f"manylinux_2_{minor}_aarch64" for minor in range(17, GLIBC_MINOR + 1))]
    packages = [f"sysroot_linux-aarch64=2.{GLIBC_MINOR}"]
    install(prefix, "linux-aarch64", packages, f"lib/python{PYTHONS['linux-aarch64']}/site-packages", tags, [])
    debian = folder / "arm-libraries"
    if not debian.exists():
        unpack_qt_libraries(folder / "apt", debian)
    # Python takes this script for sys.executable, so the processes that tests start are emulated too.
    launcher, system = prefix / "bin/emulated", prefix / "aarch64-conda-linux-gnu/sysroot"
    places = [system / "lib64", prefix / "lib", *debian.glob("**/lib/aarch64-linux-gnu")]
    libraries = f"LD_LIBRARY_PATH={':'.join(map(str, places))}"
    qemu = [str(shutil.which("qemu-aarch64")), "-cpu", "neoverse-n1", "-L", str(system), "-E", libraries]
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join([*qemu, "-0", str(launcher), f"{prefix}/bin/python"])} "$@"\n')
    launcher.chmod(0o755)
    return [launcher], {"XDG_CACHE_HOME": str(folder / "cache")}


def relayed(command: list[str | Path], environment: dict[str, str]) -> int:
    """Through pipes, since under Wine 8 Python cannot start with its output sent to a file."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, env=environment, **pipes) as process:
        process.stdin.close()
        while output := process.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.buffer.flush()
    return process.returncode


def main(arguments: list[str]) -> int:
    systems = {"windows": (windows, ["wine", LINKER]), "arm": (arm, ["qemu-aarch64", "apt-get"])}
    if len(arguments) < 2 or arguments[0] not in systems:
        sys.exit(__doc__)
    prepare, programs = systems[arguments[0]]
    if missing := [program for program in ("micromamba", *programs) if not shutil.which(program)]:
        sys.exit(f"Install {' and '.join(missing)}, then try again.")
    folder = Path(arguments[1]).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    python, variables = prepare(folder)
    environment = os.environ | variables | {"QT_QPA_PLATFORM": "offscreen"}
    # First, or the compile would count against the time that some test allows.
    solver = "from svmstudio.core import compiled; compiled.load()"
    pytest = ["-m", "pytest", "-p", "no:cacheprovider", "-o", f"testpaths={' '.join(TESTS)}", *arguments[2:]]
    for step in (["-c", solver], pytest):
        if status := relayed([*python, *step], environment):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
