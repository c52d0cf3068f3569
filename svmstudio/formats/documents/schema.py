"""Define what a document may hold. Whatever is left out takes the default given here."""

from dataclasses import fields
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Raw, Struct, UnsetType, defstruct, field

from svmstudio.analysis.field import Bounds
from svmstudio.core.data.labels import MAX_CLASSES
from svmstudio.core.data.weights import EVEN
from svmstudio.core.kernels.formulas.parser import MAX_LENGTH
from svmstudio.core.limits import MAX_COLUMNS, MAX_COORDINATE, MAX_POINTS, MAX_SCENES
from svmstudio.core.models.binary.by_hand import MAX_PAIRS
from svmstudio.core.tasks.kinds import TASKS
from svmstudio.playground.scenes.comparing import KEEPABLE
from svmstudio.playground.scenes.provenance import AxisUnit, UnitKind
from svmstudio.playground.scenes.samples import MAX_NOISE
from svmstudio.playground.scenes.scene import MAX_PANELS, MAX_RESAMPLES, Comparison, Scene
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.scenes.slide import MAX_GUESSES, MOST_STAGE, Look, Slide

EXTENSION = ".svmstudio"
VERSION = 3
MAX_CHOICES = 6
FAR = 1e120  # no view or standardised point lies beyond
NARROWEST = 1e-14  # of a view, relative to where it is: a hundred float64 values across

type Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
type Positive = Annotated[float, Meta(gt=0)]
type Count = Annotated[int, Meta(ge=0, le=2**53)]
type GuessEntry = tuple[Coordinate, Coordinate, Coordinate, Coordinate, Annotated[float, Meta(ge=1e-100, le=1e100)]]
type Label = Literal[-1, 1, 2, 3, 4, 5]
type Points = Annotated[list[tuple[Coordinate, Coordinate, Label]], Meta(max_length=MAX_POINTS)]


class Entry(Struct, forbid_unknown_fields=True):
    """A misspelt name is an error, not a silent default."""


# Every field of `Settings` is saved under its own name. These are checked or spelled in a way of their own.
_SPELLED: frozendict[str, tuple[Any, ...]] = frozendict(
    task=("task", Literal[*TASKS], Settings.task.name),
    C=("C", float | Literal["inf"], Settings.C),  # JSON has no infinity
    gamma=("gamma", float | None, None),  # to suit the points
    class_weights=("class_weights", Annotated[tuple[float, ...], Meta(min_length=2, max_length=MAX_CLASSES)], EVEN),
    seed=("seed", Count, Settings.seed),
    formula=("formula", Annotated[str, Meta(max_length=MAX_LENGTH)], Settings.formula),
)
_SETTINGS = {
    each.name: _SPELLED.get(each.name, (each.name, each.type, each.default))
    for each in sorted(fields(Settings), key=lambda each: bool(each.kw_only))
}
_ONE_CLASS = "one_class", bool | UnsetType, UNSET  # how version 2 named that task
SettingsEntry: Any = defstruct("SettingsEntry", [*_SETTINGS.values(), _ONE_CLASS], bases=(Entry,))
KeptEntry: Any = defstruct(
    "KeptEntry",
    [(name, kind | UnsetType, UNSET) for name, kind, _ in (*map(_SETTINGS.__getitem__, KEEPABLE), _ONE_CLASS)],
    bases=(Entry,),
)


class ScalingEntry(Entry):
    mean: tuple[float, ...]
    scale: tuple[Positive, ...]


class UnitEntry(Entry, omit_defaults=True):
    kind: UnitKind = AxisUnit.kind
    levels: tuple[str, str] | None = None


class RecipeEntry(Entry):
    name: str
    size: Annotated[int, Meta(ge=2, le=MAX_POINTS)] | None = None  # the sample's usual size
    noise: Annotated[float, Meta(ge=0, le=MAX_NOISE)] = 1.0
    seed: Count = 0
    swapped: bool = False


class FeaturesEntry(Entry, omit_defaults=True):
    names: Annotated[tuple[str, ...], Meta(min_length=2, max_length=MAX_COLUMNS)]
    values: list[list[Coordinate]]  # of the points, and then of the test points
    scaling: ScalingEntry | None = None


class TableEntry(Entry, omit_defaults=True):
    path: str  # from the document's folder
    sha256: str
    x: Annotated[int, Meta(ge=-2)]  # columns from 0, or a principal component's number with a minus
    y: Annotated[int, Meta(ge=-2)]
    label: Count
    classes: dict[str, Annotated[int, Meta(ge=-1)]]  # the place of each among the scene's, or −1 if it was removed
    positive: str | None = None
    negative: str | None = None
    weight: Count | None = None
    columns: tuple[Count, ...] = ()
    removed: list[Count] = []  # rows from 0
    sheet: str = ""
    encoding: str = ""
    built_in: bool = False  # then the path is a sample's name


