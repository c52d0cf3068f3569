"""`svmstudio practice` sets numbered exercises, with their key."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from svmstudio.cli import terminal
from svmstudio.cli.explain import as_strings, solution_fields
from svmstudio.cli.render import HANDOUTS
from svmstudio.core.arrays import finish
from svmstudio.core.limits import MAX_SCENES
from svmstudio.formats.documents.schema import EXTENSION
from svmstudio.formats.documents.writing import save
from svmstudio.formats.exports.steps import counted
from svmstudio.formats.exports.worked_solution import Latex, Markdown
from svmstudio.formats.files import write_text
from svmstudio.language import tr
from svmstudio.playground.practice import sheet
from svmstudio.playground.practice.exercises import MAX_COUNT, Exercise, exercise
from svmstudio.playground.practice.fields import fields
from svmstudio.playground.text.numbers import using_fractions
lazy from svmstudio.ui.handouts import render

TEXTS = frozendict({".tex": Latex(), ".md": Markdown()})
SHEETS = *HANDOUTS, *TEXTS, EXTENSION


def run(options: Namespace) -> int:
    output = options.output
    if not 1 <= options.count <= MAX_COUNT:
        raise ValueError(tr("--count must be from 1 to the limit of {most:,}", most=MAX_COUNT))
    if output and output.suffix.lower() not in SHEETS:
        raise ValueError(tr("{output}: exercises are written as {kinds}", output=output, kinds=", ".join(SHEETS)))
    if output and not output.parent.is_dir():
        raise ValueError(tr("{output}: there is no folder {parent}", output=output, parent=output.parent))
    seeds = range(options.seed, options.seed + options.count)
    with terminal.progress(lambda: tr("Setting the exercises")), using_fractions(not options.decimals):
        if output:
            write_sheet(options.kind, seeds, options.answers, output)
        style = TEXTS[".tex" if options.latex else ".md"]
        text = "" if output or options.json else _text(options.kind, seeds, options.answers, style)
    if options.json:
        problems = [_fields(exercise(options.kind, seed), options.decimals) for seed in seeds]
        terminal.say_json({"kind": options.kind, "problems": problems})
    elif not output:
        terminal.say(text.rstrip())
    return 0


def write_sheet(kind: str, seeds: range, answers: bool, path: Path) -> None:
    """Write the exercises in the format that the name's ending asks for. The window does it through this too."""
    suffix = path.suffix.lower()
    if suffix in TEXTS:
        finish(write_text(path, [_text(kind, seeds, answers, TEXTS[suffix])]))
    elif suffix in HANDOUTS:
        if warning := render.start_drawing():
            terminal.complain(warning)
        render.render_handout([sheet.slide(*each) for each in _numbered(kind, seeds)], path, answers)
    elif answers and 2 * len(seeds) > MAX_SCENES:
        raise ValueError(tr("a document holds at most {most:,} exercises with their key", most=MAX_SCENES // 2))
    else:
        makers = [sheet.slide, *[sheet.key_slide] * answers]
        save([make(*each) for make in makers for each in counted(_numbered(kind, seeds))], path)


def _numbered(kind: str, seeds: range) -> Iterator[tuple[Exercise, int]]:
    return ((exercise(kind, seed), number) for number, seed in enumerate(seeds, 1))


def _text(kind: str, seeds: range, answers: bool, style: Markdown) -> str:
    statements = [sheet.statement(*each) for each in counted(_numbered(kind, seeds))]
    keys = [finish(sheet.key(*each)) for each in counted(_numbered(kind, seeds))] if answers else []
    return style.document(statements, *keys)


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
