"""Every document in `resources/lessons` is a lesson, numbered by its file name and titled by its first scene.

Practice takes a lesson's place, one exercise at a time.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import cast

from PySide6.QtCore import QObject

from svmstudio.core.arrays import finish
from svmstudio.formats.any_file import with_tables_opened
from svmstudio.formats.documents.reading import decode
from svmstudio.formats.resources import RESOURCES
from svmstudio.language import tr
from svmstudio.playground.deck.translation import translated
from svmstudio.playground.practice.exercises import KINDS, exercise
from svmstudio.playground.scenes.slide import Slide, Variant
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

    def neighbour(self, step: int) -> Lesson | None:
        """Return the lesson that lies past either end of this one, along the core path or among the optional ones."""
        if (shown := self.shown) is None:
            return None
        path = [each for each in self.all if each.is_core == shown.is_core]
        return dict(enumerate(path)).get(path.index(shown) + step)

    @property
    def practised(self) -> Variant | None:
        return self._document.current.exercise if self._document.in_lesson else None

    def can_turn(self, step: int) -> bool:
        if variant := self.practised:
            return variant.seed + step > 0
        return 0 <= self._document.index + step < len(self._document.slides) or self.neighbour(step) is not None

    def practise(self, kind: str = "", seed: int | None = None) -> None:
        """By default, go on where the last practice stopped."""
        stored = preferences()
        kind = kind or str(stored.value("practice/kind"))
        kind = kind if kind in KINDS else next(iter(KINDS))
        seed = seed or max(cast(int, stored.value(f"practice/{kind}", 1, type=int)), 1)
        stored.setValue("practice/kind", kind)
        stored.setValue(f"practice/{kind}", seed)
        self._opened = None
        title = tr("Practice: {kind}, seed {seed}", kind=tr(KINDS[kind]), seed=seed)
        self._document.open_lesson([exercise(kind, seed).slide(title)])

    def open_as(self, other: Lessons) -> None:
        """Open the lesson or the exercise that another window shows."""
        if other.number:
            self.open(other.number)
        elif other.practised:
            self.practise(*other.practised)

    def open(self, number: int) -> None:
        self._opened = lesson = self.all[number - 1]
        self._document.open_lesson([translated(slide) for slide in finish(with_tables_opened(_slides(lesson.path)))])

    def turn(self, step: int) -> None:
        """Go so many scenes on or back, in a lesson, in practice or in the user's own deck."""
        if not self.can_turn(step):
            return
        index = self._document.index + step
        if variant := self.practised:
            self.practise(variant.kind, variant.seed + step)
        elif not 0 <= index < len(self._document.slides) and (lesson := self.neighbour(step)):
            self.open(lesson.number)
            if step < 0:
                self._document.go(len(self._document.slides) - 1)
        else:
            self._document.go(index)

    def tick(self) -> None:
        """Remember that the lesson on show is finished."""
        if self.shown:
            preferences().setValue(f"finished/{self.shown.name}", True)

    def task_key(self, index: int) -> str | None:
        """Return the key under which the preferences keep that scene's tick, if a lesson is on show."""
        return f"done/{self.shown.name}/{index + 1}" if self.shown else None
