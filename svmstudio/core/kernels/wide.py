"""Compute kernel values on more than two columns, from a matrix product in tiles. Points are (d, n)."""

import numpy as np

from svmstudio.core import compiled
from svmstudio.core.arrays import Floats, Work
from svmstudio.core.kernels.families import Kernel

TILE_COST = 60_000_000  # multiplications between chances to cancel
VALUE_COST = 40  # of turning a product into a kernel value, in multiplications
TILE_HEIGHT = 256  # sources, among which the cost of reading the targets is shared
BAND_VALUES = 3_000_000  # in a tile's whole rows, since the system clears all that memory at the first touch
STRIP = 2_048  # targets of a sum at a time, so that their values stay in the processor's cache


def squared_lengths(points: Floats) -> Floats:
    return np.einsum("kt,kt->t", points, points)


def fill_gram(
    kernel: Kernel, sources: Floats, targets: Floats, matrix: Floats, squares: Floats | None = None
) -> Work[None]:
    """Set a row for each source and a column for each target. `squares` are the targets' `squared_lengths`."""
    squares = squared_lengths(targets) if squares is None else squares
    is_symmetric, count = sources is targets, targets.shape[1]
    height = min(TILE_HEIGHT, BAND_VALUES // max(count, 1) + 1)
    for top in range(0, sources.shape[1], height):
        bottom = top + height
        own, band = np.ascontiguousarray(sources[:, top:bottom].T), matrix[top:bottom]
        width = TILE_COST // (len(own) * (len(targets) + VALUE_COST))
        for first in range(top if is_symmetric else 0, count, width):
            columns = slice(first, first + width)
            np.matmul(own, targets[:, columns], out=band[:, columns])
            compiled.rows.from_products(kernel.spec, own, targets, squares[columns], first, band)
            if is_symmetric:
                below = slice(max(first, bottom), first + width)
                matrix[below, top:bottom] = band[:, below].T
            yield None


def wide_sums(kernel: Kernel, sources: Floats, beta: Floats, targets: Floats) -> Work[Floats]:
    sums = np.zeros(targets.shape[1])
    room = np.empty(min(len(beta), TILE_HEIGHT) * min(len(sums), STRIP))
    for first in range(0, len(sums), STRIP):
        strip = np.ascontiguousarray(targets[:, first : first + STRIP])
        squares = squared_lengths(strip)
        for top in range(0, len(beta), TILE_HEIGHT):
            weights = beta[top : top + TILE_HEIGHT]
            tile = room[: len(weights) * len(squares)].reshape(len(weights), -1)
            yield from fill_gram(kernel, sources[:, top : top + TILE_HEIGHT], strip, tile, squares)
            sums[first : first + STRIP] += weights @ tile
    return sums
