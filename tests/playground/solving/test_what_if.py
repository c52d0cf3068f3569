import numpy as np
import pytest

from svmstudio.analysis.field import View
from svmstudio.core.arrays import finish
from svmstudio.playground.scenes import edits
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.solving.what_if import without
from svmstudio.playground.text import notes
from tests.playground.solved import fresh_fit, sample, solved


@pytest.mark.parametrize("settings", [{}, {"mode": "kernel"}, {"mode": "kernel", "kernel": "sigmoid"}])
def test_what_if_is_a_fresh_fit_without_the_points(settings):
    run = solved(sample(**settings))
    rows = run.model.support[[0, 3, -1]]
    model = finish(without(run, rows, View())).field.model
    assert np.allclose(model.values, fresh_fit(edits.remove(run.scene, rows)).values, atol=1e-4)
    assert not np.allclose(model.values, np.delete(run.model.values, rows), atol=1e-3)


def test_what_if_has_a_sentence_for_each_ending():
    def sentence(scene, rows):
        run, rows = solved(scene), np.array(rows)
        return notes.what_if(Frame(scene, run), rows, finish(without(run, rows, View()))).text

    three, xor = sample("three", 3, mode="hard"), sample("xor", 4, mode="hard")
    assert "only support vectors matter" in sentence(three, [1])
    assert sentence(three, [0]).startswith("Margin width 2.83 → 3.61, turned 11.3°")  # √8 to √13; atan(3/2) − 45°
    assert "both classes" in sentence(three, [2])
    assert "with margin width 0.707" in sentence(xor, [3])
    assert "cannot be separated" in sentence(edits.add(xor, np.array([[5.0, 5.0]]), -1), [4])
