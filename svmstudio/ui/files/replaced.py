"""Unsaved scenes that one click has replaced or deleted, kept as documents so that Open recent can offer them."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from svmstudio.formats.documents.schema import EXTENSION
from svmstudio.formats.documents.writing import save
from svmstudio.playground.scenes.slide import Slide
from svmstudio.ui.kit.storage import state_folder

MAX_KEPT = 10  # as many as a menu shows at a glance


@dataclass(frozen=True)
class Kept:
    path: Path
    points: int
    when: datetime


def folder() -> Path:
    return state_folder() / "replaced"


def keep(slide: Slide) -> None:
    """The file is named after the work, so that replacing the same work again takes no second place."""
    scene, words = slide.scene, (slide.title, slide.caption, slide.task)
    digest = hashlib.sha256(scene.X.tobytes() + scene.y.tobytes() + ascii(words).encode()).hexdigest()[:16]
    path = folder() / f"{len(scene.y)}-{digest}{EXTENSION}"
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    save([slide], path)
    others = [each.path for each in kept() if each.path != path]
    for old in others[MAX_KEPT - 1 :]:
        old.unlink(missing_ok=True)


def kept() -> list[Kept]:
    """Newest first."""
    found = []
    for path in folder().glob(f"[0-9]*-*{EXTENSION}"):
        with suppress(OSError, ValueError):  # another window has just removed it, or it is none of ours
            when = datetime.fromtimestamp(path.stat().st_mtime)
            found.append(Kept(path, int(path.name.partition("-")[0]), when))
    return sorted(found, key=lambda each: each.when, reverse=True)


def holds(path: Path) -> bool:
    return path.absolute().parent == folder()
