"""Read the options that a script or the command line gives, as fields of a `Specification`."""

from collections.abc import Mapping, Sequence
from typing import Any

from svmstudio.core.data.weights import as_class_weights
from svmstudio.core.kernels.families import family_of
from svmstudio.core.models.specification import Specification
from svmstudio.core.tasks.one_class import ONE_CLASS
from svmstudio.core.tasks.regression import REGRESSION
from svmstudio.core.tasks.task import Task
from svmstudio.language import marked, tr


def as_number(name: str, value: Any) -> float:
    try:
        return float(value)
    except TypeError, ValueError, OverflowError:
        raise ValueError(tr("{name} must be a number, not {value!r}", name=name, value=value)) from None


def as_whole_number(name: str, value: Any) -> int:
    if not (number := as_number(name, value)).is_integer():
        raise ValueError(tr("{name} must be a whole number, not {value!r}", name=name, value=value))
    return int(number)


_READERS = frozendict(
    dict.fromkeys(("C", "nu", "epsilon", "gamma", "coef0", "tol"), as_number)
    | dict.fromkeys(("degree", "seed"), as_whole_number)
    | dict.fromkeys(("kernel", "formula", "multiclass", "rule"), lambda _, value: str(value))
    | {"pairs_only": lambda _, value: bool(value)}
)
_MAY_BE_NONE = "gamma", "formula", "class_weight", "nu", "epsilon"  # which is as if they had not been given
NU_IS_FOR_ONE_CLASS = marked("nu is for points of one class, which have no C and no class weights")
OPTIONS = *_READERS, "class_weight"


def read_options(
    options: Mapping[str, Any], classes: Sequence[Any], task: Task = Specification.task, kernel: str | None = None
) -> dict[str, Any]:
    """Refuse options that do not go together, and leave their ranges to the specification.

    `classes` are the values that `class_weight` may name. `task` and `kernel` hold unless the options change them.
    """
    fields: dict[str, Any] = {}
    for name, value in options.items():
        if read := _READERS.get(name):
            if value is not None or name not in _MAY_BE_NONE:
                fields[name] = read(name, value)
        elif name not in OPTIONS:
            raise TypeError(tr("there is no setting {name!r}", name=name))
    if "nu" in fields:
        fields["task"] = task = ONE_CLASS
        fields.setdefault("kernel", kernel or task.usual_kernel)
    class_weight = options.get("class_weight")
    if "epsilon" in fields:
        fields["task"] = task = REGRESSION
    if task.has_targets and ("nu" in fields or class_weight is not None):
        raise ValueError(tr("epsilon is for regression, which has no nu and no class weights"))
    if task.parameter != "C" and ("C" in fields or class_weight is not None):
        raise ValueError(tr(NU_IS_FOR_ONE_CLASS))
    if class_weight is not None:
        fields["class_weights"] = as_class_weights(class_weight, classes)
    family = family_of(fields.get("kernel", kernel or task.usual_kernel))
    if ("kernel" in fields or "formula" in fields) and family.typed != bool(fields.get("formula")):
        raise ValueError(tr('a formula goes with the kernels "custom" and "features", and each of them needs one'))
    return fields
