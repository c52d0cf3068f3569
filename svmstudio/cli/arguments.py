"""Define the command line's options and its help."""

import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from svmstudio.core.kernels.families import FAMILIES
from svmstudio.core.limits import MAX_DEGREE
from svmstudio.core.models.specification import Specification
from svmstudio.core.selection.folds import USUAL_FOLDS
from svmstudio.core.selection.scorers import SCORERS
from svmstudio.core.solver.rules import RULES
from svmstudio.core.tasks.multiclass import SCHEMES
from svmstudio.formats.exports.figure_size import read_centimetres, read_pixels
from svmstudio.language import marked, tr
from svmstudio.playground.practice.exercises import KINDS
from svmstudio.playground.scenes.settings import RIVALS
from svmstudio.playground.scenes.sweeps import SWEEPS
lazy from svmstudio.cli.practice import SHEETS
lazy from svmstudio.cli.render import PICTURES

TABS = "step", "points", "objective", "tune", "kernel", "lift"
_FILE = marked("a table, a saved document or a lesson; - is standard input")
_USAGE = marked("""\
svmstudio [FILE]                               open the window
       svmstudio fit FILE [OPTIONS]                   solve and report
       svmstudio tune FILE [OPTIONS]                  choose C and gamma by cross-validation
       svmstudio suspects FILE [OPTIONS]              list the rows that the rest contradict
       svmstudio render FILE -o OUT [OPTIONS]         draw a picture, or the run as a GIF
       svmstudio explain FILE [OPTIONS]               write a small problem and its solution out
       svmstudio practice [OPTIONS]                   set exercises, with their key""")
_EXAMPLES = marked("""\
examples:
  svmstudio points.csv
  svmstudio fit points.csv -C inf --json
  svmstudio fit trees.csv --x height --y girth --label species --positive oak
  svmstudio render points.csv --kernel rbf --gamma 2 -o boundary.svg

Only the window needs a display. `svmstudio fit --help` lists the options of `fit`, and so on.""")


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(tr("{message}\nSee `{command} --help`.", message=message, command=self.prog))


def parse(argv: Sequence[str]) -> Namespace:
    commands = {"fit": _fit_parser, "tune": _tune_parser, "suspects": _suspects_parser, "render": _render_parser}
    commands |= {"explain": _explain_parser, "practice": _practice_parser}
    if argv and argv[0] in commands:
        return commands[argv[0]]().parse_args(argv[1:], Namespace(command=argv[0], rival=None))
    about = tr("SVM Studio: a playground for support vector machines.")
    parser = _Parser("svmstudio", tr(_USAGE), about, tr(_EXAMPLES), formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", metavar="FILE", help=tr(_FILE))
    add = parser.add_mutually_exclusive_group().add_argument
    add("--register", action="store_true", help=tr("make a double-click open documents here, for this user"))
    add("--unregister", action="store_true", help=tr("undo --register"))
    parser.add_argument("--from-desktop", action="store_true", help=SUPPRESS)
    parser.add_argument("--version", action="version", version=f"SVM Studio {version('svmstudio')}")
    return parser.parse_args(argv, Namespace(command="open"))


def _fit_parser() -> ArgumentParser:
    parser = _solving_parser(
        "fit",
        tr("Train a support vector machine on FILE and report the result."),
        tr("Exits with 0 when converged, 1 when stopped early, not separable or given one class, and 2 for bad input."),
    )
    parser.add_argument("--json", action="store_true", help=tr("print one JSON object instead of the report"))
    parser.add_argument("--trace", type=Path, metavar="CSV", help=tr("write every update of the solver to this file"))
    parser.add_argument(
        "--predict", metavar="NEW", help=tr("a table whose rows are to be predicted; it needs no label")
    )
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help=tr("the CSV file for the predictions"))
    _add_rival_option(parser)
    return parser


def _tune_parser() -> ArgumentParser:
    parser = _solving_parser(
        "tune",
        tr("Score a grid of C and gamma by cross-validation. -C and --gamma take lists here, as in -C 0.1,1,10."),
        tr("Exits with 0 when it found a best cell, 1 when no cell has an answer, and 2 for bad input."),
    )
    add = parser.add_argument
    add(
        "--folds",
        type=int,
        default=USUAL_FOLDS,
        metavar="N",
        help=tr("how many folds (default {count})", count=USUAL_FOLDS),
    )
    add(
        "--scoring",
        choices=SCORERS,
        help=tr("balanced, the mean of the classes' recall, is the default with unequal class weights"),
    )
    add("--json", action="store_true", help=tr("print one JSON object instead of the report"))
    return parser


