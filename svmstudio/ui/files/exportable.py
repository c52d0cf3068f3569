"""`ENTRIES` lists what can be exported. An entry names its options, and makes a product of the window's state."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from svmstudio.core.arrays import finish
from svmstudio.formats.errors import naming
from svmstudio.formats.exports.figure_size import read_centimetres, read_pixels
from svmstudio.formats.exports.python_script import as_python
from svmstudio.formats.exports.spreadsheet import points_csv, trace_csv
from svmstudio.formats.exports.whole_table import corrected_csv, delimiter_for, predictions_csv
from svmstudio.formats.scenes.open_table import link_of
from svmstudio.formats.scenes.second_table import input_columns
from svmstudio.formats.tables import table as tables
from svmstudio.language import marked, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.sweeps import SWEEPS, swept
from svmstudio.playground.solving.comparisons import Comparisons
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.typed_numbers import in_plain_characters, parse_number
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.canvas.lifted import why_no_lift
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.files.animation import Stills, gif_palette, lift_stills, room_under_caption, run_stills, sweep_stills
from svmstudio.ui.files.pictures import Page, room_on, size_in_pixels
from svmstudio.ui.files.products import Animation, Handout, Image, Product, Script, Table
from svmstudio.ui.files.snapshot import Snapshot
from svmstudio.ui.kit.painting.drawing import drawing_of, posed
from svmstudio.ui.kit.painting.theme import LIGHT
from svmstudio.ui.state.context import Context


@dataclass(frozen=True)
class Options:
    """The sizes and the range are as they were typed. The defaults export what the window shows."""

    size: str = ""  # in centimetres; empty is as on screen
    pixels: str = "640 × 480"
    ends: tuple[str, str] = ("", "")  # of a sweep
    legend: bool = True
    white: bool = False  # in the light theme, whichever the window has
    layers: frozendict[str, bool] = frozendict()  # those that are switched otherwise than on the canvas
    reveal: bool = False  # a solution that is hidden
    answers: bool = False  # in a handout
    rows: tables.Table | None = None  # to predict

    @property
    def centimetres(self) -> tuple[float, float] | None:
        return read_centimetres(in_plain_characters(self.size)) if self.size else None


class Source(NamedTuple):
    """A source is what exports are made of. `tab` gives the one on show, or its chart if it has several."""

    context: Context
    canvas: Canvas
    tab: Callable[[], QWidget | None]

    def frame(self, options: Options) -> Frame:
        session = self.context.session
        return session.conductor.frame if options.reveal else session.frame

    def solution(self, options: Options) -> Frame:
        """Return the frame for an export that means nothing without its run."""
        if (frame := self.frame(options)).hidden:
            raise ValueError(tr("The solution is hidden, and this export would give it away."))
        if not frame.scene.solvable or frame.run is None:
            raise ValueError(tr("There is no run to export: it needs points of both classes."))
        return frame

    def picture(self, options: Options) -> Picture:
        session, picture = self.context.session, self.canvas.picture
        look, frame = session.snapshot().look, self.frame(options)
        layers = frozenset(name for name in {*picture.layers, *options.layers} if options.layers.get(name, True))
        comparisons = picture.comparisons
        if frame.hidden != picture.frame.hidden or layers != picture.layers:
            comparisons = Comparisons(comparisons.answers, without=np.array(look.without, np.int64))
        theme = LIGHT.sided(picture.theme.sides) if options.white else picture.theme
        return replace(
            picture, frame=frame, layers=layers, theme=theme, comparisons=comparisons, guesses=look.all_guesses
        )

    def snapshot(self, options: Options, size: QSize) -> Snapshot:
        session, picture = self.context.session, self.picture(options)
        own_scales = bool(session.look.own_scales)
        return Snapshot.at_size(picture, size, session.framing or picture.view.bounds, own_scales, options.legend)


class Entry(NamedTuple):
    title: Callable[[], str]
    about: str
    stem: str  # of the file's name
    formats: tuple[str, ...]
    make: Callable[[Source, Options], Product]  # or raise a ValueError that says why not
    options: tuple[str, ...] = ()  # the fields of `Options` that it reads
    is_offered: Callable[[Scene], bool] = lambda _: True


def _figure(source: Source, options: Options) -> Image:
    if centimetres := options.centimetres:
        size = size_in_pixels(centimetres)
        return Image(Page(source.snapshot(options, room_on(size)), size), centimetres)
    picture = source.picture(options)
    if options.legend and picture.theme == source.canvas.picture.theme:
        return Image(replace(Snapshot.of(source.canvas), picture=replace(picture, cache={}, label_boxes=[])))
    return Image(source.snapshot(options, source.canvas.viewport().size()))


def _tab(source: Source, options: Options) -> Image:
    if (tab := source.tab()) is None:
        raise ValueError(tr("There is no tab to export: open the inspector."))
    if (centimetres := options.centimetres) is None:
        with posed(tab, tab.size()):
            return Image(drawing_of(tab))
    room = room_on(size := size_in_pixels(centimetres))
    with posed(tab, room.expandedTo(tab.minimumSizeHint())):
        drawing = drawing_of(tab)
    if drawing.size != room:  # its text or its parts needed more
        size = drawing.size * (size.width() / drawing.size.width())
    return Image(Page(drawing, size), centimetres)


def _gif(source: Source, options: Options, stills_at: Callable[[QSize], Callable[[], Stills]]) -> Animation:
    size, picture = QSize(*read_pixels(in_plain_characters(options.pixels))), source.picture(options)
    palette = gif_palette(picture.theme, len(picture.frame.scene.whole.classes))
    return Animation(stills_at(room_under_caption(size)), size, palette)


def _run(source: Source, options: Options) -> Animation:
    source.solution(options)
    return _gif(source, options, lambda room: partial(run_stills, source.snapshot(options, room)))


def _sweep(name: str, source: Source, options: Options) -> Animation:
    scenes = swept(source.solution(options).scene.whole, name, *map(parse_number, options.ends))
    return _gif(source, options, lambda room: partial(sweep_stills, source.snapshot(options, room), name, scenes))


def _lift(source: Source, options: Options) -> Animation:
    picture, height = source.picture(options), source.context.session.look.height
    if obstacle := why_no_lift(picture.frame, height):
        raise ValueError(obstacle)
    return _gif(source, options, lambda room: partial(lift_stills, picture.frame, height, picture.theme, room))


def _points(source: Source, options: Options) -> Table:
    frame = source.frame(options)
    return Table(partial(points_csv, frame.scene, frame.model, frame.vote.predicted if frame.vote else None))


def _trace(source: Source, options: Options) -> Table:
    run = source.solution(options).run
    assert run is not None
    return Table(partial(trace_csv, run.trace, run.scene))


def _files_of(*read: tables.Table | None) -> tuple[Path, ...]:
    return tuple(each.file.path for each in read if each and each.file)


def _corrected(source: Source, _: Options) -> Table:
    scene = source.context.session.scene
    link = link_of(scene)
    assert link is not None
    return Table(partial(corrected_csv, scene), _files_of(link.table), delimiter_for(link.table))


def _predictions(source: Source, options: Options) -> Table:
    frame, rows = source.solution(options), options.rows
    if rows is None:
        raise ValueError(tr("Choose the table whose rows are to be predicted. It needs no label."))
    if (fitted := frame.fit) is None or not fitted.converged:
        raise ValueError(tr("Predictions need the optimum."))
    scene, link = frame.scene.whole, link_of(frame.scene)
    with naming(rows.source):
        input_columns(scene, rows)  # so that a missing one is named here
    files = _files_of(rows, link.table if link else None)
    return Table(lambda: finish(predictions_csv(scene, fitted, rows)), files, delimiter_for(rows))


def _script(source: Source, _: Options) -> Script:
    if not (scene := source.context.session.scene).solvable:
        raise ValueError(tr("A boundary needs both classes."))
    return Script(partial(as_python, scene))


def _handout(source: Source, options: Options) -> Handout:
    return Handout(source.context.document.shown.lasting, options.answers)


PICTURES, OF_THE_PLOT = ("png", "svg", "pdf"), ("legend", "white", "reveal", "layers")
ENTRIES = frozendict(
    figure=Entry(
        lambda: tr("Figure"),
        marked("The canvas, with its axes and any panels"),
        "picture",
        PICTURES,
        _figure,
        ("size", *OF_THE_PLOT),
    ),
    tab=Entry(
        lambda: tr("Tab or chart"), marked("The open tab, or the chart that it shows"), "tab", PICTURES, _tab, ("size",)
    ),
    run=Entry(
        lambda: tr("GIF of the run"),
        marked("The solver's updates, from α = 0 to the end"),
        "run",
        ("gif",),
        _run,
        ("pixels", *OF_THE_PLOT),
    ),
    **{
        name: Entry(
            partial(tr, marked("GIF of a sweep of {symbol}"), symbol=sweep.symbol),
            marked("The optimum at each value, from the first to the last"),
            f"sweep-{name}",
            ("gif",),
            partial(_sweep, name),
            ("pixels", "ends", *OF_THE_PLOT),
            sweep.applies,
        )
        for name, sweep in SWEEPS.items()
    },
    lift=Entry(
        lambda: tr("GIF of the Lift"),
        marked("The lifted points, turned once round"),
        "lift",
        ("gif",),
        _lift,
        ("pixels", "white", "reveal"),
        lambda scene: scene.is_plane,
    ),
    points=Entry(
        lambda: tr("Table of the points"),
        marked("Each point with its α, slack and role"),
        "points",
        ("csv",),
        _points,
        ("reveal",),
    ),
    trace=Entry(
        lambda: tr("Table of the updates"),
        marked("Every multiplier that each update moved"),
        "trace",
        ("csv",),
        _trace,
        ("reveal",),
    ),
    corrected=Entry(
        lambda: tr("Corrected table"),
        marked("Every row and column of the open table, and a column that says what you changed"),
        "corrected",
        ("csv",),
        _corrected,
        is_offered=lambda scene: link_of(scene) is not None,
    ),
    predictions=Entry(
        lambda: tr("Predictions"),
        marked("Every row and column of another table, with the model's prediction and f"),
        "predictions",
        ("csv",),
        _predictions,
        ("rows", "reveal"),
    ),
    python=Entry(
        lambda: tr("Python script"),
        marked("A script that reproduces this scene with scikit-learn"),
        "script",
        ("py",),
        _script,
    ),
    handout=Entry(
        lambda: tr("Handout"),
        marked("Every scene with its words, to be read without SVM Studio"),
        "handout",
        ("pdf", "html"),
        _handout,
        ("answers",),
    ),
)
