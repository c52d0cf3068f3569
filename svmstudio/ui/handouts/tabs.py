"""Give a tab as text and charts. Working and tables come from the frame; other charts, from the tab itself."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from svmstudio.analysis.step import Step, explain
from svmstudio.analysis.suspects import LeftOut
from svmstudio.core.arrays import finish
from svmstudio.core.models.binary.model import model_at
from svmstudio.core.selection.variations import is_quick
from svmstudio.language import marked, tr
from svmstudio.playground.deck.results import Done
from svmstudio.playground.scenes.held_out import values_at_tests
from svmstudio.playground.scenes.slide import Look
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.fractions import as_fractions
from svmstudio.playground.text.numbers import NO_BREAK, by_hand
from svmstudio.playground.text.paper import Sentence
from svmstudio.playground.text.run_ends import direct_step_story, start_story
from svmstudio.playground.text.status import why_no_solution
from svmstudio.playground.text.step import shown_position, update_heading, update_story
from svmstudio.playground.text.suspects import leave_one_out_summary
from svmstudio.playground.text.tasks import multiplier_names
from svmstudio.playground.text.working import quantities
from svmstudio.playground.text.written import NotWrittenError, write_out
from svmstudio.ui.handouts.paper import Gallery, Heading, Illustration, Listing, Part, parts_of
from svmstudio.ui.handouts.studio import Studio, drawn_alone
from svmstudio.ui.inspector.inspector import TABS
from svmstudio.ui.inspector.tabs.objective.written import can_be_written
from svmstudio.ui.inspector.tabs.points import columns
from svmstudio.ui.inspector.tabs.points.left_out import LIVE_SIZE
from svmstudio.ui.inspector.tabs.step import figures
from svmstudio.ui.kit.painting.appearance import Appearance
from svmstudio.ui.kit.widgets.chart import Chart

MOST_ROWS = 2_000  # of the Points table, which fill some thirty pages
LINE = 44  # characters of working that fit across a phone
BOX_SIZE, PARABOLA_SIZE = QSize(150, 130), QSize(200, 130)


def tab_parts(done: Done, frame: Frame, guarded: bool, studio: Callable[[], Studio]) -> list[Part]:
    """If `guarded`, the tab has its charts, and none of the text that tells of the solution."""
    look = done.slide.look
    tab = look.tab if look.tab in TABS else Look.tab
    guarded = guarded and not frame.hidden
    told = frame.as_seen(replace(look, hidden=True)) if guarded else frame
    parts: list[Part]
    if tab == "step":
        parts = list(_step(told))
    elif tab == "objective" and look.chart in ("", "written") and can_be_written(frame.scene):
        parts = _written(told)
    else:
        parts = studio().parts(done.slide, frame.scene.ids[list(done.selected)])
        if guarded or tab == "points":
            parts = [each for each in parts if isinstance(each, Illustration)]
        if tab == "points":
            parts += _points(told)
    if guarded:
        parts.append(Sentence(tr("The solution's numbers are left out, since they may answer the question.")))
    return [Heading(tr("The {name} tab", name=tr(TABS[tab].title))), *parts] if parts else []


def _step(frame: Frame) -> Iterator[Part]:
    run, position = frame.run, shown_position(frame)
    if run is None or frame.model is None:
        yield from [Sentence(why_no_solution(frame), verbatim=True)] * (not frame.hidden)
    elif position == 0 or run.trace.is_direct(position):
        heading, story = direct_step_story(run) if position else start_story(run)
        yield Sentence(story, tr("{name}.", name=heading))
    else:
        finish((model := model_at(run.problem, run.trace, position)).prepare())
        step = finish(explain(run.trace, position, model))
        found = quantities(run.trace, [step])[0]
        heading = update_heading(step, position == frame.total)
        heading = heading if position == frame.position else tr("Example: update {position:,}", position=position)
        pair = "" if step.joint else "i = #{}, j = #{}".format(*multiplier_names(frame.scene, step.rows))
        yield Sentence(pair, tr("{name}.", name=heading), verbatim=True)
        yield _step_charts(step, by_hand(found.taken))
        yield Sentence(tr("○ before     ● after     × unclipped").replace("  ", 2 * NO_BREAK), verbatim=True)
        yield Sentence(update_story(frame.scene, step, found, LINE))


def _step_charts(step: Step, taken: str) -> Gallery:
    appearance, pictures = Appearance(host := QWidget()), []
    appearance.wear("light")
    for name, size, show in (
        (tr("The box"), BOX_SIZE, partial(figures.show_box, step=step)),
        (tr("The parabola"), PARABOLA_SIZE, lambda chart: figures.show_parabola(chart, step, taken)),
    ):
        show(chart := Chart(appearance, name, name, left=False, bottom=False))
        chart.setParent(host)
        pictures.append(Illustration(drawn_alone(chart, size), name))
        chart.clear()
    host.deleteLater()
    return Gallery(pictures)


def _written(frame: Frame) -> list[Part]:
    try:
        problem, solution, _ = finish(write_out(frame.scene, frame.optimum))
    except NotWrittenError as error:
        return [Sentence(tr("Nothing is written out: {reason}.", reason=error), verbatim=True)]
    parts = parts_of([*problem, *solution])
    if frame.run and frame.run.reason:
        reason = tr("There is no solution to write out: {reason}.", reason=frame.run.reason)
        parts.append(Sentence(reason, verbatim=True))
    return parts


def _points(frame: Frame) -> Iterator[Part]:
    """List the window's columns in its order, but for those that say nothing."""
    scene, model, fitted, left_out = frame.scene, frame.model, frame.fit, None
    can_leave_out = fitted and model and model.converged and fitted.converged and scene.task.has_labels
    if fitted and can_leave_out and (len(fitted.data.y) <= LIVE_SIZE or all(map(is_quick, fitted.models))):
        finish((left_out := LeftOut(fitted)).measure())
        yield Sentence(leave_one_out_summary(left_out), verbatim=True)
    tested = finish(values_at_tests(scene, model)) if model and len(scene.test_y) else None
    cells = columns.Cells(scene, model, left_out, tested, as_fractions(frame))
    count, absent = len(cells.ids), {*cells.absent, *[columns.WEIGHT] * bool((cells.values(columns.WEIGHT) == 1).all())}
    texts = {
        column: [cells.text(row, column) for row in range(min(count, MOST_ROWS))]
        for column in dict.fromkeys([*columns.USUAL_ORDER, *range(len(cells.titles))])
        if column not in absent
    }
    texts = {column: each for column, each in texts.items() if set(each) - {"—", ""}}
    if count > MOST_ROWS:
        text = marked("These are the first {most:,} of {count:,} points. SVM Studio can export them all.")
        yield Sentence(tr(text, most=MOST_ROWS, count=count))
    if texts:
        yield Listing([cells.titles[column] for column in texts], [*map(list, zip(*texts.values(), strict=True))])
