"""Show the mode, and only the parameters that it has."""

import math
from functools import partial
from typing import cast

import numpy as np
from PySide6.QtWidgets import QBoxLayout, QComboBox, QListView, QSizePolicy, QWidget

from svmstudio.core.data.weights import EVEN
from svmstudio.core.kernels.families import FAMILIES, MAX_PARAMETER, default_gamma
from svmstudio.core.limits import MAX_DEGREE
from svmstudio.core.tasks.multiclass import SCHEMES
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.text.typed_numbers import whole_number
from svmstudio.playground.text.units import round_step
from svmstudio.ui.controls.class_weights import ClassWeightControls
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.widgets import column, row
from svmstudio.ui.kit.widgets.disclosure import Disclosure
from svmstudio.ui.kit.widgets.value_slider import ValueSlider, log_stops
from svmstudio.ui.state.context import Context

C_DECADES, TELLING_DECADES = (-4, 6), (-2, 3)  # the slider's ends, and where the picture changes
NU_STOPS = [hundredth / 100 for hundredth in range(1, 100)]
EPSILON_STEPS = 120
GAMMA_DECADES = -2, 3  # around the default: from nearly straight to one island for each point
UNEQUAL = 1.5  # the balanced weight of a class with a third of the points; from there the weights show unasked
FEW = 12  # points, whose classes are unequal by chance
LONGEST_SLIDER, SHORTEST_SLIDER = 600, 25  # pixels, along a strip


def c_stops(scene: Scene) -> list[float]:
    """Return fine steps where the picture changes, and long ones from there to the ends.

    A line's C goes as 1 over the points' variance, as γ does.
    """
    shift = 0
    if scene.settings.active_kernel.family.plain:
        shift = min(
            max(math.floor(math.log10(default_gamma(scene.data.of_present(scene.training.points), "rbf"))), -9), 3
        )
    fine = log_stops(*(end + shift + scene.training.decade for end in TELLING_DECADES))
    return sorted([*fine, *(C for C in log_stops(*C_DECADES, per_decade=3) if not fine[0] <= C <= fine[-1])])


def _range_of_targets(scene: Scene) -> float:
    return (float(np.ptp(scene.X[:, 1])) if len(scene.y) else 0.0) or 4.0


def epsilon_stops(scene: Scene) -> list[float]:
    """Return even steps from 0 to where every point is in a level tube."""
    step = round_step(_range_of_targets(scene) / 2, EPSILON_STEPS)
    return [float(f"{count * step:.3g}") for count in range(math.ceil(_range_of_targets(scene) / 2 / step) + 1)]


