"""Features are the columns that a model takes, when those are more than the canvas has axes for."""

from dataclasses import dataclass, replace

import numpy as np

from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.data.scaling import Scaling


@dataclass(frozen=True, eq=False)
class Features:
    """They are kept by id, so that they last through deletions and test splits."""

    names: tuple[str, ...]
    ids: Indices  # ascending
    values: Floats  # a row for each id, in the data's own units
    scaling: Scaling | None = None

    def of(self, ids: Indices) -> Floats:
        return self.values if ids is self.ids else self.values.take(np.searchsorted(self.ids, ids), axis=0)

    def extended(self, ids: Indices, values: Floats) -> Features:
        """The new ids come after all the others."""
        return replace(self, ids=np.append(self.ids, ids), values=np.vstack([self.values, values]))
