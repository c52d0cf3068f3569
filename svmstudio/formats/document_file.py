"""A document as readable JSON, and back."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import asdict as fields_of

from svmstudio.analysis.field import Bounds
from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.kernels import FAMILIES, default_gamma
from svmstudio.core.limits import MAX_FILE_BYTES, MAX_SCENES
from svmstudio.formats import document_schema as schema
from svmstudio.formats.cells import quote
from svmstudio.formats.document_text import laid_out, packed
from svmstudio.formats.files import replacing
from svmstudio.playground.comparisons import random_recipe
from svmstudio.playground.samples import SAMPLES, Recipe
from svmstudio.playground.scene import Pinned, Scaling, Scene, Settings
from svmstudio.playground.slide import Look, Slide

EXTENSION = ".svmstudio"
VERSION = 2
HEADER: dict[str, Any] = {"format": "svmstudio", "version": VERSION}
MAX_TOTAL_POINTS = 5_000_000  # a recipe of a few bytes can stand for 100,000
LINE_BYTES = 50  # of a point that is laid out with every digit
MOST_GROWTH = 10  # from a file to its packed form: 1e15 gets all its digits, and a test point an id
FAR = 1e120  # no view or standardised point lies beyond


def is_document(data: bytes) -> bool:
    return data[:4096].decode(json.detect_encoding(data), "ignore").lstrip().startswith("{")


def decode(data: bytes, source: str) -> list[Slide]:
    document, slides, total = _parse(data, source), [], 0
    for number, entry in enumerate(document.scenes, 1):
        try:
            slides.append(slide := _slide(entry, document.version))
        except ValueError as error:
            raise ValueError(f"{source}, scene {number}: {error}") from None
        if (total := total + _point_count(slide)) > MAX_TOTAL_POINTS:
            raise ValueError(f"{source}: its scenes hold more points than the limit of {MAX_TOTAL_POINTS:,}")
    may_outgrow = len(data) <= MAX_FILE_BYTES < MOST_GROWTH * len(data)  # a larger one is a recovery copy
    if may_outgrow and len(_packed_document([_packed(slide, by_recipe=True) for slide in slides])) > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // 1_000_000
        raise ValueError(f"{source}: once saved, this document would be larger than the limit of {limit} MB")
    return slides


def encode(slides: Sequence[Slide]) -> bytes:
    """Laid out for reading, unless that would pass the limit on size."""
    if len(slides) > MAX_SCENES:
        raise ValueError(f"The document has more scenes than the limit of {MAX_SCENES:,}. Delete some.")
    if (total := sum(map(_point_count, slides))) > MAX_TOTAL_POINTS:
        raise ValueError(f"The document has more points than the limit of {MAX_TOTAL_POINTS:,}. Delete some scenes.")
    if total * LINE_BYTES <= MAX_FILE_BYTES:
        data = laid_out(HEADER | {"scenes": [_slide_fields(slide) for slide in slides]})
        if len(data) <= MAX_FILE_BYTES:
            return data
    return _squeezed(slides)


def save(slides: Sequence[Slide], path: Path) -> None:
    if len(data := encode(slides)) > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // 1_000_000
        raise ValueError(f"{path.name}: the document would be larger than the limit of {limit} MB; delete some scenes")
    with replacing(path) as temporary:
        temporary.write_bytes(data)


def _point_count(slide: Slide) -> int:
    scene = slide.scene
    return len(scene.y) + (len(scene.pinned.alpha) if scene.pinned else 0)


def _squeezed(slides: Sequence[Slide]) -> bytes:
    """Samples keep their points while there is room, smallest first: another NumPy may draw other ones."""
    scenes = [_packed(slide, by_recipe=True) for slide in slides]
    room = MAX_FILE_BYTES - len(_packed_document(scenes))
    for index in sorted(range(len(slides)), key=lambda index: _point_count(slides[index])):
        whole = _packed(slides[index], by_recipe=False)
        if (room := room - len(whole) + len(scenes[index])) < 0:
            break
        scenes[index] = whole
    return _packed_document(scenes)


def _packed(slide: Slide, by_recipe: bool) -> bytes:
    return packed(_slide_fields(slide, by_recipe))


def _packed_document(scenes: list[bytes]) -> bytes:
    return msgspec.json.encode(HEADER | {"scenes": [msgspec.Raw(scene) for scene in scenes]})


def _parse(data: bytes, source: str) -> schema.DocumentEntry:
    try:
        text = data.decode(json.detect_encoding(data)).encode()
        if (version := msgspec.json.decode(text, type=schema.Header).version) <= VERSION:
            if msgspec.json.decode(text, type=schema.Outline).too_long:
                raise ValueError(f"{source}: it has more scenes than the limit of {MAX_SCENES:,}")
            return msgspec.json.decode(text, type=schema.DocumentEntry)
    except UnicodeError:
        raise ValueError(f"{source}: a document must be UTF-8 text") from None
    except (msgspec.DecodeError, RecursionError) as error:
        cause, where = " ".join(str(error).split())[:200], source
        if found := re.search(r" \(byte (\d+)\)$", cause):
            line = text.count(b"\n", 0, int(found[1])) + 1
            cause, where = cause[: found.start()], f"{source}, line {line}"
        raise ValueError(f"{where}: this is not a valid SVM Studio document: {cause}") from None
    raise ValueError(
        f"{source}: this document has format version {version}, and this SVM Studio reads up to version {VERSION}. "
        "Open it with a newer release."
    )


def _slide(entry: schema.SlideEntry, version: int) -> Slide:
    scene = _scene(entry, version)
    if entry.pinned is not None:
        pinned = Pinned(_scene(entry.pinned, version), np.array(entry.pinned.alpha))
        if not pinned.scene.solvable or len(pinned.alpha) != len(pinned.scene.y):
            raise ValueError("the pinned boundary needs points of both classes, and an alpha for each")
        if pinned.alpha.max() > pinned.scene.settings.active_C:
            raise ValueError("an alpha of the pinned boundary is above its C")
        scene = replace(scene, pinned=pinned)
    if entry.view is not None and not _is_view(entry.view):
        raise ValueError("the view must be [left, right, bottom, top], with a width and a height")
    look = Look(entry.layers, entry.view, entry.tab, entry.hidden)
    return Slide(scene, look, entry.title, entry.caption, entry.task, entry.check)


def _is_view(view: Bounds) -> bool:
    sides = view[:2], view[2:]
    return all(low > -FAR and high < FAR and high - low > max(1e-14 * abs(low), 1 / FAR) for low, high in sides)


def _scene(entry: schema.SceneEntry, version: int) -> Scene:
    recipe = _recipe(entry.recipe) if entry.recipe else None
    X, y = recipe.draw() if recipe and entry.points is None else _arrays(entry.points or [])
    # Version 1 numbered the points by their rows, whatever their ids, and its captions quote those numbers.
    ids = np.arange(len(y)) if entry.ids is None or version == 1 else _ids(entry.ids, len(y))
    scaling = Scaling(**fields_of(entry.scaling)) if entry.scaling else None
    details = entry.classes, entry.axes, scaling, recipe, entry.source, entry.skipped_rows
    scene = Scene(X, y, ids, Settings(), *details, *_arrays(entry.test_points), next_id=entry.next_id)
    scene = replace(scene, test_ids=_test_ids(entry.test_ids, scene))
    with np.errstate(over="ignore"):
        if not (np.abs(scene.to_canvas(np.vstack([X, scene.test_X]))) < FAR).all():
            raise ValueError(f"the scaling puts a point beyond ±{FAR:g}")
    given = entry.settings
    gamma = given.gamma
    if gamma is None:  # in version 1 every kernel had the RBF's default
        gamma = default_gamma(scene.points, given.kernel if version > 1 and given.kernel in FAMILIES else "rbf")
    values: dict[str, Any] = fields_of(given) | {"C": float(given.C), "gamma": gamma}
    settings = Settings(**values)
    if settings.mode == "soft" and math.isinf(settings.C):
        settings = replace(settings, mode="hard")
    return replace(scene, settings=settings)


def _ids(given: list[int], count: int) -> Indices:
    ids = np.array(given, np.int64)
    if len(ids) != count or (np.diff(ids) <= 0).any():
        raise ValueError("there must be an id for each point, in ascending order")
    return ids


def _test_ids(given: list[int] | None, scene: Scene) -> Indices:
    if given is None:
        return scene.next_id + np.arange(0 if random_recipe(scene) else len(scene.test_y))
    ids = _ids(given, len(scene.test_y))
    if len(scene.rows(ids)):
        raise ValueError("a test point has the id of another point")
    return ids


def _recipe(entry: schema.RecipeEntry) -> Recipe:
    if entry.name not in SAMPLES:
        raise ValueError(f"there is no sample {quote(entry.name)}: choose from {', '.join(SAMPLES)}")
    return Recipe(entry.name, entry.size or SAMPLES[entry.name].size, entry.noise, entry.seed)


def _arrays(points: schema.Points) -> tuple[Floats, Floats]:
    table = np.fromiter((value for point in points for value in point), float).reshape(-1, 3)
    return table[:, :2].copy(), table[:, 2].copy()


def _slide_fields(slide: Slide, by_recipe: bool = False) -> dict[str, Any]:
    look, pinned = slide.look, slide.scene.pinned
    fields = {
        **{name: getattr(slide, name) or None for name in ("title", "caption", "task", "check")},
        "layers": sorted(look.layers),
        "view": look.view if look.view and _is_view(look.view) else None,
        "tab": look.tab,
        "hidden": look.hidden,
        **_scene_fields(slide.scene, by_recipe),
        "pinned": pinned and _scene_fields(pinned.scene, by_recipe) | {"alpha": pinned.alpha.tolist()},
    }
    return _present(fields)


def _scene_fields(scene: Scene, by_recipe: bool) -> dict[str, Any]:
    """With `by_recipe`, points are left out if the recipe draws exactly them."""
    last_id = max(scene.ids.max(initial=-1), scene.test_ids.max(initial=-1))
    fields = {
        "settings": asdict(scene.settings) | ({"C": "inf"} if math.isinf(scene.settings.C) else {}),
        "classes": scene.classes,
        "axes": scene.axes,
        "scaling": scene.scaling and asdict(scene.scaling),
        "recipe": scene.recipe and asdict(scene.recipe),
        "source": scene.source or None,
        "skipped_rows": scene.skipped_rows or None,
        "points": None if by_recipe and _is_as_drawn(scene) else np.column_stack([scene.X, scene.y]),
        "ids": None if np.array_equal(scene.ids, np.arange(len(scene.y))) else scene.ids.tolist(),
        "test_points": np.column_stack([scene.test_X, scene.test_y]) if len(scene.test_y) else None,
        "test_ids": scene.test_ids.tolist() or None,
        "next_id": scene.next_id if scene.next_id > last_id + 1 else None,
    }
    return _present(fields)


def _is_as_drawn(scene: Scene) -> bool:
    return scene.recipe is not None and all(map(np.array_equal, scene.recipe.draw(), (scene.X, scene.y)))


def _present(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
