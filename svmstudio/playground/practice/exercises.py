"""Draw an exercise from its kind and seed. Only hashes and fractions decide it, so it is the same everywhere."""

import hashlib
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import count, permutations

import numpy as np

from svmstudio.core.arrays import finish
from svmstudio.core.models.binary.rational import ZERO, ExactModel, ExactProblem, NotExactError, solve
from svmstudio.language import marked, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.scenes.slide import Branch, Look, Slide, Variant

KINDS = frozendict(
    hard=marked("Hard margin"), soft=marked("Soft margin"), kernel=marked("Kernel"), smo=marked("One SMO step")
)
MAX_COUNT = 1_000  # on one sheet
MAX_DENOMINATOR = 20
PRICES = 0.25, 0.5, 1.0, 2.0
_QUADRATIC = Settings("kernel", kernel="poly", degree=2, gamma=1.0, C=math.inf)

type Pair = tuple[int, int]  # of rows


@dataclass(frozen=True, eq=False)
class Exercise:
    kind: str
    seed: int
    scene: Scene
    optimum: ExactModel
    pairs: tuple[Pair, ...] = ()  # of SMO from α = 0; the last is the update that is asked for

    @property
    def model(self) -> ExactModel:
        """Return the model that the questions are about: the optimum, or the state before the update."""
        if not self.pairs:
            return self.optimum
        return _at_zero(self.optimum.problem).updated(*self.pairs[0])

    @property
    def look(self) -> Look:
        """Hide the solution on squared paper, and pause before the update if there is one."""
        (left, bottom), (right, top) = (self.scene.X.min(axis=0) - 1).tolist(), (self.scene.X.max(axis=0) + 1).tolist()
        layers = Look.layers | {"grid", "numbers", "coordinates"}
        look = Look(layers, (left, right, bottom, top), "objective", "written", hidden=True, own_scales=False)
        return replace(look, tab="step", chart="", branch=Branch(self.pairs), position=1) if self.pairs else look

    @property
    def solved_look(self) -> Look:
        return replace(self.look, hidden=False, position=len(self.pairs) or None)

    def slide(self, title: str) -> Slide:
        return Slide(self.scene, self.look, title, exercise=Variant(self.kind, self.seed))

    def is_posed_by(self, scene: Scene) -> bool:
        """Compare by value, since the scene may have been saved and opened."""
        own = self.scene
        same_points = all(np.array_equal(getattr(scene, name), getattr(own, name)) for name in ("X", "y", "ids"))
        return same_points and scene.settings == own.settings and not (scene.scaling or scene.problem.weighted)


class _Dice:
    def __init__(self, kind: str, seed: int) -> None:
        self._bytes = (byte for block in count() for byte in hashlib.sha256(f"{kind} {seed} {block}".encode()).digest())

    def between(self, low: int, high: int) -> int:
        return low + (256 * next(self._bytes) + next(self._bytes)) % (high - low + 1)

    def places(self, size: int, low: int, high: int) -> list[tuple[int, int]]:
        places: dict[tuple[int, int], None] = {}
        while len(places) < size:
            places[self.between(low, high), self.between(low, high)] = None
        return list(places)


def check_kind(kind: str) -> str:
    if kind not in KINDS:
        raise ValueError(tr("unknown kind {name!r}: choose from {names}", name=kind, names=", ".join(KINDS)))
    return kind


@lru_cache(maxsize=MAX_COUNT)
def exercise(kind: str, seed: int) -> Exercise:
    dice = _Dice(check_kind(kind), seed)
    size = dice.between(*{"hard": (3, 6), "kernel": (3, 5)}.get(kind, (4, 6)))  # first, or few would be large
    wants_clip = dice.between(0, 2) > 0
    while True:
        if (
            scene := _kernel_scene(dice, size) if kind == "kernel" else _linear_scene(dice, size, kind != "hard")
        ) is None:
            continue
        try:
            optimum = finish(solve(ExactProblem.of(scene.problem)))
        except NotExactError:
            continue
        if not _is_suitable(kind, optimum):
            continue
        if kind != "smo":
            return Exercise(kind, seed, scene, optimum)
        if pairs := next(_updates(dice, optimum.problem, wants_clip), None):
            return Exercise(
                kind, seed, replace(scene, settings=replace(scene.settings, pairs_only=True)), optimum, pairs
            )


