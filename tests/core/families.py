"""The tests and the benchmark share these seeded problems: some that are each hard in one way, and wide tables."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from svmstudio.playground.scenes.samples import Recipe

SHAPES = ("clouds", "overlap", "moons", "rings", "spirals")
Case = tuple[str, np.ndarray, np.ndarray, dict[str, Any]]  # a name, X, y and the settings for `fit`


def ill_conditioned(seed: int) -> Iterator[Case]:
    def draw(offset: int) -> tuple[np.ndarray, np.ndarray]:
        return Recipe(SHAPES[(seed + offset) % len(SHAPES)], 200, 1.5, seed).draw()

    for offset, kernel in enumerate(("linear", "poly", "rbf", "laplacian", "quadratic")):
        X, y = draw(offset)
        for C in (1e-4, 1e3, 1e6):
            yield f"C = {C:g}", X, y, {"kernel": kernel, "C": C}
        if kernel != "quadratic":  # its fourth powers would be 1e16 apart
            yield "scales 1e4 apart", X * [1, 1e4], y, {"kernel": kernel}
        if kernel in ("linear", "rbf", "laplacian"):  # the others change when the origin moves
            yield "1e6 from the origin", X + 1e6, y, {"kernel": kernel}
        flips = np.where(np.arange(100) % 5, 1, -1)
        yield "twins", np.vstack([X[::2], X[::2]]), np.concatenate([y[::2], y[::2] * flips]), {"kernel": kernel}
        yield "integer grid", np.round(X), y, {"kernel": kernel}
    for degree in (6, 8, 10):
        yield f"degree {degree}", *draw(degree), {"kernel": "poly", "degree": degree}


def wide_table(shape: str, n: int, d: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """The columns are correlated, with spread 1. The classes "overlap", are "apart", or have a "curved" boundary."""
    rng = np.random.default_rng(seed)
    hidden = rng.normal(size=(n, 5))
    X = hidden @ rng.normal(size=(5, d)) + rng.normal(size=(n, d))
    side = hidden[:, 0] * hidden[:, 1] + np.sin(2 * hidden[:, 2]) if shape == "curved" else hidden[:, 0]
    y = np.where(side + (0.5 if shape == "overlap" else 0.0) * rng.normal(size=n) > 0, 1.0, -1.0)
    if shape == "apart":
        X += np.outer(y, rng.normal(size=d)) * 3 / d**0.5
    return (X - X.mean(axis=0)) / X.std(axis=0), y
