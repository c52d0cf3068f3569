"""The `svmstudio` command. Qt is loaded only to draw."""

import sys
from argparse import Namespace
from collections.abc import Sequence

from svmstudio.cli import arguments, fit, suspects, terminal
from svmstudio.cli.request import check_output, read_request, with_questions
from svmstudio.language import tr

BAD_INPUT = 2


def main(argv: Sequence[str] | None = None) -> int:
    terminal.tolerate_any_text()
    try:
        options = arguments.parse(sys.argv[1:] if argv is None else argv)
        if options.command == "open":
            return _open(options)
        with terminal.leaving_on_ctrl_c():
            return {"fit": fit.run, "suspects": suspects.run, "render": _render}[options.command](options)
    except (ValueError, OSError) as error:
        terminal.complain(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return terminal.INTERRUPTED


def _render(options: Namespace) -> int:
    check_output(options.output, options.file)
    slide = with_questions(read_request(options).slide, options)
    from svmstudio.ui.files.render import render_to_file

    terminal.prepare_solver()
    with terminal.progress(lambda: tr("Solving and drawing {count:,} points", count=len(slide.scene.y))):
        render_to_file(slide, options.output)
    return 0


def _open(options: Namespace) -> int:
    from svmstudio.ui.startup.launch import launch

    launch(options.file)
    return 0
