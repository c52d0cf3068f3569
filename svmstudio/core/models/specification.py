"""Every way in shares this specification of a model. It is checked once, when it is made."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

from svmstudio.core.data.dataset import Dataset
from svmstudio.core.data.weights import EVEN, ClassWeights, balanced, check_class_weights
from svmstudio.core.kernels.families import Kernel, default_gamma, family_of
from svmstudio.core.limits import DEFAULT_TOL, MAX_COORDINATE, MAX_TYPED_POINTS, check_point_count
from svmstudio.core.solver.rules import DEFAULT_RULE, MAX_RULE_POINTS, check_rule
from svmstudio.core.tasks.classification import CLASSIFICATION
from svmstudio.core.tasks.multiclass import ONE_AGAINST_ONE, check_scheme
from svmstudio.core.tasks.task import Task
from svmstudio.language import marked, tr

MIN_NU = 1e-6
MIN_C, MAX_C = 1e-100, 1e100  # times the square of any coordinate, these stay finite and above 0

_shared_kernel = lru_cache(64, typed=True)(Kernel)  # so that what follows from a kernel is worked out once


@dataclass(frozen=True, kw_only=True)
class Specification:
    task: Task = CLASSIFICATION
    C: float = 1.0
    nu: float = 0.1
    epsilon: float = 0.1
    kernel: str = Kernel.name
    gamma: float | None = None  # None suits the data
    degree: int = Kernel.degree
    coef0: float = Kernel.coef0
    formula: str = ""  # of a typed kernel; empty for its example
    class_weights: ClassWeights | None = EVEN  # None balances the data
    multiclass: str = ONE_AGAINST_ONE
    tol: float = DEFAULT_TOL
    pairs_only: bool = False
    rule: str = DEFAULT_RULE
    seed: int = 0

    def __post_init__(self) -> None:
        C, nu, is_mercer = self.C, self.nu, self.kernel_function.family.mercer  # which checks the kernel
        if not (MIN_C <= C <= MAX_C or math.inf == C):
            message = marked("C must be positive, from {least:g} to {most:g} or inf, not {C:g}")
            raise ValueError(tr(message, least=MIN_C, most=MAX_C, C=C))
        if math.inf == C and not is_mercer:
            raise ValueError(tr("the {name} kernel has no hard margin: give a finite C", name=self.kernel))
        if not MIN_NU <= nu <= 1 - MIN_NU:
            message = marked("nu must lie between 0 and 1, at least {least:g} from both, not {nu:g}")
            raise ValueError(tr(message, least=MIN_NU, nu=nu))
        if not 0 <= self.epsilon <= MAX_COORDINATE:
            message = marked("epsilon must be from 0 to {most:g}, not {epsilon:g}")
            raise ValueError(tr(message, most=MAX_COORDINATE, epsilon=self.epsilon))
        if not 0 < self.tol < 1:
            raise ValueError(tr("tol must lie between 0 and 1, not {tol:g}", tol=self.tol))
        check_class_weights(self.class_weights or EVEN)
        check_scheme(self.multiclass)
        check_rule(self.rule, self.seed)

    @cached_property
    def kernel_function(self) -> Kernel:
        is_typed = family_of(self.kernel).typed
        gamma = Kernel.gamma if self.gamma is None else self.gamma
        return _shared_kernel(self.kernel, gamma, self.degree, self.coef0, self.formula if is_typed else "")

    @property
    def has_gamma(self) -> bool:
        return "gamma" in self.kernel_function.family.parameters

    @property
    def only_pairs(self) -> bool:
        return self.pairs_only or self.rule != DEFAULT_RULE

    def check_size(self, points: int) -> None:
        check_point_count(points)
        if self.rule != DEFAULT_RULE and points > MAX_RULE_POINTS:
            message = marked("the pair rule {name} has a limit of {limit:,} points, and this is {count:,}")
            raise ValueError(tr(message, name=self.rule, limit=MAX_RULE_POINTS, count=points))
        if self.kernel_function.family.typed and points > MAX_TYPED_POINTS:
            message = marked("a typed kernel has a limit of {limit:,} points, and this is {count:,}")
            raise ValueError(tr(message, limit=MAX_TYPED_POINTS, count=points))

    def for_data(self, data: Dataset) -> Self:
        """Fill in the γ and the class weights that depend on the data."""
        if self.gamma is None and self.has_gamma:
            return replace(self, gamma=default_gamma(data.of_present(data.points), self.kernel)).for_data(data)
        return self if self.class_weights else replace(self, class_weights=balanced(data.of_present(data.y)))

    def fastest(self) -> Self:
        """Drop the limits on the solver's steps, for a run that nobody steps through."""
        return replace(self, pairs_only=False, rule=DEFAULT_RULE) if self.only_pairs else self
