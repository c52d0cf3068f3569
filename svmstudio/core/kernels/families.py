"""Define the kernels. A new one is an entry in `FAMILIES` and its definition in `compiled/rows.py`."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.compiled.records import KernelSpec
from svmstudio.core.compiled.rows import KERNELS
from svmstudio.core.kernels.formulas.parser import FormulaError, Node, parse_formula
from svmstudio.core.kernels.formulas.program import NO_PROGRAM, dot_product, program_of
from svmstudio.core.kernels.formulas.writing import as_latex, as_numpy
from svmstudio.core.limits import MAX_DEGREE
from svmstudio.language import marked, tr

type Terms = dict[tuple[int, int], float]  # K(x, z) = Σ terms[a, b] (x₁z₁)ᵃ (x₂z₂)ᵇ


@dataclass(frozen=True)
class Family:
    """A family describes a kernel. Other code asks for these properties, and never for a kernel's name."""

    title: str
    formula: str  # LaTeX, with <name> where a parameter's symbol goes
    parameters: tuple[str, ...] = ()
    mercer: bool = True
    radial: bool = False  # K depends on the distance alone, and any distinct points can be separated
    gaussian: bool = False  # so f is smooth, and sums can go by way of a lattice
    gamma_power: float = 1.0  # γ is in units of 1/length², to this power
    signed_coef0: bool = True  # whether coef0 may be negative
    terms: Callable[[Kernel], Terms] | None = None  # for a kernel that is a polynomial
    features: tuple[tuple[int, int], ...] = ()  # the powers of x₁ and x₂ in an explicit map
    numpy: str = ""  # K between the rows of A and B, as the body of a function, if scikit-learn has no such kernel
    typed: bool = False  # so that `mercer` means only that it may be one
    example: str = ""  # the formula that a typed one starts with
    typed_map: tuple[Node, ...] = ()  # its features, if that is what was typed

    @property
    def plain(self) -> bool:
        """Say whether φ(x) is x itself, so that distances and hulls on the canvas are those of feature space."""
        return self.features == ((1, 0), (0, 1))

    @property
    def needs_plane(self) -> bool:
        """Say whether it is written in x₁ and x₂, and so takes no other number of columns."""
        return self.typed or (bool(self.features) and not self.plain)


def _multinomial(kernel: Kernel) -> Terms:
    degree = kernel.degree
    return {
        (a, b): math.comb(degree, a) * math.comb(degree - a, b) * kernel.gamma ** (a + b) * kernel.coef0**rest
        for a in range(degree + 1)
        for b in range(degree + 1 - a)
        if (rest := degree - a - b) == 0 or kernel.coef0 > 0
    }


TYPED_KERNEL, TYPED_MAP = "custom", "features"
FAMILIES = frozendict(
    {
        "linear": Family(marked("Linear"), r"x \cdot z", features=((1, 0), (0, 1))),
        "poly": Family(
            marked("Polynomial"),
            r"(<gamma>\, x \cdot z + <coef0>)^{<degree>}",
            ("degree", "gamma", "coef0"),
            signed_coef0=False,
            terms=_multinomial,
        ),
        "rbf": Family(
            marked("RBF (Gaussian)"), r"\exp(-<gamma>\, \|x - z\|^2)", ("gamma",), radial=True, gaussian=True
        ),
        "laplacian": Family(
            marked("Laplacian"),
            r"\exp(-<gamma>\, \|x - z\|)",
            ("gamma",),
            radial=True,
            gamma_power=0.5,
            numpy="from scipy.spatial.distance import cdist\n\n"
            "# the Euclidean distance, where scikit-learn's laplacian_kernel has the Manhattan one\n"
            "return np.exp(-{gamma!r} * cdist(A, B))",
        ),
        "sigmoid": Family(marked("Sigmoid"), r"\tanh(<gamma>\, x \cdot z + <coef0>)", ("gamma", "coef0"), mercer=False),
        "quadratic": Family(
            marked("Quadratic map"),
            r"\phi(x) \cdot \phi(z)",
            features=((2, 0), (0, 2), (1, 0), (0, 1), (1, 1)),
            numpy="first, second = (np.column_stack([P**2, P, P[:, 0] * P[:, 1]]) for P in (A, B))\n"
            "return first @ second.T",
        ),
        TYPED_KERNEL: Family(
            marked("Typed kernel"), "", ("gamma",), typed=True, example="exp(-gamma*(abs(x1-z1)+abs(x2-z2)))"
        ),
        TYPED_MAP: Family(marked("Typed feature map"), r"\phi(x) \cdot \phi(z)", typed=True, example="x1, x2, x1*x2"),
    }
)
MAX_PARAMETER = 1e25  # its tenth power is still finite


def family_of(name: str) -> Family:
    if name not in FAMILIES:
        raise ValueError(tr("unknown kernel {name!r}: choose from {names}", name=name, names=", ".join(FAMILIES)))
    return FAMILIES[name]