def _suspects_parser() -> ArgumentParser:
    parser = _solving_parser(
        "suspects",
        tr("Leave each row of FILE out in turn, and list the rows by their y·f without them, worst first."),
        tr("Exits with 0 when it could, 1 when there is no optimum to start from, and 2 for bad input."),
    )
    parser.add_argument("--json", action="store_true", help=tr("print one JSON object, with every row"))
    return parser


def _explain_parser() -> ArgumentParser:
    parser = _solving_parser(
        "explain",
        tr("Write the problem of FILE and its solution out as a textbook's worked example, in Markdown."),
        tr("Exits with 0 when it could, 1 when there is no optimum, and 2 for bad input or too many points."),
    )
    _add_paper_options(parser)
    return parser


def _practice_parser() -> ArgumentParser:
    parser = _Parser(
        "svmstudio practice", description=tr("Set small exercises to work by hand, in Markdown or as a file.")
    )
    add = parser.add_argument
    add("--kind", choices=KINDS, default="hard", help=tr("the kind of exercise (default hard)"))
    add(
        "--seed",
        type=int,
        default=1,
        metavar="S",
        help=tr("that of the first exercise; the next has S + 1 (default 1)"),
    )
    add("--count", type=int, default=1, metavar="N", help=tr("how many exercises (default 1)"))
    add("--answers", action="store_true", help=tr("add the worked key"))
    add("-o", "--output", type=Path, metavar="OUT", help=tr("the file to write: {kinds}", kinds=", ".join(SHEETS)))
    _add_paper_options(parser)
    return parser


def _add_paper_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--decimals", action="store_true", help=tr("write decimals instead of fractions"))
    add("--latex", action="store_true", help=tr("print a LaTeX document instead of Markdown"))
    add("--json", action="store_true", help=tr("print one JSON object instead of the report"))


def _add_rival_option(parser: ArgumentParser) -> None:
    kinds = list(RIVALS)
    about = tr("compare with another learner: {kinds}", kinds=", ".join(kinds))
    parser.add_argument("--rival", choices=kinds, metavar="NAME", help=about)


