"""The options of the command line, and its help."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from svmstudio.core.kernels import FAMILIES
from svmstudio.core.limits import MAX_DEGREE

PICTURES = (".png", ".svg", ".pdf", ".gif")
_FILE = "a table (text or workbook), a LIBSVM file, a saved document or a lesson"
_USAGE = """\
svmstudio [FILE]                               open the window
       svmstudio fit FILE [OPTIONS]                   solve and report
       svmstudio render FILE -o OUT [OPTIONS]         draw a picture, or the run as a GIF"""
_EXAMPLES = """\
examples:
  svmstudio points.csv
  svmstudio fit points.csv -C inf --json
  svmstudio fit trees.csv --x height --y girth --label species --positive oak
  svmstudio render points.csv --kernel rbf --gamma 2 -o boundary.svg

`fit` and `render` need no display. `svmstudio fit --help` and `svmstudio render --help` list their options."""
_FIT_EXITS = "Exits with 0 when converged, 1 when stopped early, not separable or given one class, and 2 for bad input."


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message}\nSee `{self.prog} --help`.")


def parse(argv: Sequence[str]) -> Namespace:
    command = argv[0] if argv else ""
    if command == "fit":
        parser = _solving_parser("fit", "Train a support vector machine on FILE and report the result.", _FIT_EXITS)
        parser.add_argument("--json", action="store_true", help="print one JSON object instead of the report")
        parser.add_argument("--trace", type=Path, metavar="CSV", help="write every update of the solver to this file")
    elif command == "render":
        exits = "Exits with 0 whenever it wrote the picture, and 2 for bad input."
        parser = _solving_parser("render", "Solve FILE and draw it, with no display.", exits)
        kinds = f"the file to write: {', '.join(PICTURES)}; a GIF shows the run"
        parser.add_argument("-o", "--output", type=_picture, required=True, metavar="OUT", help=kinds)
    else:
        about = "SVM Studio: a playground for support vector machines."
        parser = _Parser("svmstudio", _USAGE, about, _EXAMPLES, formatter_class=RawDescriptionHelpFormatter)
        parser.add_argument("file", type=Path, nargs="?", metavar="FILE", help=_FILE)
        parser.add_argument("--version", action="version", version=f"SVM Studio {version('svmstudio')}")
        return parser.parse_args(argv, Namespace(command="open"))
    return parser.parse_args(argv[1:], Namespace(command=command))


def _solving_parser(command: str, description: str, epilog: str) -> ArgumentParser:
    parser = _Parser(f"svmstudio {command}", description=description, epilog=epilog)
    parser.add_argument("file", type=Path, metavar="FILE", help=_FILE)
    parser.add_argument("--scene", type=int, default=1, metavar="N", help="a document's scene, from 1 (default 1)")

    add = parser.add_argument_group("model", "A document keeps its own settings, except those given here.").add_argument
    add("-C", type=float, help="the price of slack; inf is the hard margin (default 1)")
    add("--kernel", choices=FAMILIES, metavar="NAME", help=f"{', '.join(FAMILIES)} (default linear)")
    add("--gamma", type=float, help=f"for {_kernels_with('gamma')} (default 1 / (var x + var y))")
    add("--degree", type=int, help=f"for {_kernels_with('degree')}, from 1 to {MAX_DEGREE} (default 3)")
    add("--coef0", type=float, help=f"for {_kernels_with('coef0')} (default 1)")
    add("--standardize", "--standardise", action="store_true", help="give each column mean 0 and spread 1 first")
    add("--tol", type=float, help="the largest KKT violation and relative duality gap to accept (default 1e-6)")
    add("--pairs-only", action="store_true", default=None, help="never take a joint step")

    about = "For a table with several readings. A COLUMN is a name or a number from 1; in LIBSVM, a feature's number."
    add = parser.add_argument_group("data", about).add_argument
    add("--sheet", metavar="NAME", help="a workbook's sheet")
    add("--x", metavar="COLUMN", help="the horizontal coordinate")
    add("--y", metavar="COLUMN", help="the vertical coordinate")
    add("--label", metavar="COLUMN", help="the class labels")
    add("--positive", metavar="CLASS", help="the positive class; given alone, all other classes are negative")
    add("--negative", metavar="CLASS", help="the negative class; given alone, all other classes are positive")
    return parser


def _kernels_with(parameter: str) -> str:
    return ", ".join(name for name, family in FAMILIES.items() if parameter in family.parameters)


def _picture(name: str) -> Path:
    if Path(name).suffix.lower() not in PICTURES:
        raise ArgumentTypeError(f"{name} must end in one of {', '.join(PICTURES)}")
    return Path(name)
