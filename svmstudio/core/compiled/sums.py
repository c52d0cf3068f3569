"""The loops behind `core/sums.py`: three routes to Σⱼ βⱼ K(xⱼ, z), all exact to rounding."""

import math

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.core.compiled.jit import Spec, decay, entry, inner
from svmstudio.core.compiled.rows import fill_row
from svmstudio.core.sums import LATTICE_STEP, LATTICE_WINDOW

STRIP = 512  # targets at a time, so that they stay in the first-level cache


@entry("kernel matrix vector matrix")
def term_by_term(kernel: Spec, sources: Floats, beta: Floats, targets: Floats) -> Floats:
    total, row = np.zeros(targets.shape[1]), np.empty(STRIP)
    for first in range(0, len(total), STRIP):
        last = first + STRIP
        x1, x2, part = targets[0][first:last], targets[1][first:last], total[first:last]
        values = row[: len(part)]
        for s in range(len(beta)):
            weight = beta[s]
            if weight != 0:
                fill_row(kernel, sources[0, s], sources[1, s], x1, x2, values)
                for t in range(len(part)):
                    part[t] += weight * values[t]
    return total


@entry("matrix matrix vector matrix")
def add_moments(terms: Floats, sources: Floats, beta: Floats, polynomial: Floats) -> None:
    """polynomial[a, b] += terms[a, b] Σ β x₁ᵃ x₂ᵇ."""
    x1, x2, outer, term = sources[0], sources[1], beta.copy(), np.empty(len(beta))
    for a in range(len(terms)):
        for s in range(len(beta)):
            term[s] = outer[s]
            outer[s] *= x1[s]
        for b in range(len(terms) - a):
            moment = 0.0
            for s in range(len(beta)):
                moment += term[s]
                term[s] *= x2[s]
            polynomial[a, b] += terms[a, b] * moment


@entry("matrix matrix")
def horner(polynomial: Floats, targets: Floats) -> Floats:
    x1, x2, total, part = targets[0], targets[1], np.zeros(targets.shape[1]), np.zeros(targets.shape[1])
    for a in range(len(polynomial) - 1, -1, -1):
        for b in range(len(polynomial) - 1 - a, -1, -1):
            coefficient = polynomial[a, b]
            for t in range(len(total)):
                part[t] = part[t] * x2[t] + coefficient
        for t in range(len(total)):
            total[t] = total[t] * x1[t] + part[t]
            part[t] = 0.0
    return total


@inner
def _window(position: float, size: int, weights: Floats) -> int:
    """Weigh the lattice nodes around a position, counted in nodes from the centre; return the first of them."""
    first = min(max(np.floor(position) + size // 2 - (LATTICE_WINDOW // 2 - 1), 0.0), size - LATTICE_WINDOW)
    offset = position - (first - size // 2)
    for node in range(len(weights)):
        weights[node] = decay(2 * LATTICE_STEP**2 * (offset - np.int32(node)) ** 2)
    return int(first)


@entry("float matrix vector matrix")
def spread(gamma: float, sources: Floats, beta: Floats, lattice: Floats) -> None:
    across, down, scale = np.empty(LATTICE_WINDOW), np.empty(LATTICE_WINDOW), math.sqrt(gamma) / LATTICE_STEP
    nodes, (height, width) = lattice.reshape(-1), lattice.shape
    for s in range(len(beta)):
        if beta[s] != 0:
            corner = _window(sources[0, s] * scale, width, across) + width * _window(
                sources[1, s] * scale, height, down
            )
            for row in range(LATTICE_WINDOW):
                weight = beta[s] * down[row]
                for column in range(len(across)):
                    nodes[np.uint64(corner + row * width + column)] += weight * across[column]


@entry("float matrix matrix")
def gather(gamma: float, lattice: Floats, targets: Floats) -> Floats:
    across, down, scale = np.empty(LATTICE_WINDOW), np.empty(LATTICE_WINDOW), math.sqrt(gamma) / LATTICE_STEP
    nodes, (height, width), totals = lattice.reshape(-1), lattice.shape, np.empty(targets.shape[1])
    for t in range(len(totals)):
        corner = _window(targets[0, t] * scale, width, across) + width * _window(targets[1, t] * scale, height, down)
        total = 0.0
        for column in range(len(across)):
            part = 0.0
            for row in range(LATTICE_WINDOW):
                part += down[row] * nodes[np.uint64(corner + row * width + column)]
            total += part * across[column]
        totals[t] = total * (4 * LATTICE_STEP**2 / math.pi)
    return totals
