"""The left panel: data, mode and parameters, layers, and the result."""

import math
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea, QSizePolicy, QWidget

from svmstudio.core.kernels import FAMILIES
from svmstudio.core.limits import MAX_DEGREE, check_point_count
from svmstudio.playground import edits, words
from svmstudio.playground.samples import SAMPLES
from svmstudio.playground.slide import Look
from svmstudio.ui import widgets
from svmstudio.ui.canvas.layers import LAYERS
from svmstudio.ui.commands import Commands
from svmstudio.ui.session import Session
from svmstudio.ui.widgets import ValueSlider, column, label, log_stops, row

C_STOPS = log_stops(-4, 6)
SIZES = [4, 6, 10, 20, 30, 40, 60, 80, 100, 150, 200, 300, 500, 1_000, 2_000, 5_000, 10_000, 20_000]


def _whole(value: float) -> int:
    if not float(value).is_integer():
        raise ValueError(f"{value:g} is not a whole number")
    return int(value)


class DataControls(QWidget):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self.session = session
        titles = {name: sample.title for name, sample in SAMPLES.items()}
        self.sample = widgets.combo(
            "Sample", "Load a sample", titles, lambda name: commands[f"sample_{name}"].trigger()
        )
        self.size_slider = ValueSlider("Size", "How many points to draw", [*map(float, SIZES)], self._set_size)
        self.noise = ValueSlider("Noise", "Spread, relative to the usual", [n / 10 for n in range(41)], self._set_noise)
        self.note = label(style="note", wrap=True)
        again = widgets.button(commands["draw_again"], text=False)
        self.setLayout(column(row(self.sample, again), self.size_slider, self.noise, self.note, spacing=3))
        for slider in (self.size_slider, self.noise):
            slider.released.connect(session.end_gesture)
        session.scene_changed.connect(self._refresh)
        self._refresh()

    def _set_size(self, value: float, live: bool) -> None:
        check_point_count(size := _whole(value))
        if size < 2:
            raise ValueError("a sample needs at least 2 points")
        self._redraw(live, size=size)

    def _set_noise(self, value: float, live: bool) -> None:
        if not 0 <= value <= 100:
            raise ValueError("noise goes from 0 to 100")
        self._redraw(live, noise=value)

    def _redraw(self, live: bool, **changes: float) -> None:
        if recipe := self.session.scene.recipe:
            self.session.edit(edits.redraw(self.session.scene, replace(recipe, **changes)), live)  # type: ignore[arg-type]

    def _refresh(self) -> None:
        scene, recipe = self.session.scene, self.session.scene.recipe
        self.sample.setPlaceholderText(scene.source or "Your own points")
        self.sample.setCurrentIndex(self.sample.findData(recipe.name) if recipe else -1)
        for slider in (self.size_slider, self.noise):
            slider.setVisible(bool(recipe and SAMPLES[recipe.name].random))
        if recipe:
            self.size_slider.show_value(recipe.size)
            self.noise.show_value(recipe.noise)
        self.note.setText(f"Skipped {words.count(scene.skipped_rows, 'row')} with a missing value.")
        self.note.setVisible(scene.skipped_rows > 0)


