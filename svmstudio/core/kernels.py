"""The kernels. A new one is an entry in `FAMILIES` and its definition in `compiled/rows.py`."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.limits import MAX_DEGREE

Terms = dict[tuple[int, int], float]  # K(x, z) = Σ terms[a, b] (x₁z₁)ᵃ (x₂z₂)ᵇ


@dataclass(frozen=True)
class Family:
    title: str
    formula: str  # LaTeX, with <name> where a parameter's value goes
    parameters: tuple[str, ...] = ()
    radial: bool = False  # K depends on the distance alone, and any distinct points can be separated
    mercer: bool = True
    gamma_power: float = 1.0  # γ is in units of 1/length², to this power
    terms: Callable[["Kernel"], Terms] | None = None  # for a kernel that is a polynomial
    features: tuple[tuple[int, int], ...] = ()  # the powers of x₁ and x₂ in an explicit map


def _multinomial(kernel: "Kernel") -> Terms:
    degree = kernel.degree
    return {
        (a, b): math.comb(degree, a) * math.comb(degree - a, b) * kernel.gamma ** (a + b) * kernel.coef0**rest
        for a in range(degree + 1)
        for b in range(degree + 1 - a)
        if (rest := degree - a - b) == 0 or kernel.coef0 > 0
    }


FAMILIES = {
    "linear": Family("Linear", r"x \cdot z", features=((1, 0), (0, 1))),
    "poly": Family(
        "Polynomial",
        r"(<gamma>\, x \cdot z + <coef0>)^{<degree>}",
        ("degree", "gamma", "coef0"),
        terms=_multinomial,
    ),
    "rbf": Family("RBF (Gaussian)", r"\exp(-<gamma>\, \|x - z\|^2)", ("gamma",), radial=True),
    "laplacian": Family("Laplacian", r"\exp(-<gamma>\, \|x - z\|)", ("gamma",), radial=True, gamma_power=0.5),
    "sigmoid": Family("Sigmoid", r"\tanh(<gamma>\, x \cdot z + <coef0>)", ("gamma", "coef0"), mercer=False),
    "quadratic": Family(
        "Quadratic map",
        r"\phi(x) \cdot \phi(z)",
        features=((2, 0), (0, 2), (1, 0), (0, 1), (1, 1)),
    ),
}
CODES = {name: code for code, name in enumerate(FAMILIES)}
MAX_PARAMETER = 1e25  # its tenth power is still finite


@dataclass(frozen=True)
class Kernel:
    name: str = "linear"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0

    def __post_init__(self) -> None:
        if self.name not in FAMILIES:
            raise ValueError(f"unknown kernel {self.name!r}: choose from {', '.join(FAMILIES)}")
        if not 0 < self.gamma <= MAX_PARAMETER:
            raise ValueError(f"gamma must be above 0 and at most {MAX_PARAMETER:g}, not {self.gamma:g}")
        if not 1 <= self.degree <= MAX_DEGREE:
            raise ValueError(f"degree must be from 1 to the limit of {MAX_DEGREE}, not {self.degree}")
        if not abs(self.coef0) <= MAX_PARAMETER:
            raise ValueError(f"coef0 must lie within ±{MAX_PARAMETER:g}, not {self.coef0:g}")
        if self.coef0 < 0 and self.name == "poly":
            raise ValueError(f"the polynomial kernel needs coef0 ≥ 0, not {self.coef0:g}")

    @property
    def family(self) -> Family:
        return FAMILIES[self.name]

    @property
    def spec(self) -> tuple[int, float, int, float]:
        """This kernel as the compiled loops take it."""
        return CODES[self.name], float(self.gamma), self.degree, float(self.coef0)

    @property
    def terms(self) -> Floats | None:
        """`Terms` as a square array, or None when the kernel is not a polynomial."""
        return _term_table(self)

    @property
    def order(self) -> int | None:
        """The degree of f as a polynomial in x, if it is one."""
        return None if self.terms is None else len(self.terms) - 1

    @property
    def slope(self) -> float:
        """The factor of x·z in a kernel of order 1."""
        assert self.terms is not None
        return float(self.terms[1, 0])

    @property
    def shift_invariant(self) -> bool:
        """Whether moving all the points together only moves the boundary with them."""
        return self.family.radial or self.order == 1


@lru_cache(maxsize=64)
def _term_table(kernel: Kernel) -> Floats | None:
    family = kernel.family
    terms = family.terms(kernel) if family.terms else dict.fromkeys(family.features, 1.0)
    if not terms:
        return None
    size = max(map(sum, terms)) + 1
    table = np.zeros((size, size))
    for powers, weight in terms.items():
        table[powers] = weight
    return table


def monomials(X: Floats, powers: Indices) -> Floats:
    """x₁ᵃ x₂ᵇ for each point (a row) and each (a, b) in `powers` (a column)."""
    return X[:, :1] ** powers[:, 0] * X[:, 1:] ** powers[:, 1]


def default_gamma(X: Floats, kernel: str = "rbf") -> float:
    """1 / (var x₁ + var x₂) in the kernel's own units, so that neither a shift nor the data's unit matters."""
    if len(X) < 2:
        return 1.0
    offsets = X - X.sum(axis=0) / len(X)
    spread = float(np.vdot(offsets, offsets)) / len(X)
    return convert_gamma(1 / spread, "rbf", kernel) if spread > 0 else 1.0


def convert_gamma(gamma: float, source: str, target: str) -> float:
    """The γ that gives the `target` kernel the reach that this one gives the `source`."""
    converted = gamma ** (FAMILIES[target].gamma_power / FAMILIES[source].gamma_power)
    # Rounded, so that the order of the rows cannot reach the last digit.
    return min(max(float(f"{converted:.12g}"), sys.float_info.min), MAX_PARAMETER)
