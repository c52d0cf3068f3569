"""Each route to a kernel sum gives what the definition gives, to rounding."""

import numpy as np
import pytest

from svmstudio.core.arrays import finish
from svmstudio.core.compiled import threads
from svmstudio.core.kernels.families import FAMILIES, Kernel
from svmstudio.core.kernels.gram import gram
from svmstudio.core.kernels.sums import KernelSum, kernel_sum
from tests.core.truth import EPSILON, kernel_matrix

KERNELS = [
    *(Kernel(name, 0.7) for name in FAMILIES),
    *(Kernel("poly", 0.3, degree, coef0) for degree in (1, 2, 7, 10) for coef0 in (0, 2)),
    *(Kernel("rbf", gamma) for gamma in (1e-6, 20, 1e6)),
    Kernel("sigmoid", 50, coef0=-3),
]


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
def test_rows_follow_the_definition(kernel):
    first, second = np.random.default_rng(0).normal(size=(2, 37, 2))
    expected = kernel_matrix(kernel, first, second)
    assert gram(kernel, first, second) == pytest.approx(expected, abs=1e-13 * np.abs(expected).max() + 1e-100)


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
@pytest.mark.parametrize("count", [0, 5, 900])
def test_sums_follow_the_definition(kernel, count):
    rng = np.random.default_rng(count)
    sources, beta = rng.normal(size=(count, 2)), rng.normal(size=count) * (rng.random(count) < 0.8)
    targets = rng.normal(size=(301, 2)) * np.geomspace(0.1, 100, 301)[:, None]  # some far outside any lattice
    matrix = kernel_matrix(kernel, targets, sources)
    sums = finish(kernel_sum(kernel, sources.T.copy(), beta, 100_000).at(targets.T.copy()))
    lengths = [np.sqrt(np.abs(kernel_matrix(kernel, X, X).diagonal()) + 1) for X in (targets, sources)]
    size = lengths[0] * (lengths[1] @ np.abs(beta))
    assert (np.abs(sums - matrix @ beta) <= 50 * EPSILON * size).all()


def test_a_growing_sum_moves_onto_the_lattice_and_yields_while_it_works(monkeypatch):
    monkeypatch.setattr(threads, "TURN_SECONDS", 0)
    rng, kernel = np.random.default_rng(1), Kernel("rbf", 2.0)
    points, beta, targets = rng.normal(size=(2, 30_000)), rng.normal(size=30_000), rng.normal(size=(2, 50))
    total = KernelSum(kernel, points, 30_000)
    for first, last in ((0, 10), (10, 30), (30, 2000), (2000, 30_000)):
        total.add(points[:, first:last].copy(), beta[first:last])
        expected = kernel_matrix(kernel, targets.T, points.T[:last]) @ beta[:last]
        assert finish(total.at(targets)) == pytest.approx(expected, abs=EPSILON * np.abs(beta[:last]).sum() * 4)
        assert (total.lattice is not None) == (last > 30)
    assert len(list(total.at(points))) > 1


@pytest.mark.parametrize("count", [1, 3])
def test_threads_do_each_piece_once_and_nothing_while_suspended(count, monkeypatch):
    monkeypatch.setattr(threads, "TURN_SECONDS", 0)
    steps = []

    def piece(number):
        for step in range(number):
            steps.append((number, step))
            yield None

    work = threads.in_threads(map(piece, range(9)), count)
    next(work)
    assert len(steps) == count
    finish(work)
    assert sorted(steps) == [(number, step) for number in range(9) for step in range(number)]
