import pytest

from svmstudio.formats.documents.reading import decode
from svmstudio.formats.resources import RESOURCES
from svmstudio.playground.deck.results import frame_of, result_of
from svmstudio.playground.scenes.slide import Look, Question, Slide
from tests.ui.scenes import three_points

THREE = three_points(mode="hard")


def done(scene=THREE, position=None, **task):
    slide = Slide(scene, Look(position=position), **task)
    return result_of(slide, frame_of(slide))


@pytest.mark.parametrize(
    "task", [{"check": "hand_moves = 1 and alpha 2 > 0 and alpha 1 = 0"}, {"question": Question("top 2 3")}]
)
def test_the_pair_that_is_spoken_of_is_updated(task):
    assert frame_of(done(position=0, **task).slide).model.alpha == pytest.approx([0, 2 / 13, 2 / 13])


def test_a_setting_goes_to_the_nearest_round_value_that_passes():
    soft = three_points(mode="soft", C=1.0)
    assert done(soft, check="C > 5 and C < 50").slide.scene.settings.C == 10
    assert done(soft, check="mode = kernel").slide.scene.settings.mode == "kernel"


@pytest.mark.parametrize(
    "check", ["", "margin < 1", "mode = hard", "mode = odd", "kernel = odd", "rival = odd", "C > x", "paused and b > 9"]
)
def test_there_is_no_result_where_no_choice_passes(check):
    assert done(check=check) is None


def test_the_clipped_update_is_the_next_that_ends_on_a_wall():
    slides = decode(next((RESOURCES / "lessons").glob("*-smo.svmstudio")).read_bytes(), "")
    slide = next(each for each in slides if each.check == "clipped")
    frame = frame_of(slide)
    position = result_of(slide, frame).slide.look.position
    clipped = [0 in frame.run.trace[each][2] for each in range(frame.position, position)]
    assert clipped[-1] and not any(clipped[:-1])
