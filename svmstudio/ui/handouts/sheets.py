"""Gather what a handout says and shows of each scene. Answers that are withheld get no further than this."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication, QEvent, QSize

from svmstudio.core.arrays import finish
from svmstudio.formats.exports.steps import counted
from svmstudio.language import joined, tr
from svmstudio.playground.deck.captions import MAX_MARKUP, fill
from svmstudio.playground.deck.results import Done, answer_to, frame_of, result_of
from svmstudio.playground.practice.exercises import exercise
from svmstudio.playground.practice.sheet import key, statement
from svmstudio.playground.scenes.comparing import arranged
from svmstudio.playground.scenes.slide import Slide
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.compared import settings_text
from svmstudio.playground.text.fractions import as_fractions
from svmstudio.playground.text.paper import Sentence
from svmstudio.playground.text.result import result_rows, vote_rows
from svmstudio.playground.text.status import place_on_timeline, why_no_solution
from svmstudio.playground.text.vote import machine_name
from svmstudio.ui.canvas.layers.violations import VIOLATIONS
from svmstudio.ui.files.snapshot import snapshot_of
from svmstudio.ui.handouts import beside, questions
from svmstudio.ui.handouts.paper import Illustration, Listing, Part, parts_of
from svmstudio.ui.handouts.questions import Asked
from svmstudio.ui.handouts.studio import Studio
from svmstudio.ui.handouts.tabs import tab_parts

MOST_STEPS = 20  # updates of a run that can be stepped through
MOST_POINTS = 1_000  # of a longer run, which is stepped through round the place where it is paused
SAME_ALONG_THE_RUN = "tune", "kernel"  # tabs


class Still(NamedTuple):
    """A still is a scene at one place on its timeline."""

    frame: Frame
    figure: Illustration
    beside: list[Part]
    words: list[Part]
    tab: list[Part]


class Sheet(NamedTuple):
    title: str
    stills: list[Still]
    shown: int  # the one that the scene was saved at
    asked: list[Asked]
    answer: list[Part]
    result: Still | None  # of its task


class Key(NamedTuple):
    title: str
    parts: list[Part]


class Medium(NamedTuple):
    sizes: Callable[[Slide, bool], list[QSize]]  # of the figure of a scene or of a result; a second is for phones
    can_step: bool


def title_of(slide: Slide, number: int) -> str:
    return slide.title or tr("Scene {scene}", scene=number)


def introduction(slides: list[Slide], answers: bool) -> str:
    has_tasks = any(each.task and not each.question for each in slides)
    is_withheld = not answers and any(each.question or each.exercise for each in slides)
    tasks = tr("Tasks marked “Try it in SVM Studio” need the application. Where a task has one result, that is shown.")
    return joined(tasks * has_tasks, tr("This copy has no answers.") * is_withheld)


def sheets(slides: list[Slide], answers: bool, medium: Medium) -> Iterator[Sheet]:
    with ExitStack() as stack:
        studio = cache(lambda: stack.enter_context(closing(Studio())))
        for number, slide in counted(enumerate(slides, 1)):
            yield _Writer(slide, answers, medium, studio).sheet(title_of(slide, number))
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # as no event loop runs


def keys(slides: list[Slide], answers: bool) -> Iterator[Key]:
    variants = ((number, each.exercise) for number, each in enumerate(slides, 1) if answers and each.exercise)
    for number, variant in counted(variants):
        summary, *working = finish(key(exercise(*variant), number))
        yield Key(summary.title, [*summary.blocks, *parts_of(working)])


class _Writer:
    def __init__(self, slide: Slide, answers: bool, medium: Medium, studio: Callable[[], Studio]) -> None:
        self._exercise = posed = exercise(*slide.exercise) if slide.exercise else None
        self._slide = replace(posed.slide(slide.title), caption=slide.caption, task=slide.task) if posed else slide
        self._answers, self._medium, self._studio = answers, medium, studio
        self._is_guarded = not answers and bool(slide.question or slide.look.hidden)

    def sheet(self, title: str) -> Sheet:
        slide, saved = self._slide, self._still(Done(self._slide))
        if self._exercise:
            saved.words.extend(statement(self._exercise).blocks)
            return Sheet(title, [saved], 0, questions.of_exercise(self._exercise, self._answers), [], None)
        frame, done, asked, answer = saved.frame, None, [], []
        if not self._is_guarded:
            if slide.look.hidden:
                done = Done(slide := replace(slide, look=replace(slide.look, hidden=False)))
                frame = frame_of(slide)
            done = result_of(slide, frame) or done
        if question := slide.question:
            asked = [questions.of_question(question, frame, self._answers)]
            if self._answers:
                lead = tr("Answer: {answer}.", answer=answer_to(question, frame))
                answer = [_passage(lead, question.working, frame)]
        stills, shown = self._steps(saved, done)
        if result := done and self._still(done, is_result=True):
            if self._slide.look.hidden and fill(caption := slide.caption[:MAX_MARKUP], saved.frame) != fill(
                caption, result.frame
            ):
                result.words.append(_passage("", slide.caption, result.frame))
            result = result._replace(
                tab=[each for each in result.tab if not (isinstance(each, Listing) and each in saved.tab)]
            )
        return Sheet(title, stills, shown, asked, [*answer], result)

    def _steps(self, saved: Still, done: Done | None) -> tuple[list[Still], int]:
        """Follow the run that the words speak of: where the task is to update a pair, the one with that update."""
        slide, frame = self._slide, saved.frame
        look, total = slide.look, frame.total
        if not (self._medium.can_step and frame.model and _tells_of_its_run(slide, frame, done)):
            return [saved], 0
        if done and (branch := done.slide.look.branch) and branch is not look.branch:
            look, total = replace(look, branch=branch), len(branch.pairs)
            if branch.start is not None and branch.start is not getattr(slide.look.branch, "start", None):
                return [saved], 0  # it does not replay the updates so far
        elif "hand_moves" in slide.check:
            total = frame.position  # the reader is to choose what follows
        if total > MOST_STEPS and (look.position is None or len(slide.scene.y) > MOST_POINTS):
            return [saved], 0
        first = max(min(frame.position - MOST_STEPS // 2, total - MOST_STEPS), 0)
        same_tab = saved.tab if look.tab in SAME_ALONG_THE_RUN else None
        is_saved_right = look is slide.look and (look.position is not None or not slide.shows_tab)
        stills = [
            saved
            if position == frame.position and is_saved_right
            else self._still(Done(replace(slide, look=replace(look, position=position))), tab=same_tab)
            for position in range(first, min(first + MOST_STEPS, total) + 1)
        ]
        return stills, frame.position - first

    def _still(self, done: Done, is_result: bool = False, tab: list[Part] | None = None) -> Still:
        slide, look = done.slide, done.slide.look
        if slide.shows_tab and look.tab == "step" and look.position is not None:
            slide = replace(slide, look=replace(look, layers=look.layers | {VIOLATIONS.name}))
        size, *for_phones = self._medium.sizes(slide, is_result)
        figure = snapshot_of(slide, size)
        narrow = [snapshot_of(replace(slide, scene=arranged(slide.scene, columns=1)), each) for each in for_phones]
        picture, frame = figure.picture, figure.picture.frame
        name = tr("The points on a grid") if self._exercise else tr("The points and the boundary")
        if tab is None:
            tab = tab_parts(done, frame, self._is_guarded, self._studio) if slide.shows_tab else []
        return Still(
            frame,
            Illustration(figure, name, *narrow),
            [*beside.machines(picture), *(() if self._is_guarded else beside.numbers(picture))],
            [*(_outcome(done, frame) if is_result else _words(slide, frame))],
            tab,
        )


def _tells_of_its_run(slide: Slide, frame: Frame, done: Done | None) -> bool:
    """A question is about one moment, and panels and resamples have no steps."""
    look = slide.look
    if slide.question or slide.scene.comparison.side_by_side or slide.scene.comparison.resamples:
        return False
    is_paused = look.position is not None or bool(done and done.slide.look.position is not None)
    is_quoted = "{update}" in slide.caption + slide.task
    return is_paused or is_quoted or (look.tab == "step" and (frame.vote is None or slide.shows_tab))


def _passage(lead: str, text: str, frame: Frame) -> Sentence:
    return Sentence(fill(text, frame), lead) if len(text) <= MAX_MARKUP else Sentence(text, lead, verbatim=True)


def _words(slide: Slide, frame: Frame) -> Iterator[Sentence]:
    if slide.caption:
        yield _passage("", slide.caption, frame)
    if slide.task:
        is_on_paper = slide.question or slide.exercise
        yield _passage(tr("Question.") if is_on_paper else tr("Try it in SVM Studio."), slide.task, frame)


def _outcome(done: Done, frame: Frame) -> Iterator[Sentence]:
    """Say what has been chosen, and what has come of it."""
    scene, model, vote = frame.scene, None if frame.is_of_whole else frame.model, frame.vote
    chosen = [settings_text(scene), *[tr("standardised")] * bool(scene.scaling)]
    if vote and model:
        chosen.append(machine_name(scene.whole, scene.sides))
    if done.slide.look.position is not None:
        chosen.append(place_on_timeline(frame))
    yield Sentence("", " · ".join(chosen), verbatim=True)
    rows = result_rows(scene, model, True, as_fractions(frame)) if model else vote_rows(vote) if vote else []
    if done.selected:
        rows.append((tr("Selected"), ", ".join(f"#{scene.number(row)}" for row in done.selected)))
    lines = (tr("{name}: {value}", name=name, value=value) for name, value in rows)
    yield Sentence("\n".join(lines) or why_no_solution(frame), verbatim=True)
