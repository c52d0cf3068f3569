"""Gather what a handout says and shows of each scene."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QSize

from svmstudio.core.arrays import finish
from svmstudio.formats.exports.steps import counted
from svmstudio.language import tr
from svmstudio.playground.deck.answers import plain_number
from svmstudio.playground.deck.captions import MAX_MARKUP, fill
from svmstudio.playground.deck.checks import Attempt, is_done
from svmstudio.playground.practice.exercises import exercise
from svmstudio.playground.practice.sheet import key, statement
from svmstudio.playground.scenes.slide import Question, Slide
from svmstudio.playground.solving.frame import Frame, derive
from svmstudio.playground.text.paper import Section
from svmstudio.playground.text.status import place_on_timeline
from svmstudio.ui.files.snapshot import Snapshot, snapshot_of
from svmstudio.ui.handouts.paper import paper_html
from svmstudio.ui.handouts.studio import Studio
from svmstudio.ui.kit.painting.drawing import Drawing
from svmstudio.ui.kit.text.markup import as_html, plain_html

MOST_STEPS = 20  # updates of a run that can be stepped through
FOLLOWS_THE_RUN = "step", "points", "objective", "lift"


class Still(NamedTuple):
    place: str  # on the timeline, in words
    figure: Snapshot
    tab: Drawing | None


class Sheet(NamedTuple):
    title: str
    passages: list[tuple[str, str, bool]]  # each with its lead, its markup, and whether that is read as markup
    stills: list[Still]  # none for the key to an exercise
    shown: int = 0  # the one that the scene was saved at
    paper: tuple[Section, ...] = ()  # after the passages

    def html(self, show_formula: Callable[[str], str]) -> str:
        """Give all its words. `show_formula` gives the HTML for a formula's LaTeX."""
        parts = (
            as_html(text, show_formula, lead) if styled else plain_html(text, lead)
            for lead, text, styled in self.passages
        )
        return "".join(parts) + paper_html(self.paper)


def sheets(slides: list[Slide], answers: bool, steps: bool, figure_size: Callable[[Slide], QSize]) -> Iterator[Sheet]:
    """With `answers`, a hidden solution shows too, and the keys to the exercises follow all the scenes."""
    yield from counted(_of_scenes(slides, answers, steps, figure_size))
    for place, variant in counted(
        (place, each.exercise) for place, each in enumerate(slides, 1) if answers and each.exercise
    ):
        summary, *working = finish(key(exercise(*variant), place))
        yield Sheet(summary.title, [], [], paper=(summary._replace(title=""), *working))


def _of_scenes(
    slides: list[Slide], answers: bool, steps: bool, figure_size: Callable[[Slide], QSize]
) -> Iterator[Sheet]:
    with ExitStack() as stack:
        studio = cache(lambda: stack.enter_context(closing(Studio())))
        for place, slide in enumerate(slides, 1):
            paper: tuple[Section, ...] = ()
            if slide.exercise:
                posed = exercise(*slide.exercise)
                slide = replace(posed.slide(slide.title), caption=slide.caption, task=slide.task)
                paper = (statement(posed)._replace(title=""),)
            elif answers:
                slide = replace(slide, look=replace(slide.look, hidden=False))
            figure = snapshot_of(slide, figure_size(slide))
            frame = figure.picture.frame
            is_short = steps and frame.model is not None and 0 < frame.total <= MOST_STEPS
            tab = studio().tab(slide, slide.look.position) if slide.shows_tab else None
            stills = [Still(place_on_timeline(frame), figure, tab)]
            if is_short:
                stills = [_still_at(slide, stills[0], position, studio) for position in range(frame.total + 1)]
            title = slide.title or tr("Scene {scene}", scene=place)
            yield Sheet(title, list(_passages(slide, frame, answers)), stills, frame.position * is_short, paper)


def _still_at(slide: Slide, saved: Still, position: int, studio: Callable[[], Studio]) -> Still:
    picture = saved.figure.picture
    if position == picture.frame.position:
        return saved
    frame = finish(derive(picture.frame.scene, picture.frame.run, position, picture.view, False, picture.frame))
    tab = studio().tab(slide, position) if saved.tab and slide.look.tab in FOLLOWS_THE_RUN else saved.tab
    return Still(place_on_timeline(frame), replace(saved.figure, picture=replace(picture, frame=frame)), tab)


def _passages(slide: Slide, frame: Frame, answers: bool) -> Iterator[tuple[str, str, bool]]:
    def passage(lead: str, text: str) -> tuple[str, str, bool]:
        return (lead, fill(text, frame), True) if len(text) <= MAX_MARKUP else (lead, text, False)

    if slide.caption:
        yield passage("", slide.caption)
    if slide.task:
        yield passage(tr("Try it."), slide.task)
    if (question := slide.question) is None:
        return
    if question.choices:
        yield "", "    ".join(f"☐ {text}" for text, _ in question.choices), False
    if answers:
        yield passage(tr("Answer: {answer}.", answer=_answer(question, frame)), question.working)


def _answer(question: Question, frame: Frame) -> str:
    if not question.choices:
        return fill(f"{{{question.value}}}", frame) if plain_number(question.value) is None else question.value
    attempt = Attempt(replace(frame, playing=False), False, np.empty(0, np.int64))
    return ", ".join(text for text, check in question.choices if is_done(check, attempt)) or "—"
