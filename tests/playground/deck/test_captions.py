"""Live values in captions, and the checks that notice a task."""

import numpy as np
import pytest

from svmstudio.formats.resources import RESOURCES
from svmstudio.playground.deck import captions, checks
from svmstudio.playground.deck.captions import fill
from svmstudio.playground.deck.checks import Attempt, is_done
from svmstudio.playground.deck.exact_values import exact_value
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.samples import Recipe
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.scenes.slide import Look
from svmstudio.playground.solving.exact import exact_model
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.numbers import using_fractions
from tests.playground.lessons import frame_of
from tests.playground.paper import homework

THREE = edits.sample_scene(Recipe("three", 3), Settings(mode="hard"))
XOR = edits.sample_scene(Recipe("xor", 4), Settings(mode="hard"))
NAMES = [*captions.OF_SCENE, *captions.OF_RUN, *captions.OF_MODEL, *(f"{name} 2" for name in captions.OF_POINT)]
NAMES += [*(f"{name} 2 3" for name in captions.OF_PAIR), "f_at 2 4"]


def done(check, frame):
    return is_done(check, Attempt(frame, False, np.empty(0, int)))


def test_values_are_those_worked_out_by_hand():
    hard = "{w} {b} {norm} {margin} {norm_cost} {primal} {dual} {support} {idle} {C} {functional 2} {geometric 2}"
    assert fill(hard, frame_of(THREE)) == "(0.5, 0.5) −2 0.707 2.83 0.25 0.25 0.25 2 1 ∞ 1.5 2.12"
    soft = "{lowest_b} {b} {highest_b} {slack 1} {slack 3} {total_slack} {mu 1} {mu 2} {free} {bound} {errors}"
    frame = frame_of(edits.configure(THREE, mode="soft", C=0.1))
    assert fill(soft, frame) == "−2/5 −3/10 −1/5 1/10 11/10 6/5 0 1/10 0 2 1"
    with using_fractions(False):
        assert fill(soft, frame) == "−0.4 −0.3 −0.2 0.1 1.1 1.2 0 0.1 0 2 1"


def test_a_caption_is_all_in_fractions_or_all_in_decimals():
    assert fill("{w} {alpha 1} {f}", frame_of(THREE)) == "(1/2, 1/2) 1/4 f(x) = (1/2)x₁ + (1/2)x₂ − 2"
    assert fill("{w} {alpha 1} {margin}", frame_of(THREE)) == "(0.5, 0.5) 0.25 2.83"
    assert fill("{top 2 3}", frame_of(THREE, 0)) == "2/13"
    assert fill("{alpha 1}", frame_of(edits.configure(THREE, mode="soft", C=0.1428571428571))) == "0.143"


@pytest.mark.parametrize("position", [0, 1, 2, None])
@pytest.mark.parametrize("settings", [{"mode": "hard"}, {"C": 0.3}, {"mode": "kernel", "kernel": "poly", "gamma": 0.5}])
def test_exact_values_are_the_live_ones(settings, position):
    frame = frame_of(homework(**settings), position)
    exact = {name: exact_value(name, frame.scene, exact_model(frame)) for name in [*NAMES, "L 4 1", "gain 5 3"]}
    known = {name: float(value) for name, value in exact.items() if value is not None}
    live = {name: value for name in known if (value := captions.live_value(name, frame)) is not None}
    assert len(live) > 18 and live == pytest.approx({name: known[name] for name in live}, abs=1e-4, rel=1e-4)


def test_values_follow_the_timeline():
    assert fill("{update}/{updates} {alpha 1} {primal} {violation}", frame_of(THREE, 0)) == "0/1 0 ∞ 2"


def test_a_hidden_solution_gives_nothing_away():
    assert fill("{points} {margin} {alpha 1} {updates}", frame_of(THREE).as_seen(Look(hidden=True))) == "3 ? ? ?"


def test_a_missing_value_is_a_dash():
    assert fill("{margin} {alpha 1}", frame_of(XOR)) == "— —"
    assert fill("{alpha 0} {alpha 4} {mu 1}", frame_of(THREE)) == "— — —"


@pytest.mark.parametrize("settings", [None, {"mode": "soft"}, {"mode": "kernel", "kernel": "sigmoid"}])
def test_every_name_has_a_value_in_awkward_states(settings):
    frame = frame_of(edits.configure(XOR, **settings)) if settings else Frame(Scene())
    text = fill(" ".join(f"{{{name}}}" for name in NAMES), frame)
    assert not any(fault in text for fault in ("{", "nan", "None"))


def test_other_braces_stay_as_typed():
    text = r"$\frac{b}{w}$ x_{b} x^{C} {nothing} {alpha} {margin 2} {w.__class__} {0} {{ {"
    assert fill(text, frame_of(THREE)) == text


def test_comparisons():
    frame = frame_of(THREE)
    assert done("margin > 2.8 and margin <= 2.9 and alpha 2 = 0 and mode = hard and C >= inf", frame)
    assert not any(done(check, frame) for check in ("margin > 2.8 and alpha 2 > 0", "mode = soft", "alpha 9 = 0"))


@pytest.mark.parametrize("check", ["", "nothing", "margin > wide", "margin >", "1 = 1", "line_geometric < 9"])
def test_a_check_that_cannot_be_judged_is_never_done(check):
    assert not done(check, frame_of(THREE))


def test_a_playing_run_is_not_judged_on_its_way():
    assert done("alpha 1 = 0", frame_of(THREE, 0))
    assert not done("alpha 1 = 0", frame_of(THREE, 0, playing=True))


def test_the_manual_lists_every_name():
    page = (RESOURCES / "manual" / "lessons.md").read_text("utf-8")
    assert [name for name in NAMES if f"`{{{name}}}`" not in page] == []
    assert [name for name in (*checks.CONDITIONS, *checks.OF_LINE) if f"`{name}" not in page] == []
