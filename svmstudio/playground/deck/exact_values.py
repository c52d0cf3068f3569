"""Supply a caption's live values as fractions, under the same names."""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from svmstudio.core.models.binary.rational import ExactModel, NotExactError, as_typed
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.exact import exact_model
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.numbers import (
    Number,
    as_tuple,
    by_hand,
    combination,
    fractions_wanted,
    suit_fractions,
)
from svmstudio.playground.text.result import feature_names

FORMULAS = "w", "f"  # the live values that hold several numbers
MAX_DENOMINATOR = 999  # a sentence is read at a glance, and 18625/18432 is not
OF_PAIR = frozendict(L="low", H="high", eta="eta", top="top", clipped="clipped", gain="gain")


def _root(square: Fraction) -> Number:
    """Return a fraction if the root is one."""
    near = Fraction(*map(math.isqrt, square.as_integer_ratio()))
    return near if near**2 == square else math.sqrt(square)


def _over_norm(model: ExactModel, value: Fraction) -> Number:
    return value / _root(2 * model.norm_cost) if model.norm_cost else math.inf


def _setting(value: float) -> Number:
    return value if value == math.inf else as_typed(value)


_OF_SETTINGS: frozendict[str, Callable[[Scene], Number]] = frozendict(
    C=lambda scene: _setting(scene.settings.active_C),
    gamma=lambda scene: _setting(scene.settings.gamma),
)
_OF_MODEL: frozendict[str, Callable[[ExactModel], Number | None]] = frozendict(
    w_1=lambda model: None if model.w is None else model.w[0],
    w_2=lambda model: None if model.w is None else model.w[1],
    b=lambda model: model.b,
    lowest_b=lambda model: model.b_range[0] if model.is_optimal else model.b,
    highest_b=lambda model: model.b_range[1] if model.is_optimal else model.b,
    norm=lambda model: _root(2 * model.norm_cost),
    margin=lambda model: _over_norm(model, Fraction(2)),
    half_margin=lambda model: _over_norm(model, Fraction(1)),
    norm_cost=lambda model: model.norm_cost,
    total_slack=lambda model: sum(model.slack),
    primal=lambda model: model.primal if model.is_optimal else None,
    dual=lambda model: model.dual,
)
_OF_POINT: frozendict[str, Callable[[ExactModel, int], Number]] = frozendict(
    alpha=lambda model, row: model.alpha[row],
    mu=lambda model, row: model.problem.upper_bounds[row] - model.alpha[row],
    E=lambda model, row: model.errors[row],
    slack=lambda model, row: model.slack[row],
    functional=lambda model, row: model.margins[row],
    geometric=lambda model, row: _over_norm(model, model.margins[row]),
)


def exact_value(name: str, scene: Scene, model: ExactModel) -> Number | None:
    """Return a fraction, a float for an irrational root, or None if that value is not kept in fractions."""
    key, *numbers = name.split()
    if not numbers:
        try:
            return _OF_SETTINGS[key](scene) if key in _OF_SETTINGS else _OF_MODEL[key](model)
        except KeyError, NotExactError:
            return None
    if key == "f_at":
        place = np.array([[Fraction(each) for each in numbers]])
        return model.problem.kernel_at(place)[0] @ model.beta + model.b
    rows = [row for each in numbers if (row := scene.row_of(int(each))) is not None]
    if len(rows) == len(numbers) == 2 and key in OF_PAIR:
        return model.pair(*rows)[OF_PAIR[key]]
    return _OF_POINT[key](model, *rows) if len(rows) == len(numbers) == 1 and key in _OF_POINT else None


def in_fractions(names: list[str], frame: Frame) -> dict[str, str]:
    """Write all these live values as fractions, or none of them."""
    if not names or not fractions_wanted() or (model := exact_model(frame)) is None:
        return {}
    values = {name: exact_value(name, frame.scene, model) for name in names if name not in FORMULAS}
    known = {name: value for name, value in values.items() if value is not None}
    weights = [] if len(values) == len(names) else [model.b] if model.w is None else [*model.w, model.b]
    if len(known) < len(values) or len(weights) == 1 or not suit_fractions([*known.values(), *weights]):
        return {}
    if any(isinstance(value, Fraction) and value.denominator > MAX_DENOMINATOR for value in known.values()):
        return {}
    texts = {name: by_hand(value) for name, value in known.items()}
    if weights:
        symbols = [*feature_names(model.problem.kernel), ""]
        texts |= {"w": as_tuple(weights[:-1]), "f": f"f(x) = {combination(zip(weights, symbols, strict=True))}"}
    return texts
