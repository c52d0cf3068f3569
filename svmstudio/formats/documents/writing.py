"""Write slides as a document's bytes, by way of the schema that reads them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, cast

import msgspec
import numpy as np

from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.limits import MAX_FILE_BYTES, MAX_SCENES, MAX_TOTAL_POINTS
from svmstudio.formats.documents.layout import laid_out, packed
from svmstudio.formats.documents.schema import (
    VERSION,
    BranchEntry,
    DocumentEntry,
    ExerciseEntry,
    FeaturesEntry,
    FrozenEntry,
    KeptEntry,
    ModelEntry,
    QuestionEntry,
    RecipeEntry,
    ScalingEntry,
    SettingsEntry,
    SlideEntry,
    UnitEntry,
    is_view,
)
from svmstudio.formats.documents.table_entry import table_entry
from svmstudio.formats.files import replacing
from svmstudio.language import tr
from svmstudio.playground.scenes.features import Features
from svmstudio.playground.scenes.provenance import AxisUnit
from svmstudio.playground.scenes.scene import ComparedModel, Scene
from svmstudio.playground.scenes.slide import Branch, Question, Slide

LINE_BYTES = 50  # of a point that is laid out with every digit


def encode(slides: Sequence[Slide], folder: Path | None = None) -> bytes:
    """Lay the document out for reading, unless that would pass the limit on size. It is to be kept in `folder`."""
    if len(slides) > MAX_SCENES:
        raise ValueError(tr("The document has more scenes than the limit of {limit:,}. Delete some.", limit=MAX_SCENES))
    total = sum(slide.point_count for slide in slides)
    if total > MAX_TOTAL_POINTS:
        raise ValueError(
            tr("The document has more points than the limit of {limit:,}. Delete some scenes.", limit=MAX_TOTAL_POINTS)
        )
    if total * LINE_BYTES <= MAX_FILE_BYTES:
        data = laid_out(_document([_slide_entry(slide, False, folder) for slide in slides]))
        if len(data) <= MAX_FILE_BYTES:
            return data
    return _squeezed(slides, folder)


def save(slides: Sequence[Slide], path: Path) -> None:
    if len(data := encode(slides, path.absolute().parent)) > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // 1_000_000
        raise ValueError(
            tr(
                "{name}: the document would be larger than the limit of {limit} MB; delete some scenes",
                name=path.name,
                limit=limit,
            )
        )
    with replacing(path) as temporary:
        temporary.write_bytes(data)


def smallest_size(slides: Sequence[Slide]) -> int:
    return len(_joined([packed(_slide_entry(slide, by_recipe=True)) for slide in slides]))


def _squeezed(slides: Sequence[Slide], folder: Path | None) -> bytes:
    """Samples keep their points while there is room, smallest first: another NumPy may draw other ones."""
    scenes = [packed(_slide_entry(slide, True, folder)) for slide in slides]
    room = MAX_FILE_BYTES - len(_joined(scenes))
    for index in sorted(range(len(slides)), key=lambda index: slides[index].point_count):
        whole = packed(_slide_entry(slides[index], False, folder))
        room -= len(whole) - len(scenes[index])
        if room < 0:
            break
        scenes[index] = whole
    return _joined(scenes)


def _joined(scenes: list[bytes]) -> bytes:
    return msgspec.json.encode(_document([msgspec.Raw(scene) for scene in scenes]))


def _document(scenes: list[Any]) -> DocumentEntry[Any]:
    return DocumentEntry(version=VERSION, scenes=scenes)


def _slide_entry(slide: Slide, by_recipe: bool, folder: Path | None = None) -> SlideEntry:
    look, comparison = slide.look, slide.scene.comparison
    return SlideEntry(
        title=_valid(slide.title),
        caption=_valid(slide.caption),
        task=_valid(slide.task),
        check=_valid(slide.check),
        presents_tab=slide.presents_tab,
        layers=frozenset({*look.layers}),  # a copy is written even if it equals the default
        view=look.view if look.view and is_view(look.view) else None,
        tab=look.tab,
        chart=look.chart,
        hidden=look.hidden,
        active_class=cast(Any, int(look.sign)),
        what_if=list(look.without) if look.what_if else None,
        position=look.position,
        branch=_branch_entry(look.branch) if look.branch else None,
        line=look.line,
        stage=look.stage,
        guesses=list(look.guesses),
        own_scales=look.own_scales,
        scoring=cast(Any, look.scoring),
        height=cast(Any, look.height),
        question=_question_entry(slide.question) if slide.question else None,
        table=table_entry(slide.scene.table, folder),
        exercise=ExerciseEntry(*slide.exercise) if slide.exercise else None,
        compare=[_model_entry(each, by_recipe) for each in comparison.models] if comparison.others else [],
        side_by_side=comparison.side_by_side,
        columns=comparison.columns,
        resamples=comparison.resamples,
        **_scene_fields(slide.scene, by_recipe),
    )


def _question_entry(question: Question) -> QuestionEntry:
    choices = [(_valid(text), check) for text, check in question.choices]
    return QuestionEntry(_valid(question.value), choices, _valid(question.working))


def _model_entry(model: ComparedModel, by_recipe: bool) -> ModelEntry:
    entry = ModelEntry(KeptEntry(**_spelled(model.kept)) if model.kept else None, model.learner, model.standardised)
    if frozen := model.frozen:
        alpha = None if frozen.alpha is None else frozen.alpha.tolist()
        entry.frozen = FrozenEntry(alpha=alpha, **_scene_fields(frozen.scene, by_recipe))
    return entry


def _scene_fields(scene: Scene, by_recipe: bool) -> dict[str, Any]:
    """With `by_recipe`, points are left out if the recipe draws exactly them."""
    last_id, rows = scene.all_ids.max(initial=-1), scene.file_rows
    return {
        "settings": SettingsEntry(**_spelled(asdict(scene.settings) | {"task": scene.settings.task})),
        "classes": tuple(map(_valid, scene.classes)),
        "axes": tuple(map(_valid, scene.axes)),
        "scaling": scene.scaling and ScalingEntry(**asdict(scene.scaling)),
        "recipe": scene.recipe and RecipeEntry(**asdict(scene.recipe)),
        "source": _valid(scene.source),
        "skipped_rows": scene.skipped_rows,
        "points": None if by_recipe and scene.is_as_drawn else _rows(scene.X, scene.y),
        "ids": None if np.array_equal(scene.ids, np.arange(len(scene.y))) else scene.ids.tolist(),
        "test_points": _rows(scene.test_X, scene.test_y),
        "weights": _weights(scene, scene.ids),
        "test_weights": _weights(scene, scene.test_ids),
        "test_ids": scene.test_ids.tolist() or None,
        "next_id": scene.next_id if scene.next_id > last_id + 1 else 0,
        "test_source": _valid(scene.test_source),
        "focus": scene.focus and tuple(scene.focus),
        "test_seed": scene.test_seed,
        "threshold": scene.threshold,
        "units": None if scene.units == Scene.units else tuple(map(_unit_entry, scene.units)),
        "lines": rows.lines_of(scene.all_ids).tolist() if rows else None,
        "names": list(map(_valid, rows.names_of(scene.all_ids))) if rows and rows.names else None,
        "features": scene.features and _features_entry(scene.features, scene.all_ids),
        "along_f": scene.along_f,
    }


def _features_entry(features: Features, ids: Indices) -> FeaturesEntry:
    scaling = ScalingEntry(**asdict(features.scaling)) if features.scaling else None
    return FeaturesEntry(tuple(map(_valid, features.names)), features.of(ids).tolist(), scaling)


def _unit_entry(unit: AxisUnit) -> UnitEntry:
    return UnitEntry(unit.kind, (_valid(unit.levels[0]), _valid(unit.levels[1])) if unit.levels else None)


def _branch_entry(branch: Branch) -> BranchEntry:
    return BranchEntry(
        list(branch.pairs), sorted(branch.replayed), None if branch.start is None else branch.start.tolist()
    )


def _spelled(settings: Mapping[str, Any]) -> dict[str, Any]:
    values = dict(settings)
    if "task" in values:
        values["task"] = values["task"].name
    if math.isinf(values.get("C", 0)):
        values["C"] = "inf"
    return values


def _weights(scene: Scene, ids: Indices) -> list[float] | None:
    weights = scene.weights_of(ids)
    return weights.tolist() if (weights != 1).any() else None


def _rows(X: Floats, y: Floats) -> list[tuple[float, float, int]]:
    return list(zip(*X.T.tolist(), y.astype(int).tolist(), strict=True))


def _valid(text: str) -> str:
    """A file's name can hold halves of characters, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()
