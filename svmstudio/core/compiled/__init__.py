"""The compiled loops. Each module loads on first use, since loading numba takes longer than opening the window.

Points are (2, n) arrays here, so that each coordinate is contiguous, and multipliers are signed: β = αy.
"""

import hashlib
import importlib
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

import platformdirs

if TYPE_CHECKING:
    from svmstudio.core.compiled import kkt, rows, smo, sums

__all__ = ["kkt", "rows", "smo", "sums"]


def __getattr__(name: str) -> ModuleType:
    if name not in __all__:
        raise AttributeError(name)
    return importlib.import_module(f"{__name__}.{name}")


@cache
def cache_folder() -> Path:
    """Named after all the sources, because numba alone misses an edit to a function in another file."""
    here = Path(__file__).parent
    digest = hashlib.sha256(f"{here}{sys.version}{version('numba')}".encode())
    for source in [*sorted(here.glob("*.py")), here.parent / "kernels.py"]:
        digest.update(source.read_bytes())
    return platformdirs.user_cache_path("svmstudio", appauthor=False) / digest.hexdigest()[:16]


def is_cached() -> bool:
    return all(any(cache_folder().glob(f"*/{name}.*.nbi")) for name in __all__)


def load() -> None:
    """Load every loop, compiling those that are not cached."""
    for name in __all__:
        __getattr__(name)
