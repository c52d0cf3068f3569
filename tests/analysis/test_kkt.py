import numpy as np
from pytest import approx

from svmstudio.analysis import kkt
from tests.analysis.examples import model_at, solved


def test_kkt_conditions_fail_on_the_way_and_hold_at_the_end():
    solution = solved("overlap", {"C": 1})
    early = model_at(solution, 6)
    w = (early.alpha * early.y) @ early.problem.X
    margins = early.y * (early.problem.X @ w + early.b)
    expected = [
        max(1 - margin, 0) if alpha == 0 else max(margin - 1, 0) if alpha == 1 else abs(margin - 1)
        for alpha, margin in zip(early.alpha, margins, strict=True)
    ]
    assert max(expected) > 0.1 and kkt.violations(early) == approx(expected, abs=1e-6)
    assert kkt.geometric_margins(early) == approx(margins / np.hypot(*w))
    assert not kkt.violations(solution).any()
