"""Express f at a new point, as one term for each support vector plus b."""

from typing import NamedTuple

import numpy as np

from svmstudio.core.arrays import Floats, Indices, finish
from svmstudio.core.kernels.gram import gram
from svmstudio.core.models.binary.model import Model


class Expansion(NamedTuple):
    value: float  # f
    distance: float | None  # |f|/‖w‖ in feature space, if there is one
    rows: Indices  # the support vectors with the largest terms, largest first
    weights: Floats  # their αy
    similarities: Floats  # their K with the new point
    rest: float  # the terms of all the others together

    @property
    def terms(self) -> Floats:
        return self.weights * self.similarities

    @property
    def sign(self) -> float:
        return 1.0 if self.value >= 0 else -1.0


def expand(model: Model, position: Floats, most: int) -> Expansion:
    """Name at most `most` terms."""
    support = model.support
    weights = model.alpha[support] * model.y[support]
    similarities = gram(model.problem.kernel, position[None], model.problem.X[support])[0]
    sizes = -np.abs(weights * similarities)
    named = np.sort(np.argpartition(sizes, most)[:most]) if len(support) > most else np.arange(len(support))
    named = named[np.argsort(sizes[named], kind="stable")]
    value = float(finish(model.values_at(position[None]))[0])  # not the terms' sum, which cancels far from the origin
    rest = float(np.delete(weights * similarities, named).sum())
    distance = abs(value) / model.norm if model.norm else None
    return Expansion(value, distance, support[named], weights[named], similarities[named], rest)
