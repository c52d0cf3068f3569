from functools import partial

import pytest

from svmstudio.playground.solving.jobs import LatestAnswer
from tests.playground.solving.by_hand import ByHand, broken, returning


@pytest.fixture
def parts():
    executor, heard = ByHand(), []
    return executor, heard, LatestAnswer(executor, heard.append)


def test_the_same_question_is_worked_out_once(parts):
    executor, heard, latest = parts
    for _ in range(3):
        latest.ask("a", partial(returning, 1))
        executor.finish_all()
    assert (executor.submitted, heard, latest.answer) == (1, [1], 1)


def test_an_answer_never_outlives_its_question(parts):
    executor, heard, latest = parts
    latest.ask("a", partial(returning, 1))
    executor.finish_all()
    latest.ask("b", partial(returning, 2))
    assert latest.answer is None
    latest.ask("c", partial(returning, 3))
    executor.finish_all()
    assert heard == [1, 3]


def test_patience_delivers_the_work_under_way_and_then_only_the_newest(parts):
    executor, heard, latest = parts
    for number in (1, 2, 3):
        latest.ask(number, partial(returning, number), patient=True)
    executor.finish_one()
    assert heard == [1] and latest.answer is None
    executor.finish_all()
    assert heard == [1, 3] and latest.answer == 3


def test_a_failure_does_not_hold_up_the_next_question(parts):
    executor, heard, latest = parts
    latest.ask("a", broken)
    latest.ask("b", partial(returning, 2), patient=True)
    executor.finish_all()
    assert heard == [2] and len(executor.errors) == 1