class ModelControls(QWidget):
    """The mode, and only the parameters that it has; down a panel or along a strip."""

    def __init__(self, session: Session, commands: Commands, across: bool = False) -> None:
        super().__init__()
        self.session, self._stops_for = session, object()
        modes = [widgets.button(commands[mode]) for mode in ("hard", "soft", "kernel")]
        for each in modes:
            each.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        titles = {name: family.title for name, family in FAMILIES.items()}
        self.kernel = widgets.combo("Kernel", "The kernel K(x, z)", titles, lambda name: session.configure(kernel=name))
        degrees = [*map(float, range(1, MAX_DEGREE + 1))]
        self.sliders = {
            name: ValueSlider(symbol, tip, stops, partial(self._set, name))
            for name, symbol, tip, stops in (
                ("C", "C", "The price of slack. Small C forgives; with a large C every violation counts.", C_STOPS),
                ("gamma", "γ", "A larger γ makes each point's influence more local.", [1.0]),
                ("degree", "Degree", "The degree of the polynomial.", degrees),
                ("coef0", "coef0", "The constant added to γ x·z.", [1.0]),
            )
        }
        self.setLayout(
            (row if across else column)(
                row(*modes, spacing=4), self.kernel, *self.sliders.values(), spacing=8 if across else 3
            )
        )
        for slider in self.sliders.values():
            slider.released.connect(session.end_gesture)
        session.scene_changed.connect(self._refresh)
        self._refresh()

    def _set(self, name: str, value: float, live: bool) -> None:
        if name == "C" and math.isinf(value) and value > 0 and self.session.scene.settings.mode == "soft":
            self.session.configure(mode="hard")
        else:
            self.session.configure(live, **{name: _whole(value) if name == "degree" else value})

    def _refresh(self) -> None:
        scene, settings = self.session.scene, self.session.scene.settings
        family, is_kernel = settings.active_kernel.family, settings.mode == "kernel"
        self.kernel.setVisible(is_kernel)
        self.kernel.setCurrentIndex(self.kernel.findData(settings.kernel))
        if (key := (settings.mode, settings.kernel, scene.source, scene.recipe, scene.scaling)) != self._stops_for:
            self._stops_for = key
            usual = round(math.log10(scene.default_gamma))
            self.sliders["C"].set_stops(C_STOPS + [math.inf] * (is_kernel and family.mercer))
            self.sliders["gamma"].set_stops(log_stops(min(usual, 22) - 2, min(usual, 22) + 3))
            self.sliders["coef0"].set_stops([tenth / 10 for tenth in range(0 if family.mercer else -50, 51)])
        for name, slider in self.sliders.items():
            slider.setVisible(name in family.parameters or (name == "C" and settings.mode != "hard"))
            slider.show_value(getattr(settings, name))


class Result(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.heading, self.formula = label(style="heading"), label(wrap=True)
        self.names, self.values = label(), label(style="strong")
        self.values.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.names.setAlignment(Qt.AlignmentFlag.AlignLeft)
        self.setLayout(column(self.heading, row(self.names, self.values), self.formula, spacing=4))
        session.frame_changed.connect(self._refresh)
        session.look_changed.connect(self._refresh)

    def _refresh(self) -> None:
        model = None if self.session.look.hidden else self.session.frame.model
        rows = words.results(model) if model else {}
        self.heading.setText("" if model is None else "RESULT" if model.converged else "RESULT SO FAR")
        self.names.setText("\n".join(rows))
        self.values.setText("\n".join(rows.values()))
        self.formula.setText(words.formula(model) if model else "")


class Sidebar(QScrollArea):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__(widgetResizable=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(244)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.data, self.model, self.result = (
            DataControls(session, commands),
            ModelControls(session, commands),
            Result(session),
        )
        self._switches, self._switch_count = QGridLayout(), 0
        self._switches.setVerticalSpacing(3)
        switches = QWidget()
        switches.setLayout(self._switches)
        self._switches.setContentsMargins(0, 0, 0, 0)
        for layer in sorted(LAYERS, key=lambda layer: layer.name not in Look.layers):  # the usual ones first
            if layer.title:
                self.add_switch(widgets.check_box(commands[f"layer_{layer.name}"]))
        self.add_switch(widgets.check_box(commands["standardise"]))
        sections = {"DATA": self.data, "MODE": self.model, "SHOW": switches}
        parts = [column(label(title, "heading"), widget, spacing=4) for title, widget in sections.items()]
        self.setWidget(widgets.holder(column(*parts, self.result, None, spacing=8, margin=10)))

    def add_switch(self, box: QWidget) -> None:
        self._switches.addWidget(box, *divmod(self._switch_count, 2))
        self._switch_count += 1
