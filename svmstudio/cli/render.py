"""`svmstudio render` draws a scene's picture or tab, or a handout of every scene."""

from argparse import Namespace
from dataclasses import replace

from svmstudio.cli import terminal
from svmstudio.cli.request import check_output, read_requests, with_questions
from svmstudio.language import tr
lazy from svmstudio.ui.files.slide_figure import render_figure
lazy from svmstudio.ui.handouts import render

PICTURES, HANDOUTS = (".png", ".svg", ".pdf", ".gif"), (".pdf", ".html")


def run(options: Namespace) -> int:
    _check(options)
    slides = [with_questions(slide, options) for slide in read_requests(options, every=options.all)]
    if warning := render.start_drawing():
        terminal.complain(warning)
    with terminal.progress(
        lambda: tr("Solving and drawing {count:,} points", count=sum(len(each.scene.y) for each in slides))
    ):
        if options.all:
            render.render_handout(slides, options.output, options.answers)
        elif options.tab:
            look = replace(slides[0].look, tab=options.tab, chart=options.chart or slides[0].look.chart)
            render.render_tab(replace(slides[0], look=look), options.output, alone=bool(options.chart))
        else:
            render_figure(slides[0], options.output, options.size, options.pixels, options.sweep or "")
    return 0


def _check(options: Namespace) -> None:
    kinds = HANDOUTS if options.all else PICTURES[:3] if options.tab else PICTURES
    if options.output.suffix.lower() not in kinds:
        raise ValueError(tr("{name} must end in one of {kinds}", name=options.output.name, kinds=", ".join(kinds)))
    if options.chart and not options.tab:
        raise ValueError(tr("--chart goes with --tab"))
    if (options.pixels or options.sweep) and options.output.suffix.lower() != ".gif":
        raise ValueError(tr("--pixels and --sweep are for a GIF"))
    if options.answers and not options.all:
        raise ValueError(tr("--answers is for a handout, which --all makes"))
    check_output(options.output, options)
