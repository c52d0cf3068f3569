"""The legend describes the settings, and any axes that are not the plain plane's, in words alone."""

from collections.abc import Iterator

from svmstudio.language import marked, tr
from svmstudio.playground.scenes.scene import MAIN
from svmstudio.playground.text.compared import settings_text, states_units
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.kit.painting.strokes import Mark


def _legend(picture: Picture) -> Iterator[tuple[Mark, str]]:
    if picture.panel not in (None, MAIN):
        return
    if picture.frame.scene.scaling is not None and not states_units(picture.frame.scene.whole):
        yield Mark("none", 0), tr("solved in standardised units")
    if (scene := picture.frame.scene).features and not scene.along_f:
        yield Mark("none", 0), tr("a model of {count:,} columns has no boundary here", count=len(scene.input_names))
    if scene.is_plane and not picture.keeps_angles:
        yield Mark("none", 0), tr("two scales: angles are not true")


SCALES = Layer("scales", lambda *_: None, legend=_legend)


def _settings(picture: Picture) -> Iterator[tuple[Mark, str]]:
    if picture.panel is None:  # a panel's heading states them
        yield Mark("none", 0), settings_text(picture.frame.scene)


STATED = Layer(
    "settings",
    lambda *_: None,
    marked("State the settings"),
    marked("Name the kernel, C and γ under the picture"),
    _settings,
    in_panel=False,
)
