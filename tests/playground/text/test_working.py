"""What the Step tab says of each rule's choice can be checked by hand, from E and the bounds."""

import numpy as np
import pytest

from svmstudio.analysis.step import explain
from svmstudio.core.arrays import finish
from svmstudio.core.models.binary.model import model_at
from svmstudio.core.solver.rules import RULES
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.samples import Recipe
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.text.working import quantities, work_through
from tests.playground.solved import solved

HOMEWORK = np.array([(1, 2), (2, 3), (3, 3), (2, 1), (3, 2)], float), np.array([1.0, 1, 1, -1, -1])


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    ("points", "mode"), [(HOMEWORK, "hard"), (HOMEWORK, "soft"), (Recipe("overlap", 14).draw(), "soft")]
)
def test_the_sentence_about_the_pair_is_true(rule, points, mode):
    scene = edits.new_scene(*points, Settings(mode, rule=rule))
    run, (X, y), C = solved(scene), points, scene.settings.active_C
    assert len(run.trace) >= 3
    for position in range(1, min(len(run.trace), 12) + 1):
        step = finish(explain(run.trace, position, model_at(run.problem, run.trace, position)))
        (i, j), alpha = step.rows, step.before.alpha
        sentence = work_through(scene, step, *quantities(run.trace, [step]))[0].remark
        E = X @ (alpha * y @ X) + step.before.b - y
        rises, falls = np.where(y > 0, alpha < C, alpha > 0), np.where(y > 0, alpha > 0, alpha < C)
        if "lowest E" in sentence:
            assert rises[i] and E[i] <= E[rises].min() + 1e-9 and falls[j] and E[j] > E[i]
        if "largest gain before clipping" in sentence:
            partners = np.flatnonzero(falls & (E[i] < E))
            gains = (E - E[i]) ** 2 / np.maximum(((X - X[i]) ** 2).sum(axis=1), 1e-12)
            assert gains[j] >= gains[partners].max() * (1 - 1e-9)
        elif "most violating pair" in sentence:
            assert E[j] >= E[falls].max() - 1e-9
        elif "next violator" in sentence:
            assert (rises[i] and E[i] < 0) or (falls[i] and E[i] > 0)
        else:
            assert "the most violating stands in" in sentence and E[j] - E[i] >= E[falls].max() - E[rises].min() - 1e-9
