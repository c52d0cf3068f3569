"""Decide whether a frame's numbers are written as fractions."""

from dataclasses import replace

from svmstudio.core.models.binary.rational import ExactModel
from svmstudio.playground.solving.exact import exact_model
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.numbers import fractions_wanted, suit_fractions


def optimum_as_fractions(frame: Frame) -> ExactModel | None:
    """Return the run's optimum as `as_fractions` would, wherever the timeline is."""
    return as_fractions(replace(frame, model=frame.optimum, position=frame.total))


def as_fractions(frame: Frame) -> ExactModel | None:
    """Return the frame's model in fractions, if those are wanted and all of its numbers are short ones."""
    if not fractions_wanted() or (exact := exact_model(frame)) is None:
        return None
    weights = () if exact.w is None else exact.w
    return exact if suit_fractions([*exact.alpha, *exact.margins, *weights, exact.b, exact.norm_cost]) else None
