"""A task defines what the rest of the program may ask of a kind of SVM."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from svmstudio.core.arrays import Floats
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.kernels.families import Kernel
from svmstudio.core.tasks.multiclass import ClassPair


@dataclass(frozen=True)
class Task(ABC):
    """Its instances are all equal, so a task stays itself when it is copied or pickled."""

    name: ClassVar[str]  # that documents know it by
    parameter: ClassVar[str]  # the field of a specification that sets how much slack costs
    level: ClassVar[float]  # y·f on a margin
    has_margins: ClassVar[bool]  # apart from the boundary, so that there is a hard margin
    has_labels: ClassVar[bool]  # to part, which a width, hulls, suspects and influence need
    has_targets: ClassVar[bool] = False  # numbers for f to come near
    usual_kernel: ClassVar[str]

    @property
    def levels(self) -> tuple[int, ...]:
        """Return f on the boundary, and then on each margin."""
        return (0, 1, -1) if self.has_margins else (0,)

    @property
    def has_score(self) -> bool:
        """Say whether f can be right or wrong, which tuning and other learners need."""
        return self.has_labels or self.has_targets

    def training(self, data: Dataset) -> Dataset:
        """Return what is fitted, of points as they are drawn."""
        return data

    @abstractmethod
    def class_pairs(self, data: Dataset, scheme: str) -> list[ClassPair]:
        """List the machines that the data needs. There are none if the task cannot be done with it."""

    @abstractmethod
    def upper_bound(self, C: float) -> float:
        """Return the most that the α of a point of weight 1 may be."""

    @abstractmethod
    def total(self, nu: float, upper_bounds: Floats) -> float:
        """Return the value that Σ αy keeps."""

    @abstractmethod
    def start(self, upper_bounds: Floats, total: float) -> Floats:
        """Return the multipliers that a run begins with."""

    @abstractmethod
    def rebalanced(self, alpha: Floats, y: Floats, excess: float, upper_bounds: Floats) -> Floats:
        """Take an excess of Σ αy out of the free multipliers, and only then out of the others. `alpha` may change."""

    @abstractmethod
    def can_centre(self, kernel: Kernel) -> bool:
        """Say whether moving all the points together only moves the boundary with them."""

    @abstractmethod
    def variation(self, sums: Floats) -> float:
        """Measure f − b over the points so that 0 means w = 0."""
