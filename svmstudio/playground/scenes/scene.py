"""A scene holds the points and settings that the user has chosen. It never changes; an edit makes a new one."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from svmstudio.analysis.field import Bounds, fitted_bounds
from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.data.labels import classes_of
from svmstudio.core.data.scaling import Scaling
from svmstudio.core.data.weights import EVEN, ClassWeights, balanced
from svmstudio.core.kernels.families import MAX_PARAMETER, default_gamma
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.models.fitting import subproblem
from svmstudio.core.models.specification import Specification
from svmstudio.core.tasks.classification import CLASSIFICATION
from svmstudio.core.tasks.multiclass import ClassPair
from svmstudio.core.tasks.task import Task
from svmstudio.language import marked, tr
from svmstudio.playground.scenes.features import Features
from svmstudio.playground.scenes.provenance import AxisUnit, FileRows, TableLink
from svmstudio.playground.scenes.samples import PLAIN_CLASSES, SAMPLES, Recipe
from svmstudio.playground.scenes.settings import Settings, in_force

MAX_NUMBER = 999_999_999  # of a point: the nine digits that a caption reads in {alpha 2}
PASTED, PIPED, OF_A_LESSON = marked("Pasted cells"), marked("standard input"), marked("Lesson points")  # sources
MAX_PANELS, MAX_RESAMPLES = 9, 50
SLIVER = 3  # one axis's extent over the other's
_drawn = lru_cache(maxsize=1)(Recipe.draw)  # asked for after every edit


@dataclass(frozen=True, eq=False)
class PointWeights:
    """Weights are kept by id, so that they last through deletions and test splits. Any other point weighs 1."""

    ids: Indices  # ascending; at least one
    values: Floats

    def of(self, ids: Indices) -> Floats:
        if ids is self.ids:
            return self.values
        places = np.searchsorted(self.ids, ids).clip(max=len(self.ids) - 1)
        return np.where(self.ids[places] == ids, self.values[places], 1.0)


@dataclass(frozen=True, eq=False)
class Frozen:
    """A frozen model keeps the scene as it was, and its multipliers if it has one machine."""

    scene: Scene
    alpha: Floats | None = None


@dataclass(frozen=True)
class ComparedModel:
    """A compared model follows the main one in all that it does not keep for itself."""

    kept: frozendict[str, Any] = frozendict()  # settings, by name
    learner: str = ""  # one of `LOSSES`, in place of the SVM
    standardised: bool | None = None
    frozen: Frozen | None = None


MAIN = ComparedModel()


@dataclass(frozen=True)
class Comparison:
    """A comparison lists a scene's models in the order of their panels. `MAIN` is among them once."""

    models: tuple[ComparedModel, ...] = (MAIN,)
    side_by_side: bool = False
    columns: int = 0  # of the panels; 0 suits the room
    resamples: int = 0  # of each model that is drawn in full

    def __post_init__(self) -> None:
        if len(self.models) > MAX_PANELS:
            raise ValueError(tr("a comparison has a limit of {limit} models", limit=MAX_PANELS))
        if not 0 <= self.resamples <= MAX_RESAMPLES:
            raise ValueError(tr("the number of resamples goes from 0 to a limit of {limit}", limit=MAX_RESAMPLES))

    @property
    def others(self) -> list[ComparedModel]:
        return [each for each in self.models if each != MAIN]

    @property
    def panels(self) -> tuple[ComparedModel, ...]:
        return self.models if self.side_by_side else (MAIN,)

    def carried(self, old: Settings, new: Settings) -> Comparison:
        """Return it for other units or other data, in which each kept γ keeps its ratio to the main one."""

        def carried(model: ComparedModel) -> ComparedModel:
            if "gamma" not in model.kept or model.frozen or model.standardised is not None:
                return model
            gamma = min(float(f"{model.kept['gamma'] / old.gamma * new.gamma:.12g}"), MAX_PARAMETER)
            return replace(model, kept=model.kept | {"gamma": gamma})

        return replace(self, models=tuple(map(carried, self.models)))


@dataclass(frozen=True, eq=False)
class Part:
    """A part ties a subproblem's scene to the scene that the user edits."""

    whole: Scene
    pair: ClassPair