def _render_parser() -> ArgumentParser:
    parser = _solving_parser(
        "render",
        tr("Solve FILE and draw it, with no display."),
        tr("Exits with 0 whenever it wrote the picture, and 2 for bad input."),
    )
    kinds = tr("the file to write: {kinds}; a GIF shows the run", kinds=", ".join(PICTURES))
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help=kinds)
    _add_rival_option(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--all", action="store_true", help=tr("a handout of every scene, as .pdf or .html"))
    add("--tab", choices=TABS, metavar="NAME", help=tr("a tab in place of the picture: {tabs}", tabs=", ".join(TABS)))
    about = tr("the picture's size in centimetres, such as 12x9")
    add("--size", type=partial(_size, read_centimetres), metavar="WxH", help=about)
    add("--pixels", type=partial(_size, read_pixels), metavar="WxH", help=tr("a GIF's size, such as 640x480"))
    parser.add_argument("--sweep", choices=SWEEPS, help=tr("in a GIF, vary this setting in place of showing the run"))
    parser.add_argument("--chart", metavar="NAME", help=tr("with --tab, one of its charts alone"))
    about = tr(
        "models side by side over C, gamma, degree, kernel or epsilon, as in C=0.1,1,10; give it twice for a grid"
    )
    parser.add_argument("--vary", action="append", default=[], metavar="NAME=A,B", help=about)
    parser.add_argument("--resample", type=int, metavar="N", help=tr("also draw the boundaries of N resamples"))
    parser.add_argument("--answers", action="store_true", help=tr("with --all, show the answers"))
    parser.add_argument(
        "--state-settings", action="store_true", help=tr("name the kernel, C and gamma under the picture")
    )
    parser.add_argument("--influence", metavar="CLASS", help=tr("colour each place by a new point's influence"))
    about = tr("also draw the boundary without these points, numbered from 1")
    parser.add_argument("--without", type=_numbers, metavar="N,N", help=about)
    return parser


def _solving_parser(command: str, description: str, epilog: str) -> ArgumentParser:
    parser = _Parser(f"svmstudio {command}", description=description, epilog=epilog)
    parser.add_argument("file", metavar="FILE", help=tr(_FILE))
    parser.add_argument("--scene", type=int, default=1, metavar="N", help=tr("a document's scene, from 1 (default 1)"))
    _add_model_options(parser, lists=command == "tune")
    _add_data_options(parser)
    return parser


def _add_model_options(parser: ArgumentParser, lists: bool) -> None:
    about = tr("A document keeps its own settings, except those given here.")
    add = parser.add_argument_group(tr("model"), about).add_argument
    price = tr("the penalty for slack; inf is the hard margin (default {default:g})", default=Specification.C)
    kernels = tr("{kernels} (default {default})", kernels=", ".join(FAMILIES), default=Specification.kernel)
    gamma = tr("for {kernels} (default 1 / (var x + var y), or its root for laplacian)", kernels=_kernels_with("gamma"))
    degree = tr(
        "for {kernels}, from 1 to {most} (default {default})",
        kernels=_kernels_with("degree"),
        most=MAX_DEGREE,
        default=Specification.degree,
    )
    coef0 = tr("for {kernels} (default {default:g})", kernels=_kernels_with("coef0"), default=Specification.coef0)
    tol = tr(
        "the largest KKT violation and relative duality gap to accept (default {default:g})", default=Specification.tol
    )
    if lists:
        parser.set_defaults(C=None, gamma=None)
        add("-C", dest="Cs", type=_values, metavar="C,C", help=tr("by default, 13 values from 0.001 to 1000"))
        add("--gamma", dest="gammas", type=_values, metavar="G,G", help=tr("by default, 13 values around its own"))
    else:
        add("-C", type=float, help=price)
        add("--gamma", type=float, help=gamma)
    add("--class-weight", metavar="WEIGHTS", help=tr("balanced, or the positive and the negative class's, as in 5:1"))
    add("--kernel", metavar="NAME", help=kernels)
    add("--formula", metavar="TEXT", help=tr("for custom, a kernel in x1, x2, z1, z2 and gamma; for features, a list"))
    add(
        "--multiclass",
        metavar="|".join(SCHEMES),
        help=tr("how up to six classes vote: one against one (default), or against the rest"),
    )
    add("--nu", type=float, help=tr("take the rows as one class, and leave at most this share outside"))
    add("--epsilon", type=float, help=tr("regression of --label on --x, in a tube of this half-height"))
    add("--degree", type=int, help=degree)
    add("--coef0", type=float, help=coef0)
    add("--standardize", "--standardise", action="store_true", help=tr("give each column mean 0 and spread 1 first"))
    add("--tol", type=float, help=tol)
    add("--rule", metavar="NAME", help=tr("how SMO chooses its pair: {rules}", rules=", ".join(RULES)))
    add("--seed", type=int, help=tr("of the folds, and of the rules that draw at random (default 0)"))
    add("--pairs-only", action="store_true", default=None, help=tr("never take a joint or direct step"))


def _add_data_options(parser: ArgumentParser) -> None:
    about = tr(
        "For a table with several readings. A COLUMN is a name or a number from 1; in LIBSVM, a feature's number."
    )
    add = parser.add_argument_group(tr("data"), about).add_argument
    add("--encoding", type=_encoding, metavar="NAME", help=tr("a text file's encoding, such as gbk or cp1251"))
    add("--sheet", metavar="NAME", help=tr("a workbook's sheet"))
    add("--x", metavar="COLUMN", help=tr("the horizontal coordinate; PC1 and PC2 are principal components"))
    add("--y", metavar="COLUMN", help=tr("the vertical coordinate"))
    add("--columns", metavar="all|A,B,C", help=tr("the columns that the model takes, in place of those two"))
    add("--label", metavar="COLUMN", help=tr("the class labels"))
    add("--weight", metavar="COLUMN", help=tr("each row's weight, which multiplies its C"))
    add("--positive", metavar="CLASS", help=tr("the positive class; given alone, all other classes are negative"))
    add("--negative", metavar="CLASS", help=tr("the negative class; given alone, all other classes are positive"))
    add("--test", metavar="FILE", help=tr("a second table, with the same columns, to score the boundary on"))
    add("--test-sheet", metavar="NAME", help=tr("its sheet"))


def _kernels_with(parameter: str) -> str:
    return ", ".join(name for name, family in FAMILIES.items() if parameter in family.parameters)


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError, ValueError:
        raise ArgumentTypeError(tr("give an encoding such as utf-8, gbk or cp1251, not {text}", text=name)) from None
    return name


def _numbers(text: str) -> list[int]:
    if not re.fullmatch(r"\d{1,9}(,\s*\d{1,9})*", text):
        raise ArgumentTypeError(tr("give points' numbers with commas between, not {text}", text=text))
    return [int(each) for each in text.split(",")]


def _values(text: str) -> list[float]:
    try:
        return [float(each) for each in text.split(",")]
    except ValueError:
        raise ArgumentTypeError(tr("give numbers with commas between, not {text}", text=text)) from None


def _size(read: Callable[[str], tuple[float, float]], text: str) -> tuple[float, float]:
    try:
        return read(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
