import math

import numpy as np
import pytest
from pytest import approx

from svmstudio.analysis.probe import classify
from tests.analysis.examples import CASES, dense, solved
from tests.core.truth import kernel_matrix


@pytest.mark.parametrize(("name", "settings"), CASES)
def test_a_probe_names_the_largest_terms_and_they_add_up(name, settings):
    solution, place = solved(name, settings), np.array([0.7, 0.2])
    beta = solution.alpha * solution.y
    terms = beta * kernel_matrix(solution.problem.kernel, place[None], solution.X)[0]
    verdict = classify(solution, place, 4)
    assert verdict.terms == approx(terms[np.argsort(-np.abs(terms))[: len(verdict.rows)]])
    assert verdict.terms == approx(terms[verdict.rows])
    assert verdict.value == approx(terms.sum() + solution.b) == verdict.terms.sum() + verdict.rest + solution.b
    if settings.get("kernel") == "sigmoid":
        assert verdict.distance is None
    else:
        assert verdict.distance == approx(abs(verdict.value) / math.sqrt(beta @ dense(solution) @ beta))