@dataclass(frozen=True, eq=False)
class Scene:
    X: Floats = field(default_factory=lambda: np.empty((0, 2)))  # in the data's own units
    y: Floats = field(default_factory=lambda: np.empty(0))  # ±1, and then the other `LABELS`
    ids: Indices = field(default_factory=lambda: np.empty(0, np.int64))  # ascending; a point keeps its id when edited
    settings: Settings = field(default_factory=Settings)
    classes: tuple[str, ...] = PLAIN_CLASSES
    axes: tuple[str, str] = ("x₁", "x₂")
    scaling: Scaling | None = None  # fixed when it was switched on, so that later edits do not move the other points
    recipe: Recipe | None = None  # the sample that the points started as
    source: str = ""  # or the name of their file
    skipped_rows: int = 0
    test_X: Floats = field(default_factory=lambda: np.empty((0, 2)))  # never trained on
    test_y: Floats = field(default_factory=lambda: np.empty(0))
    comparison: Comparison = Comparison()
    point_weights: PointWeights | None = None
    test_ids: Indices = field(default_factory=lambda: np.empty(0, np.int64))  # ascending
    next_id: int = 0  # past every id that has been given out, so that none comes back after a deletion
    test_source: str = ""  # the name of the test points' file, if they have one of their own
    test_seed: int = 0
    threshold: float = 0.0  # the f from which the Tune tab calls a point positive
    units: tuple[AxisUnit, AxisUnit] = (AxisUnit(), AxisUnit())
    file_rows: FileRows | None = None
    table: TableLink | None = None
    features: Features | None = None  # that the model takes in place of `X`, which then only says where to draw
    along_f: bool = False  # whether those are drawn with f across, in place of the first column of `X`
    focus: ClassPair | None = None  # of several classes; with None the tabs show the first machine
    part: Part | None = None  # only in the scene of a subproblem

    def __post_init__(self) -> None:
        in_force(self.settings, self.settings.task).check_size(len(self.y))
        if self.features:
            self.settings.kernel_function.check_columns(len(self.features.names))
        last = max([-1, *self.ids[-1:].tolist(), *self.test_ids[-1:].tolist()])
        object.__setattr__(self, "next_id", max(self.next_id, last + 1))
        if self.next_id > MAX_NUMBER:
            raise ValueError(tr("a point's number would be beyond the limit of {limit:,}", limit=MAX_NUMBER))

    @property
    def whole(self) -> Scene:
        return self if self.part is None else self.part.whole

    def to_canvas(self, X: Floats) -> Floats:
        """Convert from the data's own units to those that are solved and drawn."""
        return self.data.scaled(X)

    def from_canvas(self, points: Floats) -> Floats:
        return points if self.scaling is None else self.scaling.undo(points)

    @cached_property
    def data(self) -> Dataset:
        return Dataset(self.X, self.y, self.ids, self.weights, self.scaling)

    @cached_property
    def training(self) -> Dataset:
        """Return what the models are fitted to. `data` is what is drawn."""
        data, features = self.task.training(self.data), self.features
        return data if features is None else replace(data, X=features.of(self.ids), scaling=features.scaling)

    @property
    def is_plane(self) -> bool:
        """Say whether f is a function of the canvas's two coordinates."""
        return self.features is None and not self.task.has_targets

    @property
    def input_names(self) -> tuple[str, ...]:
        return self.features.names if self.features else self.axes[: 2 - self.task.has_targets]

    @property
    def raw_test_inputs(self) -> Floats:
        """Return what f takes of each test point, in the data's own units."""
        return self.features.of(self.test_ids) if self.features else self.test_X[:, : len(self.input_names)]

    @property
    def test_inputs(self) -> Floats:
        return self.training.scaled(self.raw_test_inputs)

    @property
    def all_inputs(self) -> Floats:
        return np.vstack([self.training.points, self.test_inputs]) if len(self.test_y) else self.training.points

    @property
    def points(self) -> Floats:
        return self.data.points

    @property
    def present_points(self) -> tuple[Floats, Floats]:
        """Return the points that have some weight, and their labels."""
        return self.data.of_present(self.points), self.data.of_present(self.y)

    # Rows past the last point's are those of the test points.

    @property
    def all_X(self) -> Floats:
        return np.vstack([self.X, self.test_X]) if len(self.test_y) else self.X

    @property
    def all_y(self) -> Floats:
        return np.append(self.y, self.test_y) if len(self.test_y) else self.y

    @property
    def all_ids(self) -> Indices:
        return np.append(self.ids, self.test_ids) if len(self.test_y) else self.ids

    @property
    def all_points(self) -> Floats:
        return self.to_canvas(self.all_X) if len(self.test_y) else self.points

    def all_rows(self, ids: Indices) -> Indices:
        return np.append(self.rows(ids), len(self.y) + _places(self.test_ids, ids))

    @property
    def is_split(self) -> bool:
        """Say whether the test points were taken from among the others."""
        return len(self.test_y) > 0 and not self.test_source and self.random_recipe is None

    def weights_of(self, ids: Indices) -> Floats:
        return np.ones(len(ids)) if self.point_weights is None else self.point_weights.of(ids)

    @property
    def weights(self) -> Floats | None:
        """Return each point's own weight, or None when all are 1."""
        if self.point_weights is None:
            return None
        weights = self.point_weights.of(self.ids)
        return weights if (weights != 1).any() else None

    def bounds(self, own_scales: bool = False) -> Bounds:
        """Return a view that holds every point, the test points too."""
        return fitted_bounds(self.all_points, own_scales)

    @property
    def needs_own_scales(self) -> bool:
        """Say whether one scale for both axes would make the picture hard to read."""
        narrow, wide = sorted(float(np.ptp(column)) if len(column) else 0.0 for column in self.points.T)
        return self.along_f or self.task.has_targets or 0 < SLIVER * narrow < wide

    @property
    def default_gamma(self) -> float:
        return default_gamma(self.data.of_present(self.training.points), self.settings.kernel)

    @property
    def balanced_weights(self) -> ClassWeights:
        return balanced(self.data.of_present(self.y))

    @property
    def is_balanced(self) -> bool:
        """Say whether each class weighs as much in all."""
        return self.settings.class_weights == self.balanced_weights

    @property
    def classes_weigh_alike(self) -> bool:
        """Say whether they weigh alike point for point and in all, so that there is nothing to balance."""
        return self.is_balanced and self.settings.class_weights == EVEN

    @property
    def random_recipe(self) -> Recipe | None:
        """Return the source of fresh points, if the scene has one."""
        return self.recipe if self.recipe and SAMPLES[self.recipe.name].random else None

    @property
    def is_as_drawn(self) -> bool:
        """Say whether its recipe gives exactly its points."""
        return self.recipe is not None and all(map(np.array_equal, _drawn(self.recipe), (self.X, self.y), strict=True))

    @property
    def present_classes(self) -> list[int]:
        """Return those that have a point with some weight."""
        return self.data.classes

    @cached_property
    def task(self) -> Task:
        """Return the task of the settings, or classification while the points do not suit that."""
        chosen = self.settings.task
        suits = chosen.has_targets or chosen.class_pairs(self.whole.data, self.settings.multiclass)
        return chosen if suits else CLASSIFICATION

    @property
    def pairs(self) -> list[ClassPair]:
        """List the whole scene's machines."""
        return self.task.class_pairs(self.whole.data, self.settings.multiclass)

    @property
    def focuses(self) -> list[ClassPair | None]:
        """List what can be in focus. None is the whole classifier, which has no one f to draw along."""
        return [None, *self.pairs] if len(self.pairs) > 1 and not self.along_f else [*self.pairs]

    @property
    def has_threshold(self) -> bool:
        """Say whether one f decides between two classes."""
        return len(self.whole.classes) == 2 and self.task.has_labels

    @property
    def solvable(self) -> bool:
        return bool(self.pairs)

    @property
    def specification(self) -> Specification:
        return in_force(self.settings, self.task)

    @property
    def problem(self) -> Problem:
        """Pose that of a scene that is `in_focus`. It is new each time, so no history keeps the solver's arrays."""
        return subproblem(self.specification, self.whole.training, self.sides)

    @property
    def source_title(self) -> str:
        return tr(self.source) if self.source in (PASTED, PIPED, OF_A_LESSON) else self.source

    def class_name(self, sign: float) -> str:
        if sign < 0 and self.sides[0] is None:
            return tr("the rest")
        return self.classes[int(max(sign, 0))]

    def class_title(self, sign: float) -> str:
        """Return the name, and say that it is a class where a bare number would not."""
        name = self.class_name(sign)
        return tr("Class {name}", name=name.replace("-", "−")) if len(name) <= 2 and not name.isalpha() else name

    @property
    def sides(self) -> ClassPair:
        """Return the classes of the whole scene that are negative and positive here."""
        return ClassPair(0, 1) if self.part is None else self.part.pair

    def side_of(self, label: float) -> float:
        """Return the sign that a class of the whole scene has in this machine, or 0 if it has no part in it."""
        sign = float(self.sides.signs(classes_of(np.array(label))))
        return sign if self.task.has_labels else max(sign, float(self.task.has_targets))

    def rows(self, ids: Indices) -> Indices:
        """Return where the points with these ids are, leaving out those that are gone."""
        return _places(self.ids, ids)

    def number[Rows: (int, Indices)](self, rows: Rows) -> Rows:
        """Return the numbers that the user knows these rows' points by. No edit changes them."""
        return self.all_ids[rows] + 1

    def row_of(self, number: int) -> int | None:
        """Return where the point with this number is, unless it is gone or held out."""
        rows = self.rows(np.array([number - 1]))
        return int(rows[0]) if len(rows) else None

    def poses_same_problem(self, other: Scene) -> bool:
        same_weights = self.point_weights is other.point_weights
        if self.sides.negative is None and self.settings.class_weights != EVEN:  # the rest's classes set its weights
            same_weights &= self.whole.y is other.whole.y
        return self.has_same_points(other) and same_weights and self.settings == other.settings

    def has_same_points(self, other: Scene) -> bool:
        """Compare the points on the canvas by identity, which an edit of anything else keeps."""
        if self.features is not other.features or self.y is not other.y:
            return False
        return self.X is other.X and (self.features is not None or self.scaling == other.scaling)

    def has_same_source(self, other: Scene) -> bool:
        """Say whether they show the same sample, or the same columns of one file."""
        return self._source_key == other._source_key

    @property
    def _source_key(self) -> tuple[object, ...]:
        return self.source, self.axes, self.recipe and self.recipe.name, self.features and self.features.names


def _places(ascending: Indices, ids: Indices) -> Indices:
    places = np.searchsorted(ascending, ids)
    within = places < len(ascending)
    return places[within][ascending[places[within]] == ids[within]]
