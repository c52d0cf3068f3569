"""Rosenblatt's rule goes round the points in their order, and adds each one that the line gets wrong."""

from svmstudio.core.arrays import Floats, Matrix
from svmstudio.core.compiled.loops import entry


@entry
def sweep(X: Matrix, y: Floats, line: Floats, rounds: int) -> tuple[int, int]:
    """Update (w, b) in place for some rounds; return the mistakes in all of them, and in the last."""
    total = mistakes = 0
    for _ in range(rounds):
        mistakes = 0
        for t in range(len(y)):
            product = 0.0
            for k in range(X.shape[1]):
                product += line[k] * X[t, k]
            if y[t] * (product + line[-1]) <= 0:
                for k in range(X.shape[1]):
                    line[k] += y[t] * X[t, k]
                line[-1] += y[t]
                mistakes += 1
        total += mistakes
        if not mistakes:
            break
    return total, mistakes
