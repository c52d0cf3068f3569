"""Do a scene's task for a reader who has no window.

A check says what must hold, and not how to get there. Where it names something that is chosen, such as the mode, C or
the update, each choice is tried until the whole check holds. A point that is to be dragged has no one place to go.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple, get_args

import numpy as np

from svmstudio.analysis.field import View
from svmstudio.analysis.pair import of_pair
from svmstudio.core.arrays import finish
from svmstudio.playground.deck.answers import plain_number
from svmstudio.playground.deck.captions import fill
from svmstudio.playground.deck.checks import Attempt, holds, is_done
from svmstudio.playground.scenes import comparing, edits
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.settings import Mode
from svmstudio.playground.scenes.slide import Question, Slide
from svmstudio.playground.scenes.subproblems import in_focus
from svmstudio.playground.solving.frame import Frame, derive
from svmstudio.playground.solving.run import solve_from_zero

MOST_TRIES = 70  # every pair of twelve points
MOST_VALUES = 3  # of a setting, each of which takes a solve
ROUND_VALUES = [float(f"{digit}e{power}") for power in range(-3, 4) for digit in (1, 2, 3, 5)]
NUMBERS = "C", "gamma", "nu", "epsilon", "degree"  # settings
ENDS_OF_AN_UPDATE = "top", "clipped", "gain"  # live values of a pair
_COARSE = View(width=8, height=8)


class Done(NamedTuple):
    slide: Slide
    selected: tuple[int, ...] = ()  # rows of the machine in focus


type _Move = Callable[[Slide, Frame, str], Iterator[Done]]  # given the last word of the condition


def result_of(slide: Slide, frame: Frame) -> Done | None:
    """Return the slide once its task is done, or the update that its question asks for. `frame` is its own."""
    if slide.question:
        key, *numbers = slide.question.value.split() or [""]
        rows = [row for each in numbers if each.isdecimal() and (row := frame.scene.row_of(int(each))) is not None]
        done = _updated(slide, frame, *rows) if key in ENDS_OF_AN_UPDATE and len(set(rows)) == len(rows) == 2 else None
        return done and Done(replace(done.slide, look=replace(done.slide.look, tab="step"), presents_tab=True))
    conditions = (each.split() for each in slide.check.split(" and ") if each.strip())
    moves = {_MOVES[words[0]]: words[-1] for words in conditions if words[0] in _MOVES}
    is_open_ended = len({_MOVES[name] for name in NUMBERS} & moves.keys()) > 1  # many pairs of values would pass
    if not moves or is_open_ended or is_done(slide.check, _attempt(frame)):
        return None
    for move, wanted in moves.items():
        with suppress(ValueError, KeyError):  # a check may name what this scene cannot have
            for done in islice(move(slide, frame, wanted), MOST_TRIES):
                is_same_run = done.slide.scene is slide.scene and done.slide.look.branch is slide.look.branch
                if is_done(slide.check, _attempt(frame_of(done.slide, frame if is_same_run else None), done.selected)):
                    return done
    return None


def _attempt(frame: Frame, selected: tuple[int, ...] = ()) -> Attempt:
    return Attempt(frame, False, np.array(selected, np.int64))


def frame_of(slide: Slide, known: Frame | None = None) -> Frame:
    """Return its frame with nothing hidden. `known` is another frame of the same run, if there is one."""
    look, scene = slide.look, known.scene if known else in_focus(slide.scene)
    run = known.run if known else finish(solve_from_zero(scene, look.branch))
    return finish(derive(scene, run, look.position, _COARSE, look.position is None, known))


def _with(slide: Slide, scene: Scene) -> Done:
    view = slide.look.view if scene.scaling == slide.scene.scaling else None
    return Done(replace(slide, scene=scene, look=replace(slide.look, view=view, position=None, branch=None)))


def _updated(slide: Slide, frame: Frame, i: int, j: int) -> Done | None:
    if frame.run is None or frame.model is None or frame.status or not of_pair(frame.model, i, j)["gain"] > 0:
        return None
    branch = frame.run.branch_at(frame.position, (i, j))
    return Done(replace(slide, look=replace(slide.look, branch=branch, position=len(branch.pairs))))


def _by_hand(slide: Slide, frame: Frame, _: str) -> Iterator[Done]:
    pairs = islice(combinations(range(len(frame.scene.y)), 2), MOST_TRIES)
    return filter(None, (_updated(slide, frame, *pair) for pair in pairs))


def _seek(slide: Slide, frame: Frame, _: str) -> Iterator[Done]:
    """Look onward from where the scene is paused, and then from the first update."""
    here = slide.look.position or 0
    for position in (*range(here + 1, frame.total + 1)[:MOST_TRIES], *range(min(here + 1, MOST_TRIES))):
        yield Done(replace(slide, look=replace(slide.look, position=position)))


def _choose(setting: str, slide: Slide, _: Frame, wanted: str) -> Iterator[Done]:
    if setting != "mode" or wanted in get_args(Mode.__value__):  # the others refuse an unknown name themselves
        yield _with(slide, edits.configure(slide.scene, **{setting: wanted}))


def _turn(setting: str, name: str, slide: Slide, frame: Frame, _: str) -> Iterator[Done]:
    """Try the round values that the conditions on `name` allow, from the nearest."""
    now, scenes = getattr(slide.scene.settings, setting), []
    now = now if 0 < now < math.inf else 1.0
    conditions = [each.strip() for each in slide.check.split(" and ") if each.split()[:1] == [name]]
    values: list[float] = [*range(1, 11)] if setting == "degree" else ROUND_VALUES
    for value in [*sorted(values, key=lambda value: abs(math.log(value / now))), 0.0]:
        with suppress(ValueError):
            scene = edits.configure(slide.scene, **{setting: value})
            scenes += [scene] * all(holds(each, _attempt(Frame(scene))) for each in conditions)
    return (_with(slide, scene) for scene in scenes[:MOST_VALUES])


def _focus(slide: Slide, _: Frame, __: str) -> Iterator[Done]:
    return (_with(slide, replace(slide.scene, focus=pair)) for pair in reversed(slide.scene.pairs))


def _select_bound(slide: Slide, frame: Frame, _: str) -> Iterator[Done]:
    return (Done(slide, (row,)) for row in np.flatnonzero(frame.model.bound if frame.model else []).tolist())


def _keep_support(slide: Slide, frame: Frame, _: str) -> Iterator[Done]:
    if frame.model and not frame.vote:
        yield _with(slide, edits.remove(slide.scene, np.flatnonzero(frame.model.alpha == 0)))


def _edit(change: Callable[[Scene, str], Scene]) -> _Move:
    return lambda slide, _, wanted: iter([_with(slide, change(slide.scene, wanted))])


_MOVES: frozendict[str, _Move] = frozendict(
    hand_moves=_by_hand,
    paused=_seek,
    clipped=_seek,
    mode=partial(_choose, "mode"),
    kernel=partial(_choose, "kernel"),
    scheme=partial(_choose, "multiclass"),
    features=partial(_turn, "degree", "features"),
    **{name: partial(_turn, name, name) for name in NUMBERS},
    focus=_focus,
    idle=_keep_support,
    standardised=_edit(lambda scene, _: edits.standardise(scene, True)),
    positive_weight=_edit(lambda scene, _: edits.balance(scene)),
    rival=_edit(lambda scene, name: comparing.add(scene, comparing.rival(name))),
    selected_bound=_select_bound,
    selected_pair=lambda slide, frame, _: (Done(slide, pair) for pair in combinations(range(len(frame.scene.y)), 2)),
)


def answer_to(question: Question, frame: Frame) -> str:
    if not question.choices:
        return fill(f"{{{question.value}}}", frame) if plain_number(question.value) is None else question.value
    choices = zip(question.choices, right_choices(question, frame), strict=True)
    return ", ".join(text for (text, _), right in choices if right) or "—"


def right_choices(question: Question, frame: Frame) -> list[bool]:
    attempt = Attempt(replace(frame, playing=False), False, np.empty(0, np.int64))
    return [is_done(check, attempt) for _, check in question.choices]
