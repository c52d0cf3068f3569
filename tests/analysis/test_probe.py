import math

import numpy as np
import pytest
from pytest import approx

from svmstudio.analysis.probe import expand
from tests.analysis.examples import CASES, dense, solved
from tests.core.truth import kernel_matrix


@pytest.mark.parametrize(("name", "settings"), CASES)
def test_a_probe_names_the_largest_terms_and_they_add_up(name, settings):
    solution, place = solved(name, settings), np.array([0.7, 0.2])
    beta = solution.alpha * solution.y
    terms = beta * kernel_matrix(solution.problem.kernel, place[None], solution.X)[0]
    expansion = expand(solution, place, 4)
    assert expansion.terms == approx(terms[np.argsort(-np.abs(terms))[: len(expansion.rows)]])
    assert expansion.terms == approx(terms[expansion.rows])
    assert expansion.value == approx(terms.sum() + solution.b) == expansion.terms.sum() + expansion.rest + solution.b
    if settings.get("kernel") == "sigmoid":
        assert expansion.distance is None
    else:
        assert expansion.distance == approx(abs(expansion.value) / math.sqrt(beta @ dense(solution) @ beta))
