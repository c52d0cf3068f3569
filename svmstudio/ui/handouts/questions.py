"""List what a scene asks. Only if answers are wanted does anything here know them."""

from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

from svmstudio.language import tr
from svmstudio.playground.deck.answers import Marking, Verdict, marking
from svmstudio.playground.deck.captions import live_value
from svmstudio.playground.deck.exact_values import exact_value
from svmstudio.playground.deck.results import right_choices
from svmstudio.playground.practice import fields
from svmstudio.playground.practice.exercises import Exercise
from svmstudio.playground.scenes.slide import Question
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.numbers import Number


class Asked(NamedTuple):
    name: str = ""  # before the box, in words
    symbol: str = ""  # or as a formula
    choices: tuple[str, ...] = ()
    marking: dict[str, Any] | None = None  # as the page's script reads it


def of_question(question: Question, frame: Frame, answers: bool) -> Asked:
    """With `answers`, the frame must hold the solution."""
    asked = Asked(tr("Your answer"), choices=tuple(text for text, _ in question.choices))
    if answers and question.choices:
        verdicts = [Verdict(right, "" if right else tr("Not quite.")) for right in right_choices(question, frame)]
        return asked._replace(marking={"choices": verdicts})
    if answers:
        with suppress(ValueError):  # the scene has no such value, so there is nothing to check against
            return asked._replace(marking=_of_number(marking(question.value, partial(live_value, frame=frame))))
    return asked


def of_exercise(exercise: Exercise, answers: bool) -> list[Asked]:
    value_of = partial(exact_value, scene=exercise.scene, model=exercise.model)
    return [
        Asked(name=field.label, marking=_of_points(exercise) if answers else None)
        if field.name == fields.SUPPORT
        else Asked(symbol=field.label, marking=_of_number(marking(field.name, value_of)) if answers else None)
        for field in fields.fields(exercise)
    ]


def _of_number(marks: Marking) -> dict[str, Any]:
    def number(value: Number) -> tuple[str, bool]:
        return repr(float(value)).replace("inf", "Infinity"), isinstance(value, Fraction)  # JSON has no infinity

    return {
        "truth": number(marks.truth),
        "slips": [(number(value), hint) for value, hint in marks.slips],
        "nearly": marks.nearly,
        "otherwise": marks.otherwise,
        "advice": tr("Type a number, such as 0.154, 2/13 or 2/√5."),
    }


def _of_points(exercise: Exercise) -> dict[str, Any]:
    """An exercise has so few points that every set of them is judged beforehand."""
    count = len(exercise.scene.y)
    sets = (",".join(map(str, each)) for size in range(count) for each in combinations(range(1, count + 1), size + 1))
    return {
        "sets": {each: fields.judge(exercise, fields.SUPPORT, each) for each in sets},
        "advice": tr("Type the points' numbers, from 1 to {count}, such as 1, 3.", count=count),
    }
