"""The `svmstudio` command. Qt is loaded only to draw."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from svmstudio.cli import arguments, fit, render, suspects, terminal, tune
from svmstudio.cli.request import STANDARD_INPUT
from svmstudio.formats.any_file import read_standard_input
from svmstudio.formats.catalogue import use_language, wanted_language

BAD_INPUT = 2


def main(argv: Sequence[str] | None = None) -> int:
    terminal.tolerate_any_text()
    use_language(wanted_language())
    try:
        options = arguments.parse(sys.argv[1:] if argv is None else argv)
        if options.command == "open":
            return _open(options)
        with terminal.leaving_on_ctrl_c():
            commands = {"fit": fit.run, "tune": tune.run, "suspects": suspects.run, "render": render.run}
            return commands[options.command](options)
    except (ValueError, OSError) as error:
        terminal.complain(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return terminal.INTERRUPTED


def _open(options: Namespace) -> int:
    from svmstudio.ui.startup.launch import launch

    launch(read_standard_input() if options.file == STANDARD_INPUT else Path(options.file) if options.file else None)
    return 0
