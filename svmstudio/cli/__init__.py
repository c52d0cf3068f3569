"""Run the `svmstudio` command. Qt is loaded only to draw."""

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from svmstudio.cli import arguments, desktop, terminal
from svmstudio.cli.request import STANDARD_INPUT
from svmstudio.formats.any_file import read_standard_input
from svmstudio.formats.catalogue import use_language, wanted_language
lazy from svmstudio.cli.explain import run as run_explain
lazy from svmstudio.cli.fit import run as run_fit
lazy from svmstudio.cli.practice import run as run_practice
lazy from svmstudio.cli.render import run as run_render
lazy from svmstudio.cli.suspects import run as run_suspects
lazy from svmstudio.cli.tune import run as run_tune
lazy from svmstudio.ui.startup.launch import launch

BAD_INPUT = 2
COMMANDS: frozendict[str, Callable[[Namespace], int]] = frozendict(  # so that each loads only its own module
    fit=lambda options: run_fit(options),
    tune=lambda options: run_tune(options),
    suspects=lambda options: run_suspects(options),
    render=lambda options: run_render(options),
    explain=lambda options: run_explain(options),
    practice=lambda options: run_practice(options),
)


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    terminal.tolerate_any_text()
    use_language(wanted_language())
    try:
        options = arguments.parse(argv)
        if options.command == "open":
            return _open(options)
        with terminal.leaving_on_ctrl_c():
            return COMMANDS[options.command](options)
    except (ValueError, OSError) as error:
        terminal.complain(str(error))
        if not (argv and argv[0] in COMMANDS) and desktop.is_unheard(argv):
            desktop.show(str(error), is_error=True)
        return BAD_INPUT
    except KeyboardInterrupt:
        return terminal.INTERRUPTED


def _open(options: Namespace) -> int:
    if options.register or options.unregister:
        desktop.set_registered(options.register)
        return 0
    launch(read_standard_input() if options.file == STANDARD_INPUT else Path(options.file) if options.file else None)
    return 0
