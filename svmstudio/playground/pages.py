"""A document being worked on: its scenes, each with an undo history, and whether any of it is unsaved."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from svmstudio.playground.history import History
from svmstudio.playground.samples import Recipe
from svmstudio.playground.scene import Scene
from svmstudio.playground.slide import Slide

_drawn = lru_cache(maxsize=1)(Recipe.draw)


@dataclass(eq=False)
class Page:
    slide: Slide  # as last seen
    prepared: Slide  # as opened, added or saved
    history: History

    @classmethod
    def of(cls, slide: Slide) -> "Page":
        return cls(slide, slide, History(slide.scene))

    def change(self, **text: str) -> None:
        self.slide, self.prepared = (replace(each, **text) for each in (self.slide, self.prepared))  # type: ignore[arg-type]


class Pages:
    def __init__(self, slides: list[Slide], path: Path | None = None, saved: bool = True) -> None:
        """With `saved`, the slides can be had again: from `path`, a data file or a lesson."""
        self.pages, self.index, self.path = [Page.of(slide) for slide in slides], 0, path
        self.saved = list(slides) if saved else []

    @property
    def page(self) -> Page:
        return self.pages[self.index]

    @property
    def slides(self) -> list[Slide]:
        return [page.slide for page in self.pages]

    def mark_saved(self, slides: list[Slide], path: Path) -> None:
        self.saved, self.path = slides, path
        for page, slide in zip(self.pages, slides, strict=True):
            page.prepared = slide

    @property
    def dirty(self) -> bool:
        """The view and the tab never count. Until a lone scene has a file or words, only its points do."""
        slides = self.slides
        if self.path is None and len(slides) == 1 and not any(_text(slides[0])):
            scene = slides[0].scene
            return not (_is_bare(scene) or any(_same_points(scene, each.scene) for each in self.saved))
        return list(map(_essence, slides)) != list(map(_essence, self.saved))


def _text(slide: Slide) -> tuple[str, ...]:
    return slide.title, slide.caption, slide.task, slide.check


def _essence(slide: Slide) -> tuple[object, ...]:
    return slide.scene, slide.look.layers, slide.look.hidden, _text(slide)


def _same_points(scene: Scene, other: Scene) -> bool:
    return np.array_equal(scene.X, other.X) and np.array_equal(scene.y, other.y)


def _is_bare(scene: Scene) -> bool:
    """Whether it is empty, or a sample as it was drawn."""
    return not len(scene.y) or (scene.recipe is not None and _same_points(scene, Scene(*_drawn(scene.recipe))))
