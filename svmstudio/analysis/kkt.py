"""Check each point against its KKT condition: α = 0 ⇒ y·f ≥ 1; 0 < α < C ⇒ y·f = 1; α = C ⇒ y·f ≤ 1."""

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.core.models.binary.model import Model


def geometric_margins(model: Model) -> Floats:
    """Return NaN where there are no distances: with w = 0, or a kernel that is not Mercer's."""
    return model.margins / (model.norm or np.nan)


def violations(model: Model) -> Floats:
    """Return how far y·f is from what each point's α allows, and exactly 0 where the condition holds."""
    excess = model.margins - model.problem.level
    distance = np.maximum(
        np.where(model.alpha > 0, excess, 0), np.where(model.alpha < model.problem.upper_bounds, -excess, 0)
    )
    return np.where(distance > model.resolution, distance, 0.0)
