"""numba compiles these loops. Until it has, they run as plain Python, and importing them does not load it.

Points are (d, n) arrays here, so that each column is contiguous, and multipliers are signed: |β| = α. Two columns are
"the plane", and one is given a second of zeros. More are "wide".
"""

from svmstudio.core.compiled import candidates, optimality, perceptron, rows, smo, sums, swaps, textbook
from svmstudio.core.compiled.loops import switch

__all__ = ["candidates", "load", "optimality", "perceptron", "rows", "smo", "sums", "swaps", "switch", "textbook"]

load = switch.load