class ModelControls(QWidget):
    def __init__(self, context: Context, more: Disclosure | None = None) -> None:
        """Lay the controls out down a panel, which has the less usual ones behind `more`, or else across a strip."""
        super().__init__()
        self._more, across = more, more is None
        self.session = session = context.session
        self._stops_for: object = None
        modes = [widgets.button(context.commands[mode]) for mode in ("hard", "soft", "kernel")]
        for each in modes:
            each.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        titles = {name: tr(family.title) for name, family in FAMILIES.items()}
        self.kernel = widgets.combo(tr("Kernel"), tr("The kernel K(x, z)"), titles, self._choose_kernel)
        degrees = [*map(float, range(1, MAX_DEGREE + 1))]
        self.sliders = {
            name: ValueSlider(symbol, tip, stops, partial(self._set, name))
            for name, symbol, tip, stops in (
                (
                    "C",
                    "C",
                    tr("The penalty for slack. A small C regularises more; with a large C every violation counts."),
                    [1.0],
                ),
                ("nu", "ν", tr("At most this share of the points may lie outside."), NU_STOPS),
                ("epsilon", "ε", tr("Half the tube's height. A point within it costs nothing."), [0.1]),
                ("gamma", "γ", tr("A larger γ makes each point's influence more local."), [1.0]),
                ("degree", tr("Degree"), tr("The degree of the polynomial."), degrees),
                ("coef0", "coef0", tr("The constant added to γ x·z."), [1.0]),
            )
        }
        self.class_weights = ClassWeightControls(context, across)
        self._standardise = widgets.check_box(context.commands["standardise"])
        titles, tip = {name: tr(title) for name, title in SCHEMES.items()}, tr("Which two-class machines are trained")
        self.scheme = widgets.combo(
            tr("Scheme"), tip, titles, lambda name: context.commands[f"scheme_{name}"].trigger()
        )
        self._modes = widgets.holder(row(*modes, spacing=4))
        parts = [self._modes, self.kernel, *self.sliders.values()]
        parts += [self.class_weights, self.scheme, self._standardise]
        self.setLayout(self._strip(*parts) if across else column(*parts, spacing=3))
        for slider in self.sliders.values():
            slider.released.connect(session.end_gesture)
        session.scene_changed.connect(self._refresh)
        if more is not None:
            more.changed.connect(self._refresh)
        self._refresh()

    def _strip(self, *parts: widgets.Item) -> QBoxLayout:
        layout = row(*parts, spacing=8)
        layout.addStretch(1)
        self.scheme.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        layout.setStretchFactor(self.class_weights, 100)
        self.class_weights.setMaximumWidth(LONGEST_SLIDER)
        self.class_weights.ratio.slider.setMinimumWidth(SHORTEST_SLIDER)
        for slider in self.sliders.values():  # they take the spare room first, up to a handy length
            slider.slider.setMinimumWidth(SHORTEST_SLIDER)
            slider.setMaximumWidth(LONGEST_SLIDER)
            layout.setStretchFactor(slider, 100)
        return layout

    def _choose_kernel(self, name: str) -> None:
        try:
            self.session.choose_kernel(name)
        except ValueError as error:
            widgets.show_tip(self.kernel, self.kernel.rect().bottomLeft(), str(error))
            self._refresh()

    def _set(self, name: str, value: float, live: bool) -> None:
        if name == "C" and math.isinf(value) and value > 0 and self.session.scene.settings.mode == "soft":
            self.session.configure(mode="hard")
        else:
            self.session.configure(live, **{name: whole_number(value) if name == "degree" else value})

    def _shows(self, control: QWidget, in_use: bool, in_strip: bool = True) -> bool:
        return in_strip if self._more is None else self._more.shows(control, in_use)

    def _refresh(self) -> None:
        scene, settings = self.session.scene, self.session.scene.settings
        family, is_kernel = settings.active_kernel.family, settings.mode == "kernel"
        task = scene.task
        is_scaled, has_several = scene.scaling is not None, len(scene.classes) > 2 and task.has_labels
        self._standardise.setVisible(self._shows(self._standardise, is_scaled, in_strip=False))
        self.scheme.setVisible(has_several and self._shows(self.scheme, settings.multiclass != Settings.multiclass))
        self.scheme.setCurrentIndex(self.scheme.findData(settings.multiclass))
        self._modes.setVisible(task.has_margins)
        for place, name in enumerate(FAMILIES):
            cast(QListView, self.kernel.view()).setRowHidden(place, FAMILIES[name].needs_plane and not scene.is_plane)
        self.kernel.setVisible(is_kernel)
        self.kernel.setCurrentIndex(self.kernel.findData(settings.kernel))
        if (
            key := (settings.mode, settings.kernel, scene.source, scene.input_names, scene.recipe, scene.scaling, task)
        ) != self._stops_for:
            self._stops_for = key
            below, above = GAMMA_DECADES
            usual = round(math.log10(min(scene.default_gamma, MAX_PARAMETER / 10**above)))
            self.sliders["C"].set_stops(c_stops(scene) + [math.inf] * (is_kernel and family.mercer))
            self.sliders["epsilon"].set_stops(epsilon_stops(scene))
            self.sliders["gamma"].set_stops(log_stops(usual + below, usual + above))
            self.sliders["coef0"].set_stops([tenth / 10 for tenth in range(-50 if family.signed_coef0 else 0, 51)])
        unequal = settings.class_weights != EVEN or (len(scene.y) > FEW and max(scene.balanced_weights) >= UNEQUAL)
        has_place = self._shows(self.class_weights, unequal, in_strip=unequal and len(family.parameters) <= 1)
        self.class_weights.setVisible(math.isfinite(settings.active_C) and has_place and task.has_labels)
        for name, slider in self.sliders.items():
            applies = name in (*family.parameters, "" if settings.mode == "hard" else task.parameter)
            applies |= name == "epsilon" and task.has_targets
            slider.setVisible(applies and (name != "coef0" or self._shows(slider, settings.coef0 != Settings.coef0)))
            slider.show_value(getattr(settings, name))
