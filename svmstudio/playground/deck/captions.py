"""Supply the live values that a caption quotes, as {margin} or {alpha 2}.

Captions are data: names are only looked up.
"""

import math
import re
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from svmstudio.analysis.pair import errors_of, of_pair
from svmstudio.core.arrays import finish
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.tube import TubeModel
from svmstudio.core.selection.roc import Ranking
from svmstudio.playground.deck.exact_values import FORMULAS, OF_PAIR, in_fractions
from svmstudio.playground.scenes.comparing import last_rival, rival_id
from svmstudio.playground.scenes.held_out import values_at_tests
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.numbers import number, vector
from svmstudio.playground.text.result import written_out

type LiveValue = int | float | str | None  # None when the frame has no such value

MAX_MARKUP = 5_000  # characters; styling and filling in more would slow every frame
HIDDEN = "?"
# What no other markup reaches into. By Pandoc's rule, a formula's $ signs touch it and no digit follows the second.
_LATEX = r"(?:\\[^(\[]|[^$\\])+?"
VERBATIM = re.compile(
    r"\\(?P<escaped>[$*`])|`(?P<code>[^`\n]+)`"
    rf"|(?:\$\$|(?P<square>\\\[))(?P<displayed>{_LATEX})(?(square)\\\]|\$\$)"
    rf"|(?:\$(?!\s)|(?P<round>\\\())(?P<inline>{_LATEX})(?(round)\\\)|(?<!\s)\$(?!\d))",
    re.DOTALL,
)
NAME = re.compile(r"\w+(?: \d{1,9}){0,2}")
_PLACEHOLDER = re.compile(rf"{VERBATIM.pattern}|(?<![_^])\{{(?P<name>{NAME.pattern})\}}", re.DOTALL)  # nor in x_{i}


def _features(scene: Scene) -> LiveValue:
    kernel = scene.settings.active_kernel
    if kernel.terms is not None:
        return int(np.count_nonzero(kernel.terms))
    if kernel.family.typed:
        return len(kernel.family.typed_map) or None
    return math.inf if kernel.family.mercer else None


def _rounded(model: Model, value: float) -> float:
    """Return zero for what only the solver's tolerance keeps from being zero."""
    return float(value) if abs(value) > model.resolution else 0.0


def _weights(model: Model) -> LiveValue:
    return None if model.shown_w is None else vector(model.shown_w)


def _component(model: Model, axis: int) -> LiveValue:
    return None if model.shown_w is None or axis >= len(model.shown_w) else float(model.shown_w[axis])


def _functional(model: Model, row: int) -> float:
    return _rounded(model, model.margins[row])


def _vote_errors(frame: Frame) -> LiveValue:
    matrix = frame.vote.confusion() if frame.vote else None
    return None if matrix is None else frame.scene.whole.data.size - int(np.trace(matrix))


def _at_threshold(frame: Frame, count: str) -> LiveValue:
    scene = frame.scene
    if not (frame.model and scene.has_threshold and len(scene.test_y)):
        return None
    ranking = Ranking.of(finish(values_at_tests(scene, frame.model)), scene.test_y)
    return int(getattr(ranking.counts(scene.threshold), count))


