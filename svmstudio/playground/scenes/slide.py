"""A slide is a scene together with how it is shown. A document is a list of slides."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from svmstudio.analysis.field import Bounds
from svmstudio.analysis.line import Line
from svmstudio.core.arrays import Floats
from svmstudio.playground.scenes.scene import Scene

type Guess = tuple[float, float, float, float, float]  # a line: a point on it, its normal, and ‖w‖
MAX_GUESSES = 8
USUAL_STAGE, MOST_STAGE = 0.5, 0.75
HALF_IN_PRESENT = "lift", "step"  # the tabs that have the usual stage there unasked


def line_of(guess: Guess) -> Line:
    normal = np.array(guess[2:4])
    return Line(np.array(guess[:2]), normal / np.hypot(*normal), guess[4])


def guess_of(line: Line) -> Guess:
    (x1, x2), (across, up) = line.anchor.tolist(), line.normal.tolist()
    return x1, x2, across, up, line.scale


def carried(guess: Guess, old: Scene, new: Scene) -> Guess:
    """Return the same line among the same points, in another scaling."""
    line = line_of(guess)
    start, end = new.to_canvas(old.from_canvas(line.anchor + np.outer((0, 1), line.along)))
    return guess_of(replace(line, anchor=start).pointing(end - start))


@dataclass(frozen=True, eq=False)
class Branch:
    """A branch says how a run begins, when that is not the rule's own way from α = 0."""

    pairs: tuple[tuple[int, int], ...] = ()  # of rows
    replayed: frozenset[int] = frozenset()  # the places of those that a rule chose, and not the user
    start: Floats | None = None  # the multipliers before them; None for zeros


@dataclass(frozen=True)
class Question:
    """A task's answer is a number, or one of some choices."""

    value: str = ""  # the right number, or the name of the live value that it must match
    choices: tuple[tuple[str, str], ...] = ()  # each with the check that holds when it is right
    working: str = ""  # shown afterwards


class Variant(NamedTuple):
    """A variant names an exercise, whose statement and answers follow from it."""

    kind: str
    seed: int


@dataclass(frozen=True)
class Look:
    """A look holds what changes the picture but not the problem, and so is not undone."""

    layers: frozenset[str] = frozenset({"margins", "slack", "shading"})
    view: Bounds | None = None  # None fits the points
    tab: str = "step"
    chart: str = ""  # of a tab that has several; empty, or one that the tab lacks, is its first
    hidden: bool = False
    sign: float = 1.0  # the label of the class that a click adds, and whose influence is shown
    what_if: bool = False
    without: tuple[int, ...] = ()  # the ids of the points that What if leaves out; in a window, the selection's
    position: int | None = None  # where the timeline is paused, if it is
    branch: Branch | None = None
    line: Guess | None = None  # the one that is being tried
    own_scales: bool | None = None  # whether each axis has its own; None leaves that to the points
    scoring: str | None = None  # of the Tune tab; None suits the classes' weights
    stage: float = 0.0  # the tab's share of the room beside the canvas, if it is enlarged
    guesses: tuple[Guess, ...] = ()  # the lines that have been kept
    height: str = "model"  # of the Lift tab

    @property
    def all_guesses(self) -> tuple[Guess, ...]:
        """Return the guesses for paper, where the line being tried is one more of them."""
        return tuple(dict.fromkeys([*self.guesses, *filter(None, [self.line])]))

    def has_own_scales(self, scene: Scene) -> bool:
        return self.view is None and scene.needs_own_scales if self.own_scales is None else self.own_scales


@dataclass(frozen=True, eq=False)
class Slide:
    scene: Scene
    look: Look = Look()
    title: str = ""
    caption: str = ""
    task: str = ""  # one thing to try, in words
    check: str = ""  # the name of the condition that notices when it is done
    presents_tab: bool = False  # whether Present, and a lesson, show the inspector with this scene
    question: Question | None = None
    exercise: Variant | None = None

    @property
    def shows_tab(self) -> bool:
        """A revealed exercise has its working there."""
        return self.presents_tab or self.look.stage > 0 or bool(self.exercise and not self.look.hidden)

    @property
    def has_words(self) -> bool:
        return bool(self.caption or self.task or self.question or self.exercise)

    @property
    def point_count(self) -> int:
        """Count the points as the limit on a document does: once more for each three columns."""
        scenes = self.scene, *(each.frozen.scene for each in self.scene.comparison.models if each.frozen)
        return sum(len(each.y) * (1 + len(each.input_names) // 3) for each in scenes)
