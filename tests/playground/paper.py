"""The homework problem, and the KKT conditions in plain fractions, with none of the product's code."""

from fractions import Fraction

import numpy as np

from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.settings import Settings

X, Y = [(1, 2), (2, 3), (3, 3), (2, 1), (3, 2)], [1, 1, 1, -1, -1]


def homework(mode="soft", gamma=1.0, **settings):
    scene = edits.new_scene(np.array(X, float), np.array(Y, float), Settings(mode, **settings))
    return edits.configure(scene, gamma=gamma)


def linear(x, z):
    return x[0] * z[0] + x[1] * z[1]


def squared(x, z, constant=1):
    return (linear(x, z) + constant) ** 2


def values(X, y, alpha, b, kernel=linear):
    return [sum(a * label * kernel(z, x) for z, label, a in zip(X, y, alpha, strict=True) if a) + b for x in X]


def check_kkt(X, y, bounds, alpha, b, slack, w=None, kernel=linear):
    """Return each point's y·f."""
    assert all(type(each) is Fraction for each in (*alpha, b, *slack))
    assert sum(a * label for a, label in zip(alpha, y, strict=True)) == 0
    margins = [label * f for label, f in zip(y, values(X, y, alpha, b, kernel), strict=True)]
    for a, C, margin, xi in zip(alpha, bounds, margins, slack, strict=True):
        assert 0 <= a <= C and xi >= 0 and margin >= 1 - xi
        assert a * (margin - 1 + xi) == 0 and (xi == 0 or a == C)
    if w is not None and kernel is linear:
        assert list(w) == [sum(a * label * x[k] for x, label, a in zip(X, y, alpha, strict=True)) for k in (0, 1)]
    return margins