OF_SCENE: frozendict[str, Callable[[Scene], LiveValue]] = frozendict(
    points=lambda scene: len(scene.whole.y),
    mode=lambda scene: scene.settings.mode,
    kernel=lambda scene: scene.settings.active_kernel.name,
    C=lambda scene: float(scene.settings.active_C),
    gamma=lambda scene: float(scene.settings.gamma),
    columns=lambda scene: len(scene.input_names),
    task=lambda scene: scene.task.name,
    epsilon=lambda scene: float(scene.settings.epsilon),
    nu=lambda scene: float(scene.settings.nu),
    classes=lambda scene: len(scene.whole.present_classes),
    scheme=lambda scene: scene.settings.multiclass,
    focus=lambda scene: 1 + scene.pairs.index(scene.sides) if scene.part and scene.task.has_labels else 0,
    degree=lambda scene: scene.settings.degree,
    features=_features,
    threshold=lambda scene: scene.threshold,
    rule=lambda scene: scene.settings.rule,
    rival=lambda scene: rival_id(last_rival(scene.whole)),
    positive_weight=lambda scene: float(scene.problem.class_weights[1]),
    negative_weight=lambda scene: float(scene.problem.class_weights[0]),
)
OF_RUN: frozendict[str, Callable[[Frame], LiveValue]] = frozendict(
    update=lambda frame: frame.position,
    updates=lambda frame: frame.total,
    machines=lambda frame: len(frame.vote.members) if frame.vote else 1,
    vote_errors=_vote_errors,
    misses=lambda frame: _at_threshold(frame, "false_negatives"),
    false_alarms=lambda frame: _at_threshold(frame, "false_positives"),
    hand_moves=lambda frame: frame.run.hand_moves if frame.run else 0,
)
OF_MODEL: frozendict[str, Callable[[Model], LiveValue]] = frozendict(
    w=_weights,
    w_1=lambda model: _component(model, 0),
    w_2=lambda model: _component(model, 1),
    b=lambda model: model.shown_b,
    lowest_b=lambda model: _rounded(model, model.b_range[0]),
    highest_b=lambda model: _rounded(model, model.b_range[1]),
    f=lambda model: written_out(model),
    norm=lambda model: model.norm,
    margin=lambda model: model.margin,
    half_margin=lambda model: model.margin and model.margin / 2,
    norm_cost=lambda model: model.norm_cost,
    total_slack=lambda model: float(model.paid_slack.sum()),
    primal=lambda model: model.primal,
    dual=lambda model: model.dual,
    violation=lambda model: _rounded(model, model.optimality.violation),
    support=lambda model: len(model.support),
    free=lambda model: int(model.free.sum()),
    bound=lambda model: int(model.bound.sum()),
    idle=lambda model: model.problem.data.size - len(model.support),
    mercer=lambda model: "passes" if model.problem.mercer else "fails",
    errors=lambda model: model.errors,
    r_squared=lambda model: model.r_squared if isinstance(model, TubeModel) else None,
    positive_errors=lambda model: model.class_errors.positive,
    negative_errors=lambda model: model.class_errors.negative,
)
OF_POINT: frozendict[str, Callable[[Model, int], LiveValue]] = frozendict(
    alpha=lambda model, row: float(model.alpha[row]),
    mu=lambda model, row: None if model.problem.hard else float(model.problem.upper_bounds[row] - model.alpha[row]),
    weight=lambda model, row: 1.0 if model.problem.weights is None else float(model.problem.weights[row]),
    E=lambda model, row: float(errors_of(model)[row]) if model.by_multiplier is model else None,
    slack=lambda model, row: _rounded(model, model.slack[row]),
    functional=_functional,
    geometric=lambda model, row: _functional(model, row) / model.norm if model.norm else None,
)


def _of_two(key: str, frame: Frame, first: int, second: int) -> LiveValue:
    model, scene = frame.model, frame.scene
    if key == "f_at":
        place = scene.to_canvas(np.array([[first, second]], float))[:, : len(scene.input_names)]
        return float(finish(model.values_at(place))[0]) if model and not scene.features else None
    field, i, j = OF_PAIR[key], scene.row_of(first), scene.row_of(second)
    return None if model is None or scene.task.has_targets or i is None or j is None else of_pair(model, i, j)[field]


def live_value(name: str, frame: Frame) -> LiveValue:
    """Return the value called `name`, such as "margin" or "alpha 2". Raise KeyError if there is no such name."""
    if not NAME.fullmatch(name):
        raise KeyError(name)
    model = frame.model
    key, _, point = name.partition(" ")
    if len(numbers := point.split()) == 2 and all(map(str.isdecimal, numbers)):
        return _of_two(key, frame, int(numbers[0]), int(numbers[1]))
    if point.isdecimal():
        of_point, row = OF_POINT[key], frame.scene.row_of(int(point))
        return of_point(model, row) if model and row is not None else None
    if name in OF_SCENE:
        return OF_SCENE[name](frame.scene)
    if name in OF_RUN:
        return OF_RUN[name](frame)
    of_model = OF_MODEL[name]
    return of_model(model) if model else None


def fill(caption: str, frame: Frame) -> str:
    """Return the caption with its placeholders filled in. Braces around anything else stay as they were typed.

    Its values are fractions if all of them can be, and otherwise they are decimals.
    """
    values: dict[str, LiveValue] = {}
    for name in {found["name"] for found in _PLACEHOLDER.finditer(caption) if found["name"]}:
        with suppress(KeyError):
            live = live_value(name, frame)
            values[name] = HIDDEN if frame.hidden and name not in OF_SCENE else live
    rounded = [name for name, live in values.items() if isinstance(live, float) or (name in FORMULAS and live)]
    values |= in_fractions(rounded, frame)

    def text(live: LiveValue) -> str:
        if isinstance(live, str):
            return live
        return f"{live:,}" if isinstance(live, int) else "—" if live is None else number(live)

    return _PLACEHOLDER.sub(lambda found: text(values[found["name"]]) if found["name"] in values else found[0], caption)
