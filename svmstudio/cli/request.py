"""The scene that a file and the options ask for."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from svmstudio.cli.terminal import complain, progress
from svmstudio.core.kernels import Kernel
from svmstudio.formats.any_file import read_file, table_scene
from svmstudio.formats.tables.choice import choose, choose_sheet
from svmstudio.formats.tables.table import Table
from svmstudio.language import tr, tr_count
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene, Settings
from svmstudio.playground.scenes.slide import Slide


def requested_slide(options: Namespace) -> Slide:
    columns = _given(options, "x", "y", "label", "positive", "negative")
    with progress(lambda: tr("Reading")):
        content = read_file(options.file)
        if isinstance(content, Table):
            table = content if options.sheet is None else choose_sheet(content, options.sheet)
            content = [Slide(table_scene(table, choose(table, **columns), Settings()))]
        elif misplaced := _given(options, "sheet") | columns:
            option = next(iter(misplaced))
            raise ValueError(
                tr("{name}: --{option} is for tables, and this is a document", name=options.file.name, option=option)
            )
    if not 1 <= options.scene <= len(content):
        raise ValueError(
            tr_count(
                "{name}: there is no scene {scene}; it has {count} scene, counted from 1",
                "{name}: there is no scene {scene}; it has {count} scenes, counted from 1",
                len(content),
                name=options.file.name,
                scene=options.scene,
            )
        )
    slide = content[options.scene - 1]
    if options.standardize and slide.scene.scaling is None:
        slide = replace(slide, scene=edits.standardise(slide.scene, True), look=replace(slide.look, view=None))
    scene = _configured(slide.scene, options)
    _warn_of_ignored(options, scene.settings.active_kernel)
    return replace(slide, scene=scene)


def check_output(output: Path, source: Path) -> None:
    """Before the long work, so that a typo costs no waiting."""
    if not output.parent.is_dir():
        raise ValueError(tr("{output}: there is no folder {parent}", output=output, parent=output.parent))
    if output.is_file() and source.is_file() and output.samefile(source):
        raise ValueError(tr("{output}: this would overwrite the file that is read", output=output))


def _given(options: Namespace, *names: str) -> dict[str, str]:
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def _configured(scene: Scene, options: Namespace) -> Scene:
    changes: dict[str, object] = {**_given(options, "gamma", "degree", "coef0", "tol", "pairs_only")}
    if options.kernel is not None or options.C is not None:
        kernel = options.kernel or scene.settings.active_kernel.name
        C = scene.settings.active_C if options.C is None else options.C
        changes |= edits.settings_for(kernel, C)
    return edits.configure(scene, **changes)


def _warn_of_ignored(options: Namespace, kernel: Kernel) -> None:
    for name in _given(options, "gamma", "degree", "coef0"):
        if name not in kernel.family.parameters:
            complain(
                tr("--{name} is ignored, because the {kernel} kernel does not use it", name=name, kernel=kernel.name)
            )
