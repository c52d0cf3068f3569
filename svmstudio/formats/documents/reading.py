"""Read slides from a document's bytes."""

import json
import math
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import asdict as fields_of

from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.data.scaling import Scaling
from svmstudio.core.kernels.families import FAMILIES, default_gamma
from svmstudio.core.limits import MAX_FILE_BYTES, MAX_SCENES, MAX_TOTAL_POINTS
from svmstudio.core.models.binary.by_hand import as_pairs
from svmstudio.core.models.rivals import LOSSES
from svmstudio.core.tasks.kinds import TASKS
from svmstudio.core.tasks.multiclass import ClassPair
from svmstudio.core.tasks.one_class import ONE_CLASS
from svmstudio.formats import text
from svmstudio.formats.documents import schema
from svmstudio.formats.documents.migration import VERSION_1_GAMMA, OldSlideEntry, upgrade, with_old_focus
from svmstudio.formats.documents.schema import FAR, VERSION, is_view
from svmstudio.formats.documents.table_entry import saved_table
from svmstudio.formats.documents.writing import smallest_size
from svmstudio.formats.errors import ReadError, naming
from svmstudio.formats.text import quote
from svmstudio.language import tr
from svmstudio.playground.practice.exercises import check_kind
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.features import Features
from svmstudio.playground.scenes.provenance import AxisUnit, file_rows
from svmstudio.playground.scenes.samples import SAMPLES, Recipe
from svmstudio.playground.scenes.scene import MAIN, ComparedModel, Comparison, Frozen, Scene
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.scenes.slide import Branch, Look, Question, Slide, Variant
from svmstudio.playground.scenes.subproblems import in_focus

MOST_GROWTH = 10  # from a file to its packed form: 1e15 gets all its digits, and a test point an id
MAX_CAUSE = 200  # characters of the parser's message, which may quote the file


def decode(data: bytes, source: str, folder: Path | None = None) -> list[Slide]:
    """`folder` is where the document is kept, from which the paths of its tables start."""
    with naming(source):
        return _slides(data, folder)


def _slides(data: bytes, folder: Path | None) -> list[Slide]:
    document = _parse(data)
    slides = []
    total = 0
    for number, entry in enumerate(document.scenes, 1):
        if isinstance(entry, OldSlideEntry):
            upgrade(entry, document.version)
        try:
            slides.append(_slide(entry, document.version, folder))
        except ValueError as error:
            raise ReadError(tr("scene {number}: {cause}", number=number, cause=error)) from None
        total += slides[-1].point_count
        if total > MAX_TOTAL_POINTS:
            raise ReadError(tr("its scenes hold more points than the limit of {limit:,}", limit=MAX_TOTAL_POINTS))
    may_outgrow = len(data) <= MAX_FILE_BYTES < MOST_GROWTH * len(data)  # a larger one is a recovery copy
    if may_outgrow and smallest_size(slides) > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // 1_000_000
        raise ReadError(tr("once saved, this document would be larger than the limit of {limit} MB", limit=limit))
    return slides


def _parse(data: bytes) -> schema.DocumentEntry[Any]:
    content = text.decode(data, json.detect_encoding(data)).encode()  # JSON's own rule, which never guesses
    try:
        version = msgspec.json.decode(content, type=schema.Header).version
        if version > VERSION:
            raise ReadError(
                tr(
                    "this document has format version {version}, and this SVM Studio reads up to version "
                    "{limit}. Open it with a newer release.",
                    version=version,
                    limit=VERSION,
                )
            )
        if msgspec.json.decode(content, type=schema.Outline).too_long:
            raise ReadError(tr("it has more scenes than the limit of {limit:,}", limit=MAX_SCENES))
        kind: Any = schema.DocumentEntry[OldSlideEntry] if version <= 2 else schema.DocumentEntry[schema.SlideEntry]
        return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        cause = " ".join(str(error).split())[:MAX_CAUSE]
        if found := re.search(r" \(byte (\d+)\)$", cause):
            line = content.count(b"\n", 0, int(found[1])) + 1
            cause = cause[: found.start()]
            raise ReadError(tr("this is not a valid SVM Studio document: {cause}", cause=cause), line) from None
        raise ReadError(tr("this is not a valid SVM Studio document: {cause}", cause=cause)) from None


