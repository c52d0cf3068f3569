"""The `svmstudio` command. Qt is loaded only to draw."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from svmstudio.cli import arguments, desktop, fit, suspects, terminal, tune
from svmstudio.cli.request import STANDARD_INPUT, check_output, read_request, with_questions
from svmstudio.formats.any_file import read_standard_input
from svmstudio.language import tr

BAD_INPUT = 2


def main(argv: Sequence[str] | None = None) -> int:
    terminal.tolerate_any_text()
    argv = sys.argv[1:] if argv is None else argv
    commands = {"fit": fit.run, "tune": tune.run, "suspects": suspects.run, "render": _render}
    try:
        options = arguments.parse(argv)
        if options.command == "open":
            return _open(options)
        with terminal.leaving_on_ctrl_c():
            return commands[options.command](options)
    except (ValueError, OSError) as error:
        terminal.complain(str(error))
        if not (argv and argv[0] in commands) and desktop.is_unheard(argv):
            desktop.show(str(error), is_error=True)
        return BAD_INPUT
    except KeyboardInterrupt:
        return terminal.INTERRUPTED


def _render(options: Namespace) -> int:
    check_output(options.output, options)
    slide = with_questions(read_request(options), options)
    from svmstudio.ui.files.render import render_to_file

    terminal.prepare_solver()
    with terminal.progress(lambda: tr("Solving and drawing {count:,} points", count=len(slide.scene.y))):
        render_to_file(slide, options.output)
    return 0


def _open(options: Namespace) -> int:
    if options.register or options.unregister:
        desktop.set_registered(options.register)
        return 0
    from svmstudio.ui.startup.launch import launch

    launch(read_standard_input() if options.file == STANDARD_INPUT else Path(options.file) if options.file else None)
    return 0
