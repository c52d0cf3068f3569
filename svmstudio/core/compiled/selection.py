"""Choose SMO's pair, by the second-order rule of Fan, Chen and Lin (2005)."""

from svmstudio.core.compiled.loops import inner
from svmstudio.core.compiled.vector import LEAST, MAX_TAG, SHORT_TAG, lanes, larger, largest, tag_of, tagged
from svmstudio.core.compiled.working_set import WorkingSet, flatness, row


@inner
def _mask(work: WorkingSet) -> int:
    return SHORT_TAG if len(work.beta) <= SHORT_TAG + 1 else MAX_TAG


@inner
def worst_violator(work: WorkingSet, level: float) -> tuple[int, float]:
    """Return the point that may rise and has the largest gradient, and the KKT violation.

    A point's gradient is the b that it wants. The violation is its excess over the least of those that may fall.
    `level` is a guess at that b. The nearer it is, the fewer digits the search loses.
    """
    rising = falling = LEAST
    mask = _mask(work)
    for t in lanes(len(work.gradient)):
        excess = work.gradient[t] - level
        rising = largest(rising, tagged(excess + work.cannot_rise[t], t, mask))
        falling = largest(falling, work.cannot_fall[t] - excess)
    return tag_of(rising, mask), rising + falling


@inner
def best_partner(work: WorkingSet, i: int) -> int:
    """Return the point that may fall and gives the highest parabola with i."""
    row_i, gradient_i, own_i = row(work, i), work.gradient[i], work.diagonal[i]
    best, mask = LEAST, _mask(work)
    for t in lanes(len(row_i)):
        slope = gradient_i - work.gradient[t]
        curvature = larger(own_i + work.diagonal[t] - 2 * row_i[t], flatness(own_i, work.diagonal[t]))
        best = largest(best, tagged(larger(slope, 0.0) * slope / curvature + work.cannot_fall[t], t, mask))
    return tag_of(best, mask)