def _slide(entry: schema.SlideEntry, version: int, folder: Path | None) -> Slide:
    scene = _scene(entry, version)
    scene = with_old_focus(scene) if version <= 2 else scene
    models = [_model(each, scene, version) for each in entry.compare]
    if models.count(MAIN) > 1:
        raise ValueError(tr("the main model can have only one place in compare"))
    models = models if MAIN in models else [MAIN, *models]
    comparison = Comparison(tuple(models), entry.side_by_side and len(models) > 1, entry.columns, entry.resamples)
    scene = replace(scene, comparison=comparison, table=saved_table(entry.table, folder) if entry.table else None)
    if entry.view is not None and not is_view(entry.view):
        raise ValueError(tr("the view must be [left, right, bottom, top], with a width and a height"))
    look = Look(
        entry.layers,
        entry.view,
        entry.tab,
        entry.chart,
        entry.hidden,
        sign=float(entry.active_class if entry.active_class < len(scene.classes) else 1),
        what_if=entry.what_if is not None,
        without=tuple(sorted(set(entry.what_if or ()))),
        position=entry.position,
        branch=_branch(entry.branch, in_focus(scene)) if entry.branch else None,
        line=entry.line,
        own_scales=entry.own_scales,
        scoring=entry.scoring,
        height=entry.height,
        stage=entry.stage,
        guesses=tuple(entry.guesses),
    )
    if not all(math.isclose(math.hypot(*line[2:4]), 1, rel_tol=1e-2) for line in (*entry.guesses, entry.line) if line):
        raise ValueError(tr("the line's normal must have length 1"))
    asked = entry.question
    question = Question(asked.value, tuple(asked.choices), asked.working) if asked else None
    variant = Variant(check_kind(entry.exercise.kind), entry.exercise.seed) if entry.exercise else None
    words = entry.title, entry.caption, entry.task, entry.check
    return Slide(scene, look, *words, entry.presents_tab, question, variant)


def _model(entry: schema.ModelEntry, scene: Scene, version: int) -> ComparedModel:
    frozen = _frozen(entry.frozen, version) if entry.frozen else None
    kept = _values(entry.settings, frozen.scene if frozen else scene, version) if entry.settings else {}
    Settings(**kept)  # which checks their ranges
    if entry.learner and entry.learner not in LOSSES:
        raise ValueError(tr("unknown rival {name!r}: choose from {names}", name=entry.learner, names=", ".join(LOSSES)))
    return ComparedModel(frozendict(kept), entry.learner, entry.standardised, frozen)


def _frozen(entry: schema.FrozenEntry, version: int) -> Frozen:
    scene = _scene(entry, version)
    if entry.alpha is None:
        return Frozen(scene)
    if len(scene.pairs) != 1 or len(entry.alpha) != len((problem := in_focus(scene).problem.by_multiplier).y):
        raise ValueError(tr("a frozen model with alpha needs one machine's points, and an alpha for each"))
    if (np.array(entry.alpha) > problem.upper_bounds).any():
        raise ValueError(tr("an alpha of a frozen model is above its C"))
    return Frozen(scene, np.array(entry.alpha))


def _branch(entry: schema.BranchEntry, scene: Scene) -> Branch:
    count = len(scene.y) * (1 + scene.task.has_targets)
    if entry.start is not None and len(entry.start) != count:
        raise ValueError(tr("the branch's start must have an alpha for each point"))
    replayed = frozenset(place for place in entry.replayed if place < len(entry.pairs))
    return Branch(as_pairs(entry.pairs, count), replayed, None if entry.start is None else np.array(entry.start))


def _scene(entry: schema.SceneEntry, version: int) -> Scene:
    recipe = _recipe(entry.recipe) if entry.recipe else None
    X, y = recipe.draw() if recipe and entry.points is None else _arrays(entry.points or [])
    ids = np.arange(len(y)) if entry.ids is None else _ids(entry.ids, len(y))
    test_X, test_y = _arrays(entry.test_points)
    scene = Scene(
        X,
        y,
        ids,
        classes=entry.classes or (SAMPLES[recipe.name].classes if recipe else Scene.classes),
        focus=ClassPair(*entry.focus) if entry.focus else None,
        axes=entry.axes,
        scaling=_scaling(entry.scaling, 2),
        recipe=recipe,
        source=entry.source,
        skipped_rows=entry.skipped_rows,
        test_X=test_X,
        test_y=test_y,
        next_id=entry.next_id,
        test_source=entry.test_source,
        test_seed=entry.test_seed,
        threshold=entry.threshold,
        units=(_unit(entry.units[0]), _unit(entry.units[1])) if entry.units else Scene.units,
    )
    scene = replace(scene, test_ids=_test_ids(entry.test_ids, scene))
    most = max(scene.all_y.max(initial=0), len(SAMPLES[recipe.name].classes) - 1 if recipe else 0)
    if max(most + 1, len(entry.settings.class_weights)) > len(scene.classes):
        raise ValueError(tr("there must be a name in classes for each class that has points or a weight"))
    if entry.lines is not None:
        if any(len(each) != len(scene.all_ids) for each in (entry.lines, entry.names or entry.lines)):
            raise ValueError(tr("there must be a line, and a name if any has one, for each point and test point"))
        scene = replace(scene, file_rows=file_rows(scene.all_ids, entry.lines, entry.names or []))
    with np.errstate(over="ignore"):
        if not (np.abs(scene.all_points) < FAR).all():
            raise ValueError(tr("the scaling puts a point beyond ±{limit:g}", limit=FAR))
    for ids, weights in ((scene.ids, entry.weights), (scene.test_ids, entry.test_weights)):
        if weights is not None and len(weights) != len(ids):
            raise ValueError(tr("there must be a weight for each point"))
        if weights:
            scene = edits.set_weights(scene, ids, np.array(weights))
    if entry.features:
        scene = replace(scene, features=_features(entry.features, scene), along_f=entry.along_f)
    scene = replace(scene, settings=Settings(**_values(entry.settings, scene, version)))
    if scene.features and len(scene.input_names) + scene.task.has_targets <= 2:
        raise ValueError(tr("features are for more columns than the axes can hold"))
    return edits.draw_along_f(scene, True) if scene.along_f and scene.scaling and scene.scaling.mean[0] else scene