@dataclass(frozen=True)
class Kernel:
    name: str = "linear"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0
    formula: str = ""  # of a typed one; empty for its example

    def __post_init__(self) -> None:
        family_of(self.name)
        if not 0 < self.gamma <= MAX_PARAMETER:
            raise ValueError(
                tr("gamma must be above 0 and at most {most:g}, not {value:g}", most=MAX_PARAMETER, value=self.gamma)
            )
        if not 1 <= self.degree <= MAX_DEGREE:
            raise ValueError(
                tr("degree must be from 1 to the limit of {most}, not {value}", most=MAX_DEGREE, value=self.degree)
            )
        if not abs(self.coef0) <= MAX_PARAMETER:
            raise ValueError(tr("coef0 must lie within ±{most:g}, not {value:g}", most=MAX_PARAMETER, value=self.coef0))
        if not self.family.signed_coef0 and self.coef0 < 0:  # which also parses the formula
            raise ValueError(tr("the {name} kernel needs coef0 ≥ 0, not {value:g}", name=self.name, value=self.coef0))

    @property
    def family(self) -> Family:
        family = FAMILIES[self.name]
        return _typed_family(self.name, self.formula or family.example)[0] if family.typed else family

    @cached_property
    def spec(self) -> KernelSpec:
        family = FAMILIES[self.name]
        program = _typed_family(self.name, self.formula or family.example)[1] if family.typed else NO_PROGRAM
        return KernelSpec(KERNELS.index(self.name), float(self.gamma), self.degree, float(self.coef0), program)

    @cached_property
    def terms(self) -> Floats | None:
        """Return `Terms` as a square array, or None when the kernel is not a polynomial."""
        return _term_table(self)

    def terms_in(self, columns: int) -> Floats | None:
        """Return `terms`. Beyond the plane only a straight kernel has them: a constant, and one for each column."""
        if columns <= 2 or self.terms is None:
            return self.terms
        return np.append(self.terms[0, 0], np.full(columns, self.slope)) if self.straight else None

    def check_columns(self, count: int) -> None:
        if count != 2 and self.family.needs_plane:
            raise ValueError(tr("the {name} kernel needs two columns, not {count:,}", name=self.name, count=count))

    @property
    def order(self) -> int | None:
        """Return the degree of f as a polynomial in x, if it is one."""
        return None if self.terms is None else len(self.terms) - 1

    @property
    def straight(self) -> bool:
        """Say whether the boundary is a hyperplane."""
        return self.order == 1

    @property
    def slope(self) -> float:
        """Return the factor of x·z in a straight kernel."""
        assert self.terms is not None
        return float(self.terms[1, 0])


@lru_cache(maxsize=64)
def _typed_family(name: str, formula: str) -> tuple[Family, Floats]:
    """Return a typed kernel's family and its program."""
    trees = parse_formula(formula, is_map=name == TYPED_MAP)
    tree = dot_product(trees) if name == TYPED_MAP else trees[0]
    source = "(x1, x2), (z1, z2), gamma = A.T[:, :, None], B.T, {gamma!r}\n"
    family = replace(FAMILIES[name], numpy=f"{source}return np.zeros((len(A), len(B))) + ({as_numpy(tree)})")
    if name == TYPED_MAP:
        return replace(family, typed_map=trees), program_of(tree)
    return replace(family, formula=as_latex(tree), parameters=("gamma",) * tree.mentions("gamma")), program_of(tree)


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
    """Return x₁ᵃ x₂ᵇ … for each point (a row) and each (a, b, …) in `powers` (a column)."""
    products = np.ones((len(powers), len(X)), np.result_type(X, float))
    for column, own in zip(X.T, powers.T, strict=True):
        used = np.flatnonzero(own)
        products[used] *= column ** own[used, None]
    return products.T


def default_gamma(X: Floats, kernel: str = "rbf") -> float:
    """Return 1 / Σ var xₖ in the kernel's own units, so that neither a shift nor the data's unit matters."""
    if len(X) < 2:
        return 1.0
    offsets = X - X.sum(axis=0) / len(X)
    spread = float(np.vdot(offsets, offsets)) / len(X)
    return convert_gamma(1 / spread, "rbf", kernel) if spread > 0 else 1.0


def convert_gamma(gamma: float, source: str, target: str) -> float:
    """Return the γ that gives the `target` kernel the reach that this one gives the `source`."""
    converted = gamma ** (FAMILIES[target].gamma_power / FAMILIES[source].gamma_power)
    # Rounded, so that the order of the rows cannot reach the last digit.
    return min(max(float(f"{converted:.12g}"), sys.float_info.min), MAX_PARAMETER)


def suits(name: str, formula: str) -> bool:
    """Say whether the formula is of this typed kind."""
    try:
        trees = parse_formula(formula, is_map=name == TYPED_MAP)
    except FormulaError:
        return False
    return name == TYPED_MAP or trees[0].mentions("z1") or trees[0].mentions("z2")
