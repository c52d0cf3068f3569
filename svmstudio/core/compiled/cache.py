"""Where the compiled loops are kept between starts."""

import hashlib
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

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
    here = Path(__file__).parent
    digest = hashlib.sha256(f"{here}{sys.version}{version('numba')}".encode())
    for source in [*sorted(here.glob("*.py")), *(here.parent / f"{name}.py" for name in _COMPILED_IN)]:
        digest.update(source.read_bytes())
    return platformdirs.user_cache_path("svmstudio", appauthor=False) / digest.hexdigest()[:16]
