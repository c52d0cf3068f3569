"""Build the scene that a file and the options ask for."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from svmstudio.cli.terminal import complain, progress
from svmstudio.core.data.labels import LABELS, MAX_CLASSES, MAX_FITTED_CLASSES, check_class_count
from svmstudio.core.data.weights import ClassWeights
from svmstudio.core.kernels.families import Kernel, family_of
from svmstudio.core.models.options import OPTIONS
from svmstudio.core.tasks.multiclass import ONE_AGAINST_ONE, ClassPair
from svmstudio.formats.any_file import one_table, read_file, read_standard_input, scene_numbered
from svmstudio.formats.resources import RESOURCES
from svmstudio.formats.scenes.open_table import table_scene
from svmstudio.formats.scenes.second_table import with_test_table
from svmstudio.formats.tables.cells import class_name
from svmstudio.formats.tables.columns.choice import (
    Choice,
    check_one_sheet,
    choose,
    choose_classes,
    choose_columns,
    choose_regression,
    choose_sheet,
)
from svmstudio.formats.tables.columns.model_columns import find_columns, with_columns
from svmstudio.formats.tables.columns.unlabelled import as_one_class
from svmstudio.formats.tables.reader import EncodingError
from svmstudio.formats.tables.table import Table
from svmstudio.formats.text import quote
from svmstudio.language import marked, tr
from svmstudio.playground.deck.translation import translated
from svmstudio.playground.scenes import comparing, edits
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.scenes.slide import Slide
from svmstudio.playground.solving.comparisons import INFLUENCE

STANDARD_INPUT = "-"
VARIED: frozendict[str, Callable[[str], Any]] = frozendict(
    C=float, nu=float, epsilon=float, gamma=float, degree=int, kernel=str
)
_COLUMN_OPTIONS = "x", "y", "label", "positive", "negative", "weight"


def _read(name: str, encoding: str | None) -> list[Slide] | Table:
    try:
        with progress(lambda: tr("Reading")):
            content = read_standard_input(encoding) if name == STANDARD_INPUT else read_file(Path(name), encoding)
    except EncodingError as error:
        raise ValueError(tr("{cause}.\nOr name its encoding with --encoding.", cause=error)) from error
    if isinstance(content, Table) and content.encoding and not encoding:
        message = marked("{source} was read as {encoding}; if its names look wrong, give another with --encoding")
        complain(tr(message, source=content.source, encoding=content.encoding))
    return content


def read_new_rows(options: Namespace) -> Table:
    if options.predict == STANDARD_INPUT and STANDARD_INPUT in (options.file, options.test):
        raise ValueError(tr("standard input can be read only once"))
    return one_table(_read(options.predict, options.encoding), options.predict)


def _with_tests(scene: Scene, options: Namespace) -> Scene:
    if options.test is None and options.test_sheet is not None:
        raise ValueError(tr("--test-sheet goes with --test"))
    if options.test is None:
        return scene
    if options.test == options.file == STANDARD_INPUT:
        raise ValueError(tr("standard input can be read only once"))
    if not isinstance(tests := _read(options.test, options.encoding), Table):
        raise ValueError(tr("{name}: --test wants a table, and this is a document", name=options.test))
    if options.test_sheet is not None:
        tests = choose_sheet(tests, options.test_sheet)
    check_one_sheet(tests, "--test-sheet")
    if not scene.task.has_score:
        raise ValueError(tr("--test scores classes, and --nu has only one"))
    return with_test_table(scene, tests)


def _table_scene(table: Table, options: Namespace) -> Scene:
    columns = None if options.columns is None else find_columns(table, options.columns)
    table = replace(table, label_columns=tuple(each for each in table.label_columns if each not in (columns or ())))
    table, choice = _choice(table, options)
    if options.columns is not None:
        drawn, choice = choice, with_columns(table, choice, columns)
        given = {name: getattr(drawn, name) for name in "xy" if getattr(options, name) is not None}
        choice = replace(choice, **given) if choice.columns else choice
        choice = (
            replace(choice, x=next(each for each in choice.columns if each != choice.y))
            if choice.x == choice.y
            else choice
        )
    scene = edits.draw_along_f(table_scene(table, choice, Settings()), options.x is None)
    if options.nu is not None:
        return edits.remove(scene, np.flatnonzero(scene.y < 0))
    if options.multiclass is None or len(scene.classes) <= 2:
        return scene
    return replace(scene, focus=_focus(table, options, choice.label, list(scene.classes)))


def _choice(table: Table, options: Namespace) -> tuple[Table, Choice]:
    any_axes, most = options.columns is not None, MAX_CLASSES if options.command == "render" else MAX_FITTED_CLASSES
    x, y, label, positive, negative, weight = (getattr(options, name) for name in _COLUMN_OPTIONS)
    if options.epsilon is not None:
        if positive or negative or (y and label and y != label):
            raise ValueError(tr("with --epsilon, --label is the target and there are no classes"))
        return table, choose_regression(table, x, label or y, weight, any_axes)
    if options.nu is not None and positive is None:
        if label is not None or negative is not None:
            raise ValueError(tr("with --nu, --label and --negative need --positive to name the one class"))
        return as_one_class(table, x, y, weight, any_axes)
    if options.multiclass is not None and options.nu is None:
        across, up, column, weights = choose_columns(table, x, y, label, weight, any_axes=any_axes)
        if len(names := table.classes(column)) > 2:
            check_class_count(len(names), most)
            return table, Choice(across, up, column, None, None, weights)
    return table, choose(table, x, y, label, positive, negative, weight, most, any_axes)


def _focus(table: Table, options: Namespace, label: int, names: list[str]) -> ClassPair | None:
    """With --multiclass, the classes that are named choose the machine that is drawn or traced."""
    if options.positive is None and options.negative is None:
        return None
    named = sorted(
        names.index(each) for each in choose_classes(table, label, options.positive, options.negative) if each
    )
    if options.positive is None or len(set(named)) != (2 if options.multiclass == ONE_AGAINST_ONE else 1):
        raise ValueError(tr("a machine of ovo needs --positive and --negative, and one of ovr needs --positive alone"))
    return ClassPair(named[0] if len(named) == 2 else None, named[-1])


def read_request(options: Namespace) -> Slide:
    return read_requests(options, every=False)[0]


def read_requests(options: Namespace, every: bool) -> list[Slide]:
    columns, name = _given(options, *_COLUMN_OPTIONS), Path(options.file).name
    content = _read(options.file, options.encoding)
    if isinstance(content, Table):
        table = content if options.sheet is None else choose_sheet(content, options.sheet)
        scene = _table_scene(table, options)
        content = [Slide(edits.configure(scene, C=Settings.C, epsilon=Settings.epsilon))]
    elif misplaced := _given(options, "sheet", "columns") | columns:
        option = next(iter(misplaced))
        raise ValueError(tr("{name}: --{option} is for tables, and this is a document", name=name, option=option))
    asked = scene_numbered(content, options.scene, name)
    is_lesson = Path(options.file).resolve().parent == (RESOURCES / "lessons").resolve() and options.command == "render"
    chosen = content if every else [asked]
    return [_as_asked(translated(slide) if is_lesson else slide, options) for slide in chosen]


def _as_asked(slide: Slide, options: Namespace) -> Slide:
    saved = slide.scene
    scene = _with_tests(edits.with_options(saved, _options_of_fit(saved, options), range(len(saved.classes))), options)
    if scene.scaling != saved.scaling:
        slide = replace(slide, look=replace(slide.look, view=None, own_scales=None))
    _warn_of_ignored(options, scene.settings.active_kernel)
    if options.rival is not None:
        scene = comparing.add(scene, comparing.rival(options.rival))
    if not scene.poses_same_problem(saved):  # the saved run is another problem's
        slide = replace(slide, look=replace(slide.look, position=None, branch=None))
    return replace(slide, scene=scene)


def with_questions(slide: Slide, options: Namespace) -> Slide:
    """Add what `render` is asked to draw beside the answer."""
    scene, look = slide.scene, slide.look
    if options.influence is not None:
        wanted = tr(options.influence) if tr(options.influence) in scene.classes else options.influence  # a lesson's
        names = [class_name(name).casefold() for name in (*scene.classes, wanted)]
        if names[-1] not in names[:-1]:
            classes = ", ".join(map(quote, scene.classes))
            raise ValueError(tr("--influence wants one of the classes: {classes}", classes=classes))
        look = replace(look, layers=look.layers | {INFLUENCE}, sign=LABELS[names.index(names[-1])])
    if options.state_settings:
        look = replace(look, layers=look.layers | {"settings"})
    if options.without is not None:
        if missing := [number for number in options.without if scene.row_of(number) is None]:
            raise ValueError(tr("--without: there is no point {number}", number=missing[0]))
        look = replace(look, what_if=True, without=tuple(sorted({number - 1 for number in options.without})))
    if options.resample is not None:
        scene = comparing.arranged(scene, resamples=options.resample)
    if options.vary:
        scene, look = _varied(scene, options), replace(look, position=None, branch=None)
    return replace(slide, scene=scene, look=look)


def _varied(scene: Scene, options: Namespace) -> Scene:
    axes: dict[str, list[Any]] = {}
    for text in options.vary:
        given, _, values = text.partition("=")
        name = next((each for each in VARIED if each.casefold() == given.strip().casefold()), "")
        if not name or name in axes or len(axes) == 2:
            message = marked("--vary wants NAME=A,B,C for one or two of {names}, not {text}")
            raise ValueError(tr(message, names=", ".join(VARIED), text=quote(text)))
        try:
            axes[name] = [VARIED[name](each.strip().casefold()) for each in values.split(",")]
        except ValueError:
            raise ValueError(tr("give numbers with commas between, not {text}", text=quote(values))) from None
    kernels = [family_of(each) for each in axes.get("kernel", [scene.settings.active_kernel.name])]
    in_force = {"kernel", scene.task.parameter, *["epsilon"] * scene.task.has_targets}.union(
        *(family.parameters for family in kernels)
    )
    if idle := [name for name in axes if name not in in_force]:
        raise ValueError(tr("--vary: this model has no {name}; see --kernel and --nu", name=idle[0]))
    varied = comparing.vary(scene, axes)
    return comparing.add(varied, comparing.rival(options.rival)) if options.rival else varied


def check_output(output: Path, options: Namespace) -> None:
    """Check the output path before the long work, so that a typo costs no waiting."""
    if not output.parent.is_dir():
        raise ValueError(tr("{output}: there is no folder {parent}", output=output, parent=output.parent))
    sources = [
        Path(name) for name in (options.file, options.test, getattr(options, "predict", None)) if name is not None
    ]
    if output.is_file() and any(source.is_file() and output.samefile(source) for source in sources):
        raise ValueError(tr("{output}: this would overwrite the file that is read", output=output))


def _given(options: Namespace, *names: str) -> dict[str, str]:
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def _options_of_fit(scene: Scene, options: Namespace) -> dict[str, Any]:
    given: dict[str, Any] = _given(options, *OPTIONS, "standardize")
    if options.class_weight is not None:
        if len(scene.classes) > 2 and not is_balancing(options):
            raise ValueError(tr("with several classes, --class-weight can only be balanced"))
        given["class_weight"] = "balanced" if is_balancing(options) else dict(enumerate(_ratio(options.class_weight)))
    return given


def is_balancing(options: Namespace) -> bool:
    return (options.class_weight or "").strip().casefold() == "balanced"


def _ratio(text: str) -> ClassWeights:
    try:
        positive, negative = map(float, text.split(":"))
    except ValueError:
        message = marked("--class-weight is balanced, or two numbers such as 5:1, not {text}")
        raise ValueError(tr(message, text=quote(text))) from None
    return negative, positive


def _warn_of_ignored(options: Namespace, kernel: Kernel) -> None:
    listed = ["gamma"] if getattr(options, "gammas", None) is not None else []
    for name in [*listed, *_given(options, "gamma", "degree", "coef0")]:
        if name not in kernel.family.parameters:
            complain(
                tr("--{name} is ignored, because the {kernel} kernel does not use it", name=name, kernel=kernel.name)
            )
