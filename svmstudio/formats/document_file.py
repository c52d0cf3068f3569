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
from svmstudio.core.arrays import Floats
from svmstudio.core.kernels import default_gamma
from svmstudio.core.limits import MAX_FILE_BYTES
from svmstudio.formats import document_schema as schema
from svmstudio.formats.cells import quote
from svmstudio.formats.files import replacing
from svmstudio.playground.samples import SAMPLES, Recipe
from svmstudio.playground.scene import Pinned, Scaling, Scene, Settings
from svmstudio.playground.slide import Look, Slide

EXTENSION = ".svmstudio"
VERSION = 1
MAX_TOTAL_POINTS = 5_000_000  # a recipe of a few bytes can stand for 100,000
FAR = 1e120  # no view or standardised point lies beyond


def is_document(data: bytes) -> bool:
    return data[:4096].decode(json.detect_encoding(data), "ignore").lstrip().startswith("{")


def decode(data: bytes, source: str) -> list[Slide]:
    slides, total = [], 0
    for number, entry in enumerate(_parse(data, source).scenes, 1):
        try:
            slides.append(slide := _slide(entry))
        except ValueError as error:
            raise ValueError(f"{source}, scene {number}: {error}") from None
        total += len(slide.scene.y) + len(entry.pinned.alpha if entry.pinned else ())
        if total > MAX_TOTAL_POINTS:
            raise ValueError(f"{source}: its scenes hold more points than the limit of {MAX_TOTAL_POINTS:,}")
    return slides


def encode(slides: Sequence[Slide]) -> bytes:
    document = {"format": "svmstudio", "version": VERSION, "scenes": [_slide_fields(slide) for slide in slides]}
    return (_lay_out(document, "\n") + "\n").encode(errors="replace")


def save(slides: Sequence[Slide], path: Path) -> None:
    if len(data := encode(slides)) > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // 1_000_000
        raise ValueError(f"{path.name}: the document would be larger than the limit of {limit} MB; delete some scenes")
    with replacing(path) as temporary:
        temporary.write_bytes(data)


def _parse(data: bytes, source: str) -> schema.DocumentEntry:
    try:
        text = data.decode(json.detect_encoding(data)).encode()
        if (version := msgspec.json.decode(text, type=schema.Header).version) <= VERSION:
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


def _slide(entry: schema.SlideEntry) -> Slide:
    scene = _scene(entry)
    if entry.pinned is not None:
        pinned = Pinned(_scene(entry.pinned), np.array(entry.pinned.alpha))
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


def _scene(entry: schema.SceneEntry) -> Scene:
    recipe = _recipe(entry.recipe) if entry.recipe else None
    X, y = recipe.draw() if recipe and entry.points is None else _arrays(entry.points or [])
    ids = np.arange(len(y)) if entry.ids is None else np.array(entry.ids, np.int64)
    if len(ids) != len(y) or (np.diff(ids) <= 0).any():
        raise ValueError("there must be an id for each point, in ascending order")
    scaling = Scaling(**fields_of(entry.scaling)) if entry.scaling else None
    details = entry.classes, entry.axes, scaling, recipe, entry.source, entry.skipped_rows
    scene = Scene(X, y, ids, Settings(), *details, *_arrays(entry.test_points))
    with np.errstate(over="ignore"):
        if not (np.abs(scene.to_canvas(np.vstack([X, scene.test_X]))) < FAR).all():
            raise ValueError(f"the scaling puts a point beyond ±{FAR:g}")
    given = entry.settings
    gamma = default_gamma(scene.points) if given.gamma is None else given.gamma
    values: dict[str, Any] = fields_of(given) | {"C": float(given.C), "gamma": gamma}
    settings = Settings(**values)
    if settings.mode == "soft" and math.isinf(settings.C):
        settings = replace(settings, mode="hard")
    return replace(scene, settings=settings)


def _recipe(entry: schema.RecipeEntry) -> Recipe:
    if entry.name not in SAMPLES:
        raise ValueError(f"there is no sample {quote(entry.name)}: choose from {', '.join(SAMPLES)}")
    return Recipe(entry.name, entry.size or SAMPLES[entry.name].size, entry.noise, entry.seed)


def _arrays(points: schema.Points) -> tuple[Floats, Floats]:
    table = np.fromiter((value for point in points for value in point), float).reshape(-1, 3)
    return table[:, :2].copy(), table[:, 2].copy()


def _slide_fields(slide: Slide) -> dict[str, Any]:
    look, pinned = slide.look, slide.scene.pinned
    return {
        **{name: getattr(slide, name) or None for name in ("title", "caption", "task", "check")},
        "layers": sorted(look.layers),
        "view": look.view if look.view and _is_view(look.view) else None,
        "tab": look.tab,
        "hidden": look.hidden,
        **_scene_fields(slide.scene),
        "pinned": pinned and _scene_fields(pinned.scene) | {"alpha": pinned.alpha.tolist()},
    }


def _scene_fields(scene: Scene) -> dict[str, Any]:
    return {
        "settings": asdict(scene.settings) | ({"C": "inf"} if math.isinf(scene.settings.C) else {}),
        "classes": scene.classes,
        "axes": scene.axes,
        "scaling": scene.scaling and asdict(scene.scaling),
        "recipe": scene.recipe and asdict(scene.recipe),
        "source": scene.source or None,
        "skipped_rows": scene.skipped_rows or None,
        "points": np.column_stack([scene.X, scene.y]),
        "ids": None if np.array_equal(scene.ids, np.arange(len(scene.y))) else scene.ids.tolist(),
        "test_points": np.column_stack([scene.test_X, scene.test_y]) if len(scene.test_y) else None,
    }


def _lay_out(value: Any, margin: str) -> str:
    """A line for each point and each field of a scene. Fields that are None are left out."""
    inner = margin + "  "
    if isinstance(value, np.ndarray):
        parts = np.split(value, range(1_000, len(value), 1_000))  # so that other threads get their turns
        brackets, lines = "[]", [f"[{a!r}, {b!r}, {sign:.0f}]" for part in parts for a, b, sign in part.tolist()]
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        brackets, lines = "[]", [_lay_out(each, inner) for each in value]
    elif isinstance(value, dict) and value.keys() & {"scenes", "points"}:
        brackets, lines = "{}", [f'"{key}": {_lay_out(each, inner)}' for key, each in value.items() if each is not None]
    else:
        return json.dumps(value, ensure_ascii=False, allow_nan=False, default=np.generic.item)
    return brackets[0] + inner + f",{inner}".join(lines) + margin + brackets[1] if lines else brackets
