"""`svmstudio practice` sets numbered exercises, with their key."""

from argparse import Namespace
from typing import Any

from svmstudio.cli import terminal
from svmstudio.cli.explain import as_strings, solution_fields
from svmstudio.cli.fit import as_json
from svmstudio.core.arrays import finish
from svmstudio.formats.exports.worked_solution import Latex, Markdown
from svmstudio.formats.files import write_text
from svmstudio.language import tr
from svmstudio.playground.practice import sheet
from svmstudio.playground.practice.exercises import Exercise, exercise
from svmstudio.playground.practice.fields import fields
from svmstudio.playground.text.numbers import using_fractions

MAX_COUNT = 1_000
SHEETS = frozendict({".tex": Latex(), ".md": Markdown()})


def run(options: Namespace) -> int:
    output = options.output
    if not 1 <= options.count <= MAX_COUNT:
        raise ValueError(tr("--count must be from 1 to the limit of {most:,}", most=MAX_COUNT))
    if output and output.suffix.lower() not in SHEETS:
        raise ValueError(tr("{output}: exercises are written as {kinds}", output=output, kinds=", ".join(SHEETS)))
    if output and not output.parent.is_dir():
        raise ValueError(tr("{output}: there is no folder {parent}", output=output, parent=output.parent))
    with terminal.progress(lambda: tr("Setting the exercises")), using_fractions(not options.decimals):
        exercises = [exercise(options.kind, options.seed + place) for place in range(options.count)]
        text = _sheet(exercises, options) if output or not options.json else ""
    if output:
        finish(write_text(output, [text]))
    if options.json:
        terminal.say(
            as_json({"kind": options.kind, "problems": [_fields(each, options.decimals) for each in exercises]})
        )
    elif not output:
        terminal.say(text.rstrip())
    return 0


def _sheet(exercises: list[Exercise], options: Namespace) -> str:
    numbered = list(enumerate(exercises, 1))
    keys = [finish(sheet.key(each, number)) for number, each in numbered if options.answers]
    style = SHEETS[options.output.suffix.lower() if options.output else ".tex" if options.latex else ".md"]
    return style.document([sheet.statement(each, number) for number, each in numbered], *keys)


def _fields(each: Exercise, decimals: bool) -> dict[str, Any]:
    scene, kernel = each.scene, each.scene.settings.active_kernel
    found = {"seed": each.seed, "X": scene.X.astype(int).tolist(), "y": scene.y.astype(int).tolist()}
    found |= {"C": scene.settings.active_C, "kernel": kernel.name}
    found |= {name: getattr(kernel, name) for name in kernel.family.parameters} | solution_fields(
        each.optimum, decimals
    )
    if not each.pairs:
        return found
    (i, j), before = each.pairs[-1], each.model
    names = "E_i", "E_j", "eta", "L", "H", "new_alpha_j", "new_alpha_i"
    step = {"alpha": before.alpha, "b": before.b} | {
        name: field.answer for name, field in zip(names, fields(each), strict=True)
    }
    return found | {"step": {"i": i, "j": j} | {name: as_strings(value, decimals) for name, value in step.items()}}
