"""Give the model of a frame in fractions, where there is such a thing."""

from contextlib import suppress
from weakref import WeakKeyDictionary

from svmstudio.core.arrays import finish
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.rational import ExactModel, NotExactError, exact_solution, replayed
from svmstudio.playground.solving.frame import Frame

_known: WeakKeyDictionary[Model, ExactModel | None] = WeakKeyDictionary()  # a caption asks at every frame


def exact_model(frame: Frame) -> ExactModel | None:
    """Return the very multipliers that the frame shows, and never another optimum of the same problem."""
    model, run = frame.model, frame.run
    if model is None or run is None or frame.scene.features:
        return None
    if model not in _known:
        exact = None
        if model.converged:
            with suppress(NotExactError):
                exact = finish(exact_solution(model))
        _known[model] = exact if exact and exact.agrees_with(model) else replayed(run.trace, frame.position, model)
    return _known[model]