def _scaling(entry: schema.ScalingEntry | None, columns: int) -> Scaling | None:
    if entry and not len(entry.mean) == len(entry.scale) == columns:
        raise ValueError(tr("a scaling needs a mean and a scale for each column"))
    return Scaling(entry.mean, entry.scale) if entry else None


def _features(entry: schema.FeaturesEntry, scene: Scene) -> Features:
    ids, count = scene.all_ids, len(entry.names)
    if len(entry.values) != len(ids) or any(len(row) != count for row in entry.values) or scene.recipe:
        raise ValueError(tr("features need a row for each point and test point, and a value for each name"))
    order, scaling = np.argsort(ids), _scaling(entry.scaling, count)
    values = np.array(entry.values).reshape(-1, count)[order]
    with np.errstate(over="ignore"):
        if (scaling is None) != (scene.scaling is None) or not (
            np.abs(scaling.apply(values) if scaling else 0) < FAR
        ).all():
            raise ValueError(tr("the features' scaling does not suit the scene"))
    return Features(entry.names, ids[order], values, scaling)


def _unit(entry: schema.UnitEntry) -> AxisUnit:
    if (entry.kind == "text") != (entry.levels is not None):
        raise ValueError(tr("an axis of text, and no other, has two levels"))
    return AxisUnit(entry.kind, entry.levels or ())


def _values(given: schema.SettingsEntry | schema.KeptEntry, scene: Scene, version: int) -> dict[str, Any]:
    """Return the settings that the entry has, as the fields of `Settings`."""
    values = {name: value for name, value in fields_of(given).items() if value is not msgspec.UNSET}
    if values.pop("one_class", False):
        values["task"] = ONE_CLASS.name
    if "task" in values:
        values["task"] = TASKS[values["task"]]
    if values.get("gamma", 0) is None:
        kernel = values.get("kernel", Settings.kernel)
        values["gamma"] = default_gamma(
            (scene.training if scene.features else values.get("task", scene.task).training(scene.data)).points,
            kernel if version > 1 and kernel in FAMILIES else VERSION_1_GAMMA,
        )
    if "C" in values:
        values["C"] = float(values["C"])
    if values.get("mode") == "soft" and math.isinf(values.get("C", 0)):
        values["mode"] = "hard"
    return values


def _ids(given: list[int], count: int) -> Indices:
    ids = np.array(given, np.int64)
    if len(ids) != count or (np.diff(ids) <= 0).any():
        raise ValueError(tr("there must be an id for each point, in ascending order"))
    return ids


def _test_ids(given: list[int] | None, scene: Scene) -> Indices:
    if given is None:
        return scene.next_id + np.arange(len(scene.test_y))
    ids = _ids(given, len(scene.test_y))
    if len(scene.rows(ids)):
        raise ValueError(tr("a test point has the id of another point"))
    return ids


def _recipe(entry: schema.RecipeEntry) -> Recipe:
    if entry.name not in SAMPLES:
        raise ValueError(
            tr("there is no sample {name}: choose from {choices}", name=quote(entry.name), choices=", ".join(SAMPLES))
        )
    return Recipe(entry.name, entry.size or SAMPLES[entry.name].size, entry.noise, entry.seed, entry.swapped)


def _arrays(points: schema.Points) -> tuple[Floats, Floats]:
    table = np.fromiter((value for point in points for value in point), float).reshape(-1, 3)
    return table[:, :2].copy(), table[:, 2].copy()
