"""The compiled loops. Each module loads on first use, since loading numba takes longer than opening the window.

Points are (2, n) arrays here, so that each coordinate is contiguous, and multipliers are signed: |β| = α.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from svmstudio.core.compiled.cache import cache_folder

if TYPE_CHECKING:
    from svmstudio.core.compiled import candidates, kkt, perceptron, rows, smo, sums, swaps, textbook

__all__ = ["candidates", "kkt", "perceptron", "rows", "smo", "sums", "swaps", "textbook"]


def __getattr__(name: str) -> ModuleType:
    if name not in __all__:
        raise AttributeError(name)
    return importlib.import_module(f"{__name__}.{name}")


def is_cached() -> bool:
    return all(any(cache_folder().glob(f"*/{name}.*.nbi")) for name in __all__)


def load() -> None:
    """Load every loop, compiling those that are not cached."""
    for name in __all__:
        __getattr__(name)