class SceneEntry(Entry, omit_defaults=True):
    settings: SettingsEntry = field(default_factory=SettingsEntry)
    classes: Annotated[tuple[str, ...], Meta(min_length=2, max_length=MAX_CLASSES)] | None = None  # the sample's
    axes: tuple[str, str] = Scene.axes
    scaling: ScalingEntry | None = None
    recipe: RecipeEntry | None = None
    source: str = ""
    skipped_rows: Count = 0
    points: Points | None = None  # those of the recipe
    ids: list[Count] | None = None  # 0, 1, 2 and so on
    weights: list[float] | None = None  # all 1
    test_points: Points = []
    test_weights: list[float] | None = None  # which count once the points are back in training
    test_ids: list[Count] | None = None  # the next ones
    next_id: Count = 0  # at least the one after the last
    test_source: str = ""
    test_seed: Count = 0
    threshold: Annotated[float, Meta(ge=-(MAX_COORDINATE**2), le=MAX_COORDINATE**2)] = Scene.threshold
    focus: tuple[Count | None, Count] | None = None
    units: tuple[UnitEntry, UnitEntry] | None = None  # plain numbers
    lines: list[Count] | None = None  # in the file, of the points and then the test points; 0 for none
    names: list[str] | None = None  # likewise
    features: FeaturesEntry | None = None
    along_f: bool = False


class FrozenEntry(SceneEntry):
    alpha: list[Annotated[float, Meta(ge=0, le=1e200)]] | None = None


class ModelEntry(Entry, omit_defaults=True):
    """With no field, it marks the main model's place."""

    settings: KeptEntry | None = None
    learner: str = ""
    standardised: bool | None = None
    frozen: FrozenEntry | None = None


class BranchEntry(Entry, omit_defaults=True):
    pairs: Annotated[list[tuple[Count, Count]], Meta(max_length=MAX_PAIRS)] = []  # of rows, from 0
    replayed: list[Count] = []
    start: list[Annotated[float, Meta(ge=0, le=1e200)]] | None = None


class QuestionEntry(Entry, omit_defaults=True):
    value: str = ""
    choices: Annotated[list[tuple[str, str]], Meta(max_length=MAX_CHOICES)] = []
    working: str = ""


class ExerciseEntry(Entry):
    kind: str
    seed: int


class SlideEntry(SceneEntry):
    title: str = ""
    caption: str = ""
    task: str = ""
    check: str = ""
    question: QuestionEntry | None = None
    exercise: ExerciseEntry | None = None
    table: TableEntry | None = None
    presents_tab: bool = Slide.presents_tab
    layers: frozenset[str] = Look.layers
    view: tuple[float, float, float, float] | None = None
    tab: str = Look.tab
    chart: str = Look.chart
    hidden: bool = Look.hidden
    active_class: Label = 1
    what_if: list[Count] | None = None  # the ids to leave out
    position: Count | None = None
    branch: BranchEntry | None = None
    line: GuessEntry | None = None
    guesses: Annotated[list[GuessEntry], Meta(max_length=MAX_GUESSES)] = []
    stage: Annotated[float, Meta(ge=0, le=MOST_STAGE)] = Look.stage
    own_scales: bool | None = None
    scoring: Literal["accuracy", "balanced", "f1", "auc", "r2"] | None = None
    height: Literal["model", "product", "radius"] = "model"
    compare: Annotated[list[ModelEntry], Meta(max_length=MAX_PANELS)] = []
    side_by_side: bool = Comparison.side_by_side
    columns: Annotated[int, Meta(ge=0, le=MAX_PANELS)] = Comparison.columns
    resamples: Annotated[int, Meta(ge=0, le=MAX_RESAMPLES)] = Comparison.resamples


class Header(Struct, kw_only=True):
    """The header is read first, since a newer version may have changed everything else."""

    format: Literal["svmstudio"] = "svmstudio"
    version: Annotated[int, Meta(ge=1)]


# The parser passes over whatever follows the last field of an array, so three million scenes cost no memory.
FirstScenes = defstruct("FirstScenes", [(f"scene_{n}", Raw, None) for n in range(MAX_SCENES + 1)], array_like=True)


class Outline(Struct):
    """The outline is read second, to refuse too many scenes before any is built."""

    scenes: FirstScenes  # type: ignore[valid-type]

    @property
    def too_long(self) -> bool:
        return getattr(self.scenes, f"scene_{MAX_SCENES}") is not None


class DocumentEntry[Each: SlideEntry](Header, kw_only=True, forbid_unknown_fields=True):
    scenes: Annotated[list[Each], Meta(min_length=1)]


def is_view(view: Bounds) -> bool:
    sides = view[:2], view[2:]
    return all(low > -FAR and high < FAR and high - low > max(NARROWEST * abs(low), 1 / FAR) for low, high in sides)
