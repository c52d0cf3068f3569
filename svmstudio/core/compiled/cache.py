"""Where the compiled loops are kept between starts."""

import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

_COMPILED_IN = (
    "arrays",
    "dual",
    "formulas/parser",
    "formulas/program",
    "kernels",
    "review",
    "rules",
)  # modules outside this package whose contents the loops hold


@cache
def cache_folder() -> Path:
    """Named after all the sources, because numba alone misses an edit to a function in another file."""
    from importlib.metadata import version  # these two take longer to import than a small fit takes

    import platformdirs

    if getattr(sys, "frozen", False):  # a packaged application has no sources, and only ever changes as a whole
        program = Path(sys.executable).stat()
        digest = hashlib.sha256(f"{sys.version}{program.st_size} {program.st_mtime_ns}".encode())
    else:
        here = Path(__file__).parent
        digest = hashlib.sha256(f"{here}{sys.version}{version('numba')}".encode())
        for source in [*sorted(here.glob("*.py")), *(here.parent / f"{name}.py" for name in _COMPILED_IN)]:
            digest.update(source.read_bytes())
    return platformdirs.user_cache_path("svmstudio", appauthor=False) / digest.hexdigest()[:16]


def source_of(function: Callable[..., Any]) -> str:
    """numba caches only a function whose file exists, so in a packaged application an empty one stands in."""
    if not getattr(sys, "frozen", False):
        return function.__code__.co_filename
    stand_in = cache_folder() / f"{_module_of(function)}.py"
    with suppress(OSError):  # it exists already, or there will be no cache
        stand_in.parent.mkdir(parents=True, exist_ok=True)
        stand_in.touch(exist_ok=False)
    return str(stand_in)


def holds(function: Callable[..., Any]) -> bool:
    return any(cache_folder().glob(f"*/{_module_of(function)}.{function.__name__}-*.nbc"))


def _module_of(function: Callable[..., Any]) -> str:
    return function.__module__.rpartition(".")[2]
