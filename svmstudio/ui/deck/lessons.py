"""Every document in `resources/lessons` is a lesson, numbered by its file name and titled by its first scene."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PySide6.QtCore import QObject

from svmstudio.formats.documents.reading import decode
from svmstudio.formats.resources import RESOURCES
from svmstudio.language import tr
from svmstudio.playground.deck.translation import translated
from svmstudio.playground.scenes.slide import Slide
from svmstudio.ui.kit.platform.storage import preferences
from svmstudio.ui.state.context import Context

CORE = frozenset({"widest-street", "three-points", "support-vectors", "smo", "slack", "kernel-trick", "tuning"})


@cache
def _slides(path: Path) -> list[Slide]:
    return decode(path.read_bytes(), path.name)


@dataclass(frozen=True)
class Lesson:
    number: int
    path: Path

    @property
    def name(self) -> str:
        """It outlasts a change of the lesson's number or title."""
        return self.path.stem.partition("-")[2]

    @property
    def title(self) -> str:
        return tr(_slides(self.path)[0].title)

    @property
    def is_core(self) -> bool:
        return self.name in CORE

    @property
    def is_finished(self) -> bool:
        return bool(preferences().value(f"finished/{self.name}", False, type=bool))


class Lessons(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.document)
        self._document = context.document
        paths = sorted((RESOURCES / "lessons").glob("*.svmstudio"))
        self.all = [Lesson(number, path) for number, path in enumerate(paths, 1)]
        self._opened: Lesson | None = None

    @property
    def shown(self) -> Lesson | None:
        return self._opened if self._document.in_lesson else None

    @property
    def number(self) -> int | None:
        return self.shown.number if self.shown else None

    @property
    def following(self) -> Lesson | None:
        """Return where Next leads from the last scene: on along the core path, or on among the optional lessons."""
        if (shown := self.shown) is None:
            return None
        return next((each for each in self.all[shown.number :] if each.is_core == shown.is_core), None)

    @property
    def has_next(self) -> bool:
        return self.following is not None

    def open(self, number: int) -> None:
        self._opened = lesson = self.all[number - 1]
        self._document.open_lesson([translated(slide) for slide in _slides(lesson.path)])

    def turn(self, step: int) -> None:
        """Go so many scenes on or back, in a lesson or in the user's own deck."""
        index = self._document.index + step
        if index == len(self._document.slides) and self.following:
            self.open(self.following.number)
        else:
            self._document.go(index)

    def tick(self) -> None:
        """Remember that the lesson on show is finished."""
        if self.shown:
            preferences().setValue(f"finished/{self.shown.name}", True)

    def task_key(self, index: int) -> str | None:
        """Return the key under which the preferences keep that scene's tick, if a lesson is on show."""
        return f"done/{self.shown.name}/{index + 1}" if self.shown else None