def _scene(places: list[tuple[int, int]], labels: list[int], settings: Settings) -> Scene | None:
    """Put the positive points first, as textbooks do."""
    if len(set(labels)) < 2:
        return None
    rows = sorted(zip(labels, places, strict=True), key=lambda row: (-row[0], row[1]))
    X, y = np.array([place for _, place in rows], float), np.array([label for label, _ in rows], float)
    return Scene(X, y, np.arange(len(y)), settings)


def _linear_scene(dice: _Dice, size: int, soft: bool) -> Scene | None:
    """A line labels the points, so that a sketch suggests the answer."""
    places, across, up = dice.places(size, 0, 4 if soft else 5), dice.between(-2, 2), dice.between(-2, 2)
    heights = [across * first + up * second for first, second in places]
    level = heights[dice.between(0, size - 1)]
    settings = Settings("soft", C=PRICES[dice.between(0, len(PRICES) - 1)]) if soft else Settings("hard")
    return _scene(places, [1 if each > level else -1 for each in heights], settings)


def _kernel_scene(dice: _Dice, size: int) -> Scene | None:
    """The classes' hulls meet, so that no line will do: a point lies between two others, or two segments cross."""
    sign = 2 * dice.between(0, 1) - 1
    a, b, *others = places = dice.places(size, -dice.between(1, 2), dice.between(1, 2))
    c, d = others[0], others[:2][-1]

    def side(start: tuple[int, int], end: tuple[int, int], at: tuple[int, int]) -> int:
        return (end[0] - start[0]) * (at[1] - start[1]) - (end[1] - start[1]) * (at[0] - start[0])

    is_between = not side(a, b, c) and min(a, b) < c < max(a, b)
    if not (is_between or (side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0)):
        return None
    labels = [sign, sign, -sign, -sign, 2 * dice.between(0, 1) - 1]
    return _scene(places, labels[:size], replace(_QUADRATIC, coef0=float(dice.between(1, 2))))


def _are_simple(*values: Fraction) -> bool:
    return all(each.denominator <= MAX_DENOMINATOR for each in values)


def _is_suitable(kind: str, optimum: ExactModel) -> bool:
    size, weights = len(optimum.alpha), () if optimum.w is None else optimum.w
    return bool(
        _are_simple(*optimum.alpha, *weights, optimum.b, *optimum.slack)
        and optimum.norm_cost
        and optimum.free.any()  # which fixes b, in the way that the textbooks teach
        and (size == 3 or kind == "kernel" or any(optimum.margins > 1))
        and all(optimum.alpha[optimum.margins == 1])  # or books would differ on which are the support vectors
        and (kind in ("hard", "kernel") or any(optimum.slack))
        and optimum.is_only_optimum
    )


def _at_zero(problem: ExactProblem) -> ExactModel:
    return ExactModel(problem, np.full(len(problem.y), ZERO))


def _updates(dice: _Dice, problem: ExactProblem, wants_clip: bool) -> Iterator[tuple[Pair, Pair]]:
    """Yield a first update that leaves short decimals, with a second that moves one of its multipliers again."""
    pairs = list(permutations(range(len(problem.y)), 2))
    turn = dice.between(0, len(pairs) - 1)
    pairs, start = pairs[turn:] + pairs[:turn], _at_zero(problem)
    for first in (pair for pair in pairs if problem.y[pair[0]] > problem.y[pair[1]]):
        before = start.updated(*first)
        if before.is_optimal or any(MAX_DENOMINATOR % each.denominator for each in (*before.alpha, before.b)):
            continue
        for i, j in (pair for pair in pairs if len({*pair, *first}) == 3):
            step = before.pair(i, j)
            if step["gain"] > 0 and (step["top"] != step["clipped"]) == wants_clip and _are_simple(step["top"]):
                after = before.updated(i, j)
                if _are_simple(*after.alpha, after.b):
                    yield first, (i, j)
