"""Define each kernel by one row of its Gram matrix."""

import numpy as np

from svmstudio.core.arrays import Floats, Indices, Matrix
from svmstudio.core.compiled.interpreter import interpret
from svmstudio.core.compiled.loops import apart, entry, inner
from svmstudio.core.compiled.records import KernelSpec
from svmstudio.core.compiled.vector import Lanes, decay, lanes, larger, summed

KERNELS = "linear", "poly", "rbf", "laplacian", "sigmoid", "quadratic", "custom", "features"  # by their codes
LINEAR, POLY, RBF, LAPLACIAN, SIGMOID, QUADRATIC = range(6)
NEAR = 1 / 64  # of ‖z‖²: a smaller squared distance from z loses too many digits if it comes from dot products
BROAD = 16.0  # up to this γ‖z‖², those digits do not reach a Gaussian


@inner
def _power(kernel: KernelSpec, product: Lanes) -> Lanes:
    base = kernel.gamma * product + kernel.coef0
    power: Lanes = 1.0
    for bit in (1, 2, 4, 8):  # by squaring, for a degree up to 15
        power *= base if kernel.degree & bit else 1.0
        base *= base
    return power


@inner
def _sigmoid(kernel: KernelSpec, product: Lanes) -> Lanes:
    argument = kernel.gamma * product + kernel.coef0
    small = decay(2 * abs(argument))
    return np.copysign((1 - small) / (1 + small), argument)


@inner
def add_scaled(total: Floats, scale: float, values: Floats) -> None:
    for t in lanes(len(values)):
        total[t] += scale * values[t]


@inner
def _is_radial(kernel: KernelSpec) -> bool:
    return kernel.code in (RBF, LAPLACIAN)


@apart
def _apply(kernel: KernelSpec, row: Floats) -> None:
    """Turn dot products into kernel values, or squared distances if the kernel is radial."""
    code, gamma = kernel.code, kernel.gamma
    if code == POLY:
        for t in lanes(len(row)):
            row[t] = _power(kernel, row[t])
    elif code == RBF:
        for t in lanes(len(row)):
            row[t] = decay(gamma * row[t])
    elif code == LAPLACIAN:
        for t in lanes(len(row)):
            row[t] = np.sqrt(row[t])
        for t in lanes(len(row)):
            row[t] = decay(gamma * row[t])
    elif code == SIGMOID:
        for t in lanes(len(row)):
            row[t] = _sigmoid(kernel, row[t])
    elif code != LINEAR:
        raise NotImplementedError("a kernel in FAMILIES has no case here")


@inner
def _term(is_radial: bool, x: Lanes, z: float) -> Lanes:
    return (x - z) ** 2 if is_radial else x * z


@inner
def fill_row(kernel: KernelSpec, z1: float, z2: float, x1: Floats, x2: Floats, row: Floats) -> None:
    """Set row[t] = K(x[t], z) in the plane. Two short loops keep the processor busier than one long one."""
    if kernel.code == QUADRATIC:
        for t in lanes(len(row)):
            first, second = x1[t] * z1, x2[t] * z2
            row[t] = first * first + second * second + first + second + first * second
    elif len(kernel.program):
        interpret(kernel.program, kernel.gamma, z1, z2, x1, x2, row)
    else:
        is_radial = _is_radial(kernel)
        for t in lanes(len(row)):
            row[t] = _term(is_radial, x1[t], z1) + _term(is_radial, x2[t], z2)
        if kernel.code != LINEAR:
            _apply(kernel, row)


@apart
def fill_wide_row(kernel: KernelSpec, points: Matrix, s: int, row: Floats) -> None:
    """Set row[t] = K(x[t], x[s]). Four columns at a time make a quarter of the passes over the row."""
    is_radial, odd = _is_radial(kernel), len(points) % 4
    row.fill(0.0)
    for k in range(odd):
        x, z = points[k], points[k, s]
        for t in lanes(len(row)):
            row[t] += _term(is_radial, x[t], z)
    for k in range(odd, len(points), 4):
        x1, x2, x3, x4 = points[k], points[k + 1], points[k + 2], points[k + 3]
        z1, z2, z3, z4 = x1[s], x2[s], x3[s], x4[s]
        for t in lanes(len(row)):
            first = _term(is_radial, x1[t], z1) + _term(is_radial, x2[t], z2)
            row[t] += first + _term(is_radial, x3[t], z3) + _term(is_radial, x4[t], z4)
    _apply(kernel, row)


@entry
def from_products(
    kernel: KernelSpec, sources: Matrix, targets: Matrix, squares: Floats, first: int, matrix: Matrix
) -> None:
    """Turn dot products into kernel values, in place. `matrix` has a row for each of `sources`, which are (m, d).

    Only the columns from `first` on change, for as many targets as `squares` has a ‖x‖².
    """
    for s in range(len(sources)):
        row, z = matrix[s][first : first + len(squares)], sources[s]
        if _is_radial(kernel):
            own = 0.0
            for k in lanes(len(z)):
                own += summed(z[k] * z[k])
            for t in lanes(len(row)):
                row[t] = larger(own + squares[t] - 2 * row[t], 0.0)
            if kernel.code == LAPLACIAN or kernel.gamma * own > BROAD:
                for t in np.flatnonzero(row < NEAR * own):
                    distance = 0.0
                    for k in lanes(len(z)):
                        distance += summed((targets[k, first + t] - z[k]) ** 2)
                    row[t] = distance
        _apply(kernel, row)


@entry
def add_rows(total: Floats, rows: Matrix, slots: Indices, weights: Floats) -> None:
    for s in range(len(slots)):
        add_scaled(total, weights[s], rows[slots[s]])


@entry
def copy_entries(rows: Matrix, slots: Indices, columns: Indices, copy: Matrix) -> None:
    """Set copy[s, t] = rows[slots[s], columns[t]]."""
    for s in range(len(slots)):
        row, own = rows[slots[s]], copy[s]
        for t in lanes(len(columns)):
            own[t] = row[np.uint64(columns[t])]  # unsigned, which spares a test for counting from the end


@inner
def _fill_diagonal(kernel: KernelSpec, x1: Floats, x2: Floats, values: Floats) -> None:
    for t in range(len(values)):
        fill_row(kernel, x1[t], x2[t], x1[t : t + 1], x2[t : t + 1], values[t : t + 1])


@entry
def diagonal(kernel: KernelSpec, points: Matrix) -> Floats:
    """Return K(x, x) for every point."""
    values = np.zeros(points.shape[1])
    if kernel.code == QUADRATIC or len(kernel.program):
        _fill_diagonal(kernel, points[0], points[1], values)
        return values
    for k in range(0 if _is_radial(kernel) else len(points)):
        x = points[k]
        for t in lanes(len(values)):
            values[t] += x[t] * x[t]
    _apply(kernel, values)
    return values


@entry
def gram(kernel: KernelSpec, first: Matrix, second: Matrix) -> Matrix:
    """Take points of the plane."""
    matrix = np.empty((first.shape[1], second.shape[1]))
    for t in range(len(matrix)):
        fill_row(kernel, first[0, t], first[1, t], second[0], second[1], matrix[t])
    return matrix
