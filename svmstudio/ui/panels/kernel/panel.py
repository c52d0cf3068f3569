"""The Kernel tab: K as a formula, a curve and a matrix, and one pair of points worked out."""

from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QPainter

from svmstudio.analysis.gram import Gram, arguments, profile, sorted_gram
from svmstudio.core.arrays import Indices
from svmstudio.core.problem import gram
from svmstudio.playground import kernel_words
from svmstudio.playground.scene import Scene
from svmstudio.playground.words import number
from svmstudio.ui.canvas.picture import Mark, Picture, draw_marks, draw_segments, draw_text, pen
from svmstudio.ui.inspector import Panel
from svmstudio.ui.panels.kernel.matrix import Matrix
from svmstudio.ui.prose import Prose
from svmstudio.ui.small_plot import SmallPlot
from svmstudio.ui.widgets import column, holder, label, row

if TYPE_CHECKING:
    from svmstudio.ui.window import Window

CLOUD = 40  # points whose pairs are plotted, for a kernel that has no curve
DECADES = 6  # of eigenvalues, below the largest


class KernelPanel(Panel):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._canvas, self.worker = window.canvas, window.new_worker()
        self.gram: Gram | None = None
        self._scene = Scene()  # whose matrix that is
        self._asked: object = None
        self.formula, self.prose, self.matrix = Prose(self.appearance), Prose(self.appearance, 12), Matrix()
        self.formula.setFixedHeight(54)
        self.formula.setAccessibleName("The kernel's formula")
        self.prose.setAccessibleName("About the kernel")
        self.curve = SmallPlot("Kernel curve", "K over the range that these points cover; the dot is the chosen pair")
        self.spectrum = SmallPlot("Eigenvalues", f"From the largest down, on a logarithmic scale of {DECADES} decades")
        self.curve.setFixedHeight(92)
        self.spectrum.setFixedHeight(self.matrix.height())
        self.spectrum.hideAxis("bottom")
        self._cloud, self._dot = pg.ScatterPlotItem(pen=None, size=3), pg.ScatterPlotItem(pen=None, size=9)
        for item in (self._cloud, self._dot):
            item.setZValue(1)
            self.curve.addItem(item)
        self._against = label(style="heading")
        matrix = column(label("Gram matrix, by class", "heading"), self.matrix, spacing=2)
        spectrum = column(label("Its eigenvalues", "heading"), self.spectrum, spacing=2)
        self._pictures = holder(column(self._against, self.curve, row(matrix, spectrum), spacing=2))
        layout = column(self.formula, self._pictures, self.prose, spacing=4, margin=2)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.matrix.pointed.connect(self._show_pair)
        self.matrix.chosen.connect(self._select)
        self._canvas.overlays.append(self._draw_pair)

    def refresh(self) -> None:
        scene, kernel = self.session.scene, self.session.scene.settings.active_kernel
        self.formula.set_markup(kernel_words.formula(kernel))
        if len(scene.y) < 2 or not self.session.runner.ready:
            self.rest()
            self._give_up(
                "Add two points to see how alike K finds them." if len(scene.y) < 2 else "Preparing the solver."
            )
        elif (question := (scene, self.appearance.theme)) != self._asked:
            self._asked = question
            self.worker.attempt(sorted_gram(kernel, scene.points, scene.y), lambda table: self._show(scene, table))
        else:
            self._show_pair()

    def rest(self) -> None:
        self.worker.cancel()
        self._asked = self.matrix.pair = None
        self._canvas.show_picture()

    def _give_up(self, sentence: str) -> None:
        self.gram = None
        self._pictures.hide()
        self.prose.set_markup(sentence)

    def _show(self, scene: Scene, table: Gram | None) -> None:
        if table is None:
            self._give_up("The numbers are too large for this kernel. Standardise the data, or lower the degree.")
            return
        self._scene, self.gram, self.matrix.pair = scene, table, None
        self._pictures.show()
        self.matrix.show_gram(table, scene.y, self.appearance.theme)
        self._plot_curve(table)
        self._plot_spectrum(table)
        self._show_pair()

    def _plot_curve(self, table: Gram) -> None:
        kernel, theme = self._scene.settings.active_kernel, self.appearance.theme
        met = arguments(kernel, self._scene.points[table.rows])
        along = np.linspace(met.min(), met.max(), 200)
        values = profile(kernel, along)
        self._against.setText(f"K against the {'distance ‖x − z‖' if kernel.family.radial else 'dot product x·z'}")
        self.curve.wear(theme)
        if values is None:
            some = (slice(None, None, len(met) // CLOUD + 1),) * 2
            self._cloud.setData(met[some].ravel(), table.matrix[some].ravel(), brush=theme.muted)
            self.curve.draw("K", along[:0], along[:0], theme.ink)
        else:
            self._cloud.clear()
            self.curve.draw("K", along, values, theme.ink)
        for side, shown in (("bottom", along), ("left", table.matrix if values is None else values)):
            low, high = min(shown.min(), 0.0), max(shown.max(), 0.0)
            clear_of_ends = min(-low, high) > 0.2 * (high - low)
            self.curve.span(side, {end: number(end) for end in [low, high] + [0.0] * int(clear_of_ends)})

    def _plot_spectrum(self, table: Gram) -> None:
        theme, values = self.appearance.theme, table.eigenvalues
        unit = np.abs(values).max() / 10**DECADES or 1.0
        heights = np.sign(values) * np.log10(1 + np.abs(values) / unit)
        self.spectrum.wear(theme)
        for name, ink, places in (("above", theme.ink, values > 0), ("below", theme.warning, values < 0)):
            bars = np.column_stack([np.zeros(places.sum()), heights[places]]).ravel()
            width = float(np.clip(70 / len(values), 1, 3))
            self.spectrum.draw(name, np.repeat(np.flatnonzero(places), 2), bars, ink, width, "pairs")
        self.spectrum.draw("zero", np.array([0, len(values) - 1]), np.zeros(2), theme.faint, 1)
        self.spectrum.span("bottom", {0: "", len(values) - 1: ""})
        ends = {heights[end]: number(values[end]) if abs(heights[end]) > 0.7 else "" for end in (0, -1)}
        self.spectrum.span("left", ends | {0.0: "0"}, air=0.05)

    def _select(self, rows: Indices) -> None:
        if self._scene is self.session.scene:
            self.session.select(rows)

    @property
    def _pair(self) -> Indices | None:
        """The cell under the pointer, or else the two selected points."""
        selection = self._scene.rows(self.session.selected_ids)
        return self.matrix.pair if self.matrix.pair is not None else selection if len(selection) == 2 else None

    def _show_pair(self) -> None:
        if self.gram is None:
            return
        scene, kernel, pair = self._scene, self._scene.settings.active_kernel, self._pair
        self.matrix.mark(scene.rows(self.session.selected_ids))
        self._dot.clear()
        worked = "Select two points, or point at the matrix, to work out their K."
        if pair is not None:
            worked, two = kernel_words.worked_pair(scene, pair), scene.points[pair]
            if np.isfinite(value := gram(kernel, two, two)[0, 1]):
                self._dot.setData([arguments(kernel, two)[0, 1]], [value], brush=self.appearance.theme.accent)
        self.prose.set_markup(f"{kernel_words.verdict(kernel, self.gram, len(scene.y))}\n\n{worked}")
        self._canvas.show_picture()

    def _draw_pair(self, painter: QPainter, picture: Picture) -> None:
        if not self.isVisible() or self.gram is None or self._scene.ids is not picture.frame.scene.ids:
            return
        if (pair := self._pair) is not None:
            pixels, ink = picture.pixels[pair], picture.theme.accent
            draw_segments(painter, pixels[:1], pixels[1:], pen(ink, 1.3 * picture.zoom))
            draw_marks(painter, picture, pixels, Mark("circle", 26 * picture.zoom, ink, opacity=0.25))
            for pixel, name, side in zip(pixels, "xz", (-1, 1), strict=True):
                draw_text(painter, picture, pixel + np.array([0, 26 * side * picture.zoom]), name, ink, plate=True)
