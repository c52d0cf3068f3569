"""Python and the compiled loops hand each other these records."""

from enum import IntEnum
from typing import NamedTuple

from svmstudio.core.arrays import Floats, Indices, Matrix

# exp(−(x−z)²) ∝ ∫ exp(−2(x−t)²) exp(−2(z−t)²) dt, and with this step and window the trapezoid rule errs by 3e-16.
LATTICE_STEP = 0.26
LATTICE_WINDOW = 32


class Block(NamedTuple):
    """A block holds a working set, and the state of the run when work on that set begins."""

    members: Indices
    sums: Floats  # Σ β K at each member, with the members' own multipliers counted as they are in `base`
    base: Floats  # every β, as far as those sums know
    objective: float  # the dual's value
    largest_alpha: float


class Tolerances(NamedTuple):
    aim: float  # the violation at which work on the set ends
    snap: float  # a multiplier within this share of the largest of a bound is put on it
    patience: int  # how many zigzagging updates come before joint steps


class Quota(NamedTuple):
    """A quota says how many points a round takes, beside the violators."""

    free: int  # at most, to start the first working set
    near_misses_each: float  # for each violator
    near_misses_extra: int


class Log(NamedTuple):
    """A log holds the first four fields of `core.solver.trace.Batch`."""

    indices: Indices
    after: Floats
    ends: Indices
    duals: Floats


class Swaps(NamedTuple):
    """Each swap varies one dual by replacing one member with another point or giving it other bounds."""

    members: Indices
    points: Matrix
    target: Floats
    low: Floats
    high: Floats


class CPath(NamedTuple):
    """A path holds one dual at several values of C, and room for what each gives."""

    Cs: Floats  # ascending
    low: Floats  # the bounds at C = 1
    high: Floats
    target: Floats
    betas: Matrix
    biases: Floats  # left as they are for a C that needs the whole solver
    doubts: Floats  # the violation that remains, and rounding


class KernelSpec(NamedTuple):
    """This is a kernel as the compiled loops take it."""

    code: int
    gamma: float
    degree: int
    coef0: float
    program: Floats  # of a typed one


class Reason(IntEnum):
    SECOND_ORDER = 0
    MAX_VIOLATION = 1
    PLATT_LARGEST = 2  # the free partner with the largest |Eᵢ − Eⱼ|
    PLATT_FREE = 3  # some free partner
    PLATT_ANY = 4
    RANDOM = 5
    FALLBACK = 6  # the rule found no pair, so the most violating one stood in
    BY_HAND = 7
    REPLAYED = 8  # the rule chose it, before the user branched off
