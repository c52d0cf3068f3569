"""A sweep takes one setting through a range of values, in equal ratios."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmstudio.language import tr
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene

STEPS = 41


class Sweep(NamedTuple):
    symbol: str
    applies: Callable[[Scene], bool]
    reach: float  # the usual range runs from the present value over this to the present value times this


SWEEPS = frozendict(
    # by the name of the setting
    C=Sweep("C", lambda scene: scene.task.parameter == "C" and math.isfinite(scene.settings.active_C), 100),
    gamma=Sweep("γ", lambda scene: "gamma" in scene.settings.active_kernel.family.parameters, 30),
    epsilon=Sweep("ε", lambda scene: scene.task.has_targets and scene.settings.epsilon > 0, 5),
)


def usual_range(scene: Scene, name: str) -> tuple[float, float]:
    now, reach = getattr(scene.settings, name), SWEEPS[name].reach
    return float(f"{now / reach:.1g}"), float(f"{now * reach:.1g}")


def swept(scene: Scene, name: str, first: float, last: float) -> list[Scene]:
    """Return the scene at each value. Those between the ends are rounded, so that a caption can state them exactly."""
    symbol = SWEEPS[name].symbol
    if not SWEEPS[name].applies(scene):
        raise ValueError(tr("This model has no {symbol} to sweep.", symbol=symbol))
    if not (0 < first < math.inf and 0 < last < math.inf) or first == last:
        raise ValueError(tr("A sweep of {symbol} runs between two different numbers above 0.", symbol=symbol))
    digits = 2 if abs(math.log(last) - math.log(first)) > 2 else 3
    between = (float(f"{value:.{digits}g}") for value in np.geomspace(first, last, STEPS)[1:-1])
    values = [first, *(value for value in between if min(first, last) < value < max(first, last)), last]
    return [edits.configure(scene, **{name: value}) for value in dict.fromkeys(values)]
