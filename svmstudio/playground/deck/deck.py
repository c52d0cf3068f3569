"""A deck is an open document. It holds the scenes, each with an undo history, and knows whether any is unsaved."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from svmstudio.playground.scenes.history import History
from svmstudio.playground.scenes.samples import SAMPLES, Recipe
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.slide import Slide

_drawn_tests = lru_cache(maxsize=1)(Recipe.draw)  # asked for after every edit


@dataclass(eq=False)
class Page:
    slide: Slide  # as last seen
    prepared: Slide  # as opened, added or saved
    history: History

    @classmethod
    def of(cls, slide: Slide) -> Page:
        return cls(slide, slide, History(slide.scene))

    def change(self, **text: Any) -> None:
        self.slide, self.prepared = (replace(each, **text) for each in (self.slide, self.prepared))


@dataclass(frozen=True)
class Origin:
    """An origin names the files behind a document."""

    path: Path | None = None  # where it is saved
    fingerprint: str = ""  # of that file, when it was last read or written
    tables: tuple[Path, ...] = ()  # that its scenes were read from


class Deck:
    def __init__(self, slides: list[Slide], origin: Origin | None = None, saved: bool = True) -> None:
        """With `saved`, the slides can be had again: from their file, a table or a lesson."""
        self.pages = [Page.of(slide) for slide in slides]
        self.index = 0
        self.origin = origin or Origin()
        self.saved = list(slides) if saved else []
        self.deleted: list[Slide] = []
        self.tested: list[Scene] = []  # as each was given the test points of a file
        self._held: dict[Page, Page] = {}  # during Present: each page, and a copy of it from before

    @property
    def page(self) -> Page:
        return self.pages[self.index]

    @property
    def slides(self) -> list[Slide]:
        return [page.slide for page in self.pages]

    @property
    def lasting(self) -> list[Slide]:
        """Return what is saved and handed out: no exercise revealed, and nothing that is being done in Present."""
        slides = (page.slide for page in self._held.values() or self.pages)
        return [replace(each, look=replace(each.look, hidden=True)) if each.exercise else each for each in slides]

    @property
    def is_held(self) -> bool:
        return bool(self._held)

    @property
    def live_changes(self) -> list[Slide]:
        """Return the slides that Present has changed or added."""
        before = {page: _essence(copy.slide) for page, copy in self._held.items()}
        return [page.slide for page in self.pages if before and _essence(page.slide) != before.get(page)]

    def hold(self) -> None:
        """Whatever is done from now on lasts only until `put_back`."""
        self._held = {page: replace(page) for page in self.pages}

    def put_back(self) -> list[Slide]:
        """Return the changes that this takes away."""
        changes, showing, self.pages = self.live_changes, self.page, list(self._held)
        for page, copy in self._held.items():
            page.slide, page.prepared = copy.slide, copy.prepared
        self.index = self.pages.index(showing) if showing in self._held else min(self.index, len(self.pages) - 1)
        self._held = {}
        return changes

    @property
    def path(self) -> Path | None:
        return self.origin.path

    def add_table(self, path: Path) -> None:
        self.origin = replace(self.origin, tables=(*self.origin.tables, path.absolute()))

    def mark_saved(self, slides: list[Slide], path: Path, fingerprint: str) -> None:
        self.saved = slides
        self.origin = replace(self.origin, path=path, fingerprint=fingerprint)
        for page, slide in zip(self._held.values() or self.pages, slides, strict=True):
            page.prepared = slide

    @property
    def dirty(self) -> bool:
        """The view and the tab never count. Until a lone scene has a file or words, only its data does."""
        slides = self.lasting
        if self.saved and self.path is None and len(slides) == 1 and not any(_text(slides[0])):
            return self._has_unsaved_data(slides[0].scene)
        return list(map(_essence, slides)) != list(map(_essence, self.saved))

    def _has_unsaved_data(self, scene: Scene, *others: Scene) -> bool:
        """Say whether it has points, test points or class names that no sample, no file and none of `others` has."""
        scene, sources = _unsplit(scene), [*(slide.scene for slide in self.saved), *others]
        return len(scene.y) > 0 and not (
            _has_known_points(scene, sources)
            and _has_known_tests(scene, [*sources, *self.tested])
            and _has_known_names(scene, sources)
        )

    def would_lose(self, slide: Slide, successor: Scene | None) -> bool:
        """Say whether work is lost if `successor` replaces this slide's scene, or if, with None, the slide goes."""
        if successor is not None:
            return self._has_unsaved_data(slide.scene, successor)
        has_new_words = any(_text(slide)) and _text(slide) not in map(_text, self.saved)
        return has_new_words or self._has_unsaved_data(slide.scene)


def _text(slide: Slide) -> tuple[object, ...]:
    return slide.title, slide.caption, slide.task, slide.check, slide.question


def _essence(slide: Slide) -> tuple[object, ...]:
    look = slide.look
    return (
        slide.scene,
        look.layers,
        slide.exercise or look.hidden,
        look.stage,
        look.guesses,
        look.what_if,
        look.chart,
        look.height,
        slide.presents_tab,
        _hand_pairs(slide),
        _text(slide),
    )


def _hand_pairs(slide: Slide) -> tuple[tuple[int, int], ...]:
    return slide.look.branch.pairs if slide.look.branch else ()


def _unsplit(scene: Scene) -> Scene:
    """Put the held-out points back in their places, since holding them out again takes one key."""
    if not scene.is_split:
        return scene
    order = np.argsort(scene.all_ids, kind="stable")
    none = {name: getattr(scene, name)[:0] for name in ("test_X", "test_y", "test_ids")}
    return replace(scene, X=scene.all_X[order], y=scene.all_y[order], ids=scene.all_ids[order], **none)


def _has_known_points(scene: Scene, sources: list[Scene]) -> bool:
    def are_in(source: Scene) -> bool:
        if scene.table and source.table and scene.table.is_untouched(scene.X, scene.y, source.table):
            return np.array_equal(scene.weights_of(scene.ids), source.weights_of(scene.ids))
        same_weights = np.array_equal(scene.weights_of(scene.ids), source.weights_of(source.ids))
        return same_weights and np.array_equal(scene.X, source.X) and np.array_equal(scene.y, source.y)

    return (scene.weights is None and scene.is_as_drawn) or any(are_in(_unsplit(source)) for source in sources)


def _has_known_tests(scene: Scene, sources: list[Scene]) -> bool:
    weights = scene.weights_of(scene.test_ids)

    def are_in(source: Scene) -> bool:
        has_other_columns = scene.test_source == source.test_source != "" and scene.axes != source.axes
        return (
            (has_other_columns or np.array_equal(scene.test_X, source.test_X))
            and np.array_equal(scene.test_y, source.test_y)
            and np.array_equal(weights, source.weights_of(source.test_ids))
        )

    if not len(scene.test_y) or any(map(are_in, sources)):
        return True
    if (recipe := scene.random_recipe) is None or (weights != 1).any():
        return False
    X, y = _drawn_tests(recipe, fresh=1 + scene.test_seed)
    return np.array_equal(scene.test_X, X) and np.array_equal(scene.test_y, y)


def _has_known_names(scene: Scene, sources: list[Scene]) -> bool:
    are_the_samples = scene.recipe is not None and scene.classes == SAMPLES[scene.recipe.name].classes
    are_the_tables = scene.table is not None and scene.classes == scene.table.classes
    return are_the_samples or are_the_tables or any(scene.classes == source.classes for source in sources)
