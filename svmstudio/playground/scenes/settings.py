"""Settings hold what is chosen about the learner: its mode and its parameters."""

import math
from dataclasses import KW_ONLY, dataclass, fields
from functools import lru_cache
from typing import Any, Literal

from svmstudio.core.data.weights import EVEN, ClassWeights
from svmstudio.core.kernels.families import Kernel
from svmstudio.core.models.rivals import HARD, PERCEPTRON
from svmstudio.core.models.specification import Specification
from svmstudio.core.tasks.task import Task
from svmstudio.language import marked

type Mode = Literal["hard", "soft", "kernel"]
PLAIN_KERNEL = Kernel()
RIVALS = frozendict(
    {  # by the id that documents and scripts know it by
        HARD: marked("Hard margin"),
        "logistic": marked("Logistic regression"),
        "squared_hinge": marked("Squared hinge"),
        "least_squares": marked("Least squares"),
        PERCEPTRON: marked("Perceptron"),
    }
)


@dataclass(frozen=True)
class Settings(Specification):
    """Each mode uses some of the specification. The rest waits until its mode comes back."""

    mode: Mode = "soft"
    _: KW_ONLY
    kernel: str = "rbf"
    gamma: float = Kernel.gamma
    class_weights: ClassWeights = EVEN

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.task.has_targets:
            self.kernel_function.check_columns(1)

    @property
    def active_kernel(self) -> Kernel:
        return self.kernel_function if self.mode == "kernel" else PLAIN_KERNEL

    @property
    def active_C(self) -> float:
        return math.inf if self.mode == "hard" else self.C


@lru_cache(maxsize=16)
def in_force(settings: Settings, task: Task) -> Specification:
    """Return the specification that the mode makes of the settings."""
    values: dict[str, Any] = {each.name: getattr(settings, each.name) for each in fields(Specification)}
    values.update(task=task, kernel=settings.active_kernel.name, C=settings.active_C)
    return Specification(**values)
