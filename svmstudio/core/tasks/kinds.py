"""List the kinds of SVM by name."""

from svmstudio.core.tasks.classification import CLASSIFICATION
from svmstudio.core.tasks.one_class import ONE_CLASS
from svmstudio.core.tasks.regression import REGRESSION
from svmstudio.core.tasks.task import Task

TASKS: frozendict[str, Task] = frozendict((each.name, each) for each in (CLASSIFICATION, ONE_CLASS, REGRESSION))
