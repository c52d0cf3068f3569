"""Notice when a task is done. A check joins conditions with "and". Each is a name, or compares as in "alpha 2 > 0"."""

import operator
import re
from collections.abc import Callable
from typing import NamedTuple

from svmstudio.analysis.line import Score
from svmstudio.core.arrays import Indices
from svmstudio.core.solver.outcome import Status
from svmstudio.playground.deck.captions import live_value
from svmstudio.playground.solving.frame import Frame


class Attempt(NamedTuple):
    """An attempt holds what the learner has in front of them."""

    frame: Frame
    hidden: bool
    selection: Indices
    line: Score | None = None  # of their own line, while they are trying one
    probed: bool = False  # whether they have put the probe down


def _clipped(attempt: Attempt) -> bool:
    update, model = attempt.frame.update, attempt.frame.model
    if update is None or model is None or attempt.frame.playing:
        return False
    return not model.free[list(update.indices)].all()


def _selected_bound(attempt: Attempt) -> bool:
    model = attempt.frame.model
    return model is not None and bool(model.bound[attempt.selection].any())


CONDITIONS: frozendict[str, Callable[[Attempt], bool]] = frozendict(
    true=lambda _: True,
    revealed=lambda attempt: not attempt.hidden,
    not_separable=lambda attempt: attempt.frame.status is Status.NOT_SEPARABLE,
    paused=lambda attempt: attempt.frame.status is None,
    clipped=_clipped,
    selected_bound=_selected_bound,
    selected_pair=lambda attempt: len(attempt.selection) == 2,
    probed=lambda attempt: attempt.probed,
    standardised=lambda attempt: attempt.frame.scene.scaling is not None,
)
OF_LINE: frozendict[str, Callable[[Score], float | None]] = frozendict(
    line_functional=lambda line: line.functional,
    line_geometric=lambda line: line.geometric,
)
_RELATIONS = frozendict({"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt})
_COMPARISON = re.compile(r"(\w+(?: \d{1,9}){0,2}) ([<>]=?|=) (\S+)")


def is_done(check: str, attempt: Attempt) -> bool:
    """A check that cannot be read is never done. A run that is still playing is not judged, unless by its end."""
    frame = attempt.frame
    if frame.status is None and (frame.playing or frame.model is None):
        return False
    try:
        return all(holds(condition.strip(), attempt) for condition in check.split(" and "))
    except KeyError, ValueError:
        return False


def holds(condition: str, attempt: Attempt) -> bool:
    if (comparison := _COMPARISON.fullmatch(condition)) is None:
        return CONDITIONS[condition](attempt)
    name, relation, wanted = comparison.groups()
    value = attempt.line and OF_LINE[name](attempt.line) if name in OF_LINE else live_value(name, attempt.frame)
    return value is not None and _RELATIONS[relation](value, wanted if isinstance(value, str) else float(wanted))
