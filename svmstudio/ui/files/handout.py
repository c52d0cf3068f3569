"""Export a handout or exercises. Another process writes them, so that the window never waits and Cancel is instant."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from svmstudio.core.arrays import Work
from svmstudio.formats.documents.writing import save
from svmstudio.formats.exports.steps import VARIABLE
from svmstudio.formats.files import replacing
from svmstudio.language import current_language, tr
from svmstudio.playground.scenes.slide import Slide, Variant
from svmstudio.playground.text.numbers import fractions_wanted
from svmstudio.ui.kit.platform.processes import run_ourselves


def write_handout(slides: list[Slide], path: Path, answers: bool) -> Work[None]:
    with tempfile.TemporaryDirectory() as folder:
        save(slides, deck := Path(folder) / "deck.svmstudio")
        keys = sum(bool(answers and each.exercise) for each in slides)
        yield from _write(["render", str(deck), "--all"], path, answers, len(slides) + keys)


def write_exercises(first: Variant, count: int, path: Path, answers: bool) -> Work[None]:
    arguments = ["practice", f"--kind={first.kind}", f"--seed={first.seed}", f"--count={count}"]
    return _write(arguments + ["--decimals"] * (not fractions_wanted()), path, answers, count * (1 + answers))


def _write(arguments: list[str], path: Path, answers: bool, step_count: int) -> Work[None]:
    """Yield the share that is done."""
    with tempfile.TemporaryDirectory() as folder:
        made, log, steps = Path(folder) / "out" / path.name, Path(folder) / "errors", Path(folder) / "steps"
        made.parent.mkdir()
        steps.touch()
        arguments = [*arguments, "-o", str(made), *["--answers"] * answers]
        variables = {"LANGUAGE": current_language(), "PYTHONIOENCODING": "utf-8", VARIABLE: str(steps)}
        with log.open("wb") as errors, closing(run_ourselves(arguments, errors, variables)) as running:
            for _ in running:
                yield min(steps.stat().st_size / step_count, 0.99)
        if not made.exists():  # it appears only once it is whole
            cause = log.read_text("utf-8", "replace").strip().rpartition("\n")[2].removeprefix("svmstudio: ")
            cause = cause.replace(str(made), path.name)
            raise ValueError(tr("The handout could not be made: {cause}", cause=cause))
        with replacing(path) as temporary:
            shutil.copyfile(made, temporary)
