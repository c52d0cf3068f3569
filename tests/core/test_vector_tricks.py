"""Each trick, compiled, does what its plain Python meaning does."""

import numba
import numpy as np
import pytest
from pytest import approx

from svmstudio.core.arrays import Floats
from svmstudio.core.compiled import jit
from svmstudio.core.compiled.records import LATTICE_WINDOW
from svmstudio.core.compiled.vector import (
    LEAST,
    MAX_TAG,
    NOBODY,
    SHORT_TAG,
    Size,
    add_line,
    decay,
    lanes,
    larger,
    largest,
    pick,
    scratch_line,
    summed,
    tag_of,
    tagged,
)

RNG = np.random.default_rng(0)
WIDTH = Size(compiled=2, plain=3)


def both_ways(function, *arguments):
    return function(*arguments), numba.njit(function)(*arguments)


def test_larger():
    def running(values):
        best = NOBODY
        for value in values:
            best = larger(best, value)
        return best

    values = RNG.normal(size=1001)
    assert both_ways(running, values) == (values.max(), values.max())


def test_decay():
    x = np.concatenate([RNG.uniform(-600, 800, 500), RNG.normal(size=500), [0, 1e300]])
    plain, fast = both_ways(lambda x: [decay(each) for each in x], x)
    assert (np.abs(np.subtract(fast, plain)) <= 3e-16 * (2 + np.abs(x)) * plain + 1e-150).all()


@pytest.mark.parametrize("mask", [SHORT_TAG, MAX_TAG])
def test_a_tagged_maximum_finds_its_place(mask):
    def search(values):
        best = LEAST
        for index in range(len(values)):
            best = largest(best, tagged(values[index], index, mask))
        return tag_of(best, mask), best

    for values in (RNG.normal(size=mask + 1), -np.arange(mask + 1.0, 0, -1), np.ones(9)):
        plain, fast = both_ways(search, values)
        assert plain == fast == (values.argmax(), approx(values.max(), rel=2e-12))


def test_a_tagged_maximum_names_a_point_even_if_all_are_masked():
    def search(masked):
        return tag_of(largest(LEAST, tagged(masked[1], 1, SHORT_TAG)), SHORT_TAG)

    assert both_ways(search, np.full(2, NOBODY)) == (1, 1)


def survey(values: Floats):
    total, most = 0.0, NOBODY
    for t in lanes(1, len(values)):
        total += summed(pick(values[t] > 0, values[t], 0.0))
        most = largest(most, values[t])
    return total, most, WIDTH


def test_lanes_and_sizes(tmp_path, monkeypatch):
    monkeypatch.setattr(jit.cache, "cache_folder", lambda: tmp_path)
    values = np.array([9.0, 1.0, -2.0, 4.0])
    assert survey(values) == (5, 4, 3) and jit.compile_all([survey], {})[survey](values) == (5, 4, 2)


def test_lines():
    def mix(table):
        line, result = scratch_line(), np.zeros((2, LATTICE_WINDOW))
        line[:] = 1.0
        add_line(line, 0, 2.0, table, 5)
        add_line(result, 7, -3.0, line, 0)
        return result

    table = RNG.normal(size=(3, 20))
    plain, fast = both_ways(mix, table)
    assert fast == approx(plain) and plain[0, 7] == approx(-3 * (1 + 2 * table[0, 5]))
