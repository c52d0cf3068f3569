"""The Kernel tab shows K as a formula, a curve and a matrix, and works it out for one pair of points."""

from functools import partial

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis.gram import Gram, sorted_gram
from svmstudio.core.arrays import Indices, Work
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.jobs import LatestAnswer
from svmstudio.playground.text.kernel import kernel_formula, mercer_verdict, worked_pair
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.inspector.chooser import ChartsPanel, Offer
from svmstudio.ui.inspector.tabs.kernel import figures
from svmstudio.ui.inspector.tabs.kernel.editor import FormulaEditor
from svmstudio.ui.inspector.tabs.kernel.matrix import LEAST_HEIGHT, GramPicture
from svmstudio.ui.kit.painting.strokes import Mark, draw_marks, draw_segments, draw_text, pen
from svmstudio.ui.kit.text.prose import FittedProse
from svmstudio.ui.kit.widgets.chart import Chart
from svmstudio.ui.state.context import Context


class KernelPanel(ChartsPanel):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        appearance = context.appearance
        matrix = GramPicture(appearance)
        tip = tr("K over the range that these points cover; the dot is the chosen pair")
        curve = Chart(appearance, tr("Kernel curve"), tip, LEAST_HEIGHT)
        tip = tr("From the largest down, on a logarithmic scale of {count} decades", count=figures.DECADES)
        spectrum = Chart(appearance, tr("Eigenvalues"), tip, LEAST_HEIGHT)
        super().__init__(
            context,
            canvas,
            matrix=Offer(tr("Gram matrix"), matrix),
            eigenvalues=Offer(tr("Eigenvalues of the Gram matrix"), spectrum),
            profile=Offer(tr("Kernel curve"), curve),
        )
        self.matrix, self.curve, self.spectrum = matrix, curve, spectrum
        self.gram: Gram | None = None
        self._scene = Scene()  # whose matrix that is
        self._matrices: LatestAnswer[tuple[Scene, Gram | None]] = self.in_background(lambda answer: self._show(*answer))
        self.formula = FittedProse(self.appearance, 6)
        self.formula.setAccessibleName(tr("The kernel's formula"))
        self.prose = FittedProse(self.appearance, 20, 12)
        self.prose.setAccessibleName(tr("About the kernel"))
        self.editor = FormulaEditor(context)
        self.body.insertWidget(0, self.editor)
        self.body.insertWidget(1, self.formula)
        self.body.addWidget(self.prose)
        self.body.addStretch()
        self.matrix.hovered.connect(self._show_pair)
        self.matrix.chosen.connect(self._select)
        canvas.overlays.append(self._draw_pair)

    def refresh(self) -> None:
        scene = self.session.subproblem
        self.editor.refresh()
        self.formula.set_markup(kernel_formula(scene.settings.active_kernel))
        if len(scene.y) < 2:
            self._give_up(tr("Add two points to see how alike K finds them."))
        else:
            self._matrices.ask((scene, self.appearance.theme), partial(_matrix_of, scene))
            self._show_pair()

    def rest(self) -> None:
        super().rest()
        self.matrix.pair = None
        self.canvas.show_picture()

    def _give_up(self, sentence: str) -> None:
        self._matrices.forget()
        self.gram = None
        self.figure.hide()
        self.chooser.setEnabled(False)
        for chart in (self.matrix, self.curve, self.spectrum):
            chart.clear()
        self.prose.set_markup(sentence)
        self.rest()

    def _show(self, scene: Scene, table: Gram | None) -> None:
        if table is None:
            large = tr("The numbers are too large for this kernel. Standardise the data, or lower the degree.")
            self._give_up(
                tr("The formula is not finite on these points.") if scene.settings.active_kernel.family.typed else large
            )
            return
        self._scene = scene
        self.gram = table
        self.matrix.pair = None
        self.figure.show()
        self.chooser.setEnabled(True)
        self.matrix.show_gram(table, scene)
        figures.show_curve(self.curve, scene, table, lambda: self._pair)
        figures.show_spectrum(self.spectrum, table.eigenvalues)
        self._show_pair()

    def _select(self, rows: Indices) -> None:
        if self._scene is self.session.subproblem:
            self.session.select_ids(self._scene.ids[rows])

    @property
    def _pair(self) -> Indices | None:
        """Return the pair of the cell under the pointer, or else the two selected points."""
        selection = self._scene.rows(self.session.selected_ids)
        return self.matrix.pair if self.matrix.pair is not None else selection if len(selection) == 2 else None

    def _show_pair(self) -> None:
        if self.gram is None:
            return
        scene, pair = self._scene, self._pair
        self.matrix.mark(scene.rows(self.session.selected_ids))
        self.curve.update()
        verdict = mercer_verdict(scene.settings.active_kernel, self.gram, len(scene.y))
        worked = tr("Select two points, or point at the matrix, to work out their K.")
        self.prose.set_markup(f"{verdict}\n\n{worked if pair is None else worked_pair(scene, pair)}")
        self.canvas.show_picture()

    def _draw_pair(self, painter: QPainter, picture: Picture) -> None:
        if not self.isVisible() or self.gram is None or self._scene.ids is not picture.frame.scene.ids:
            return
        if (pair := self._pair) is not None:
            pixels, ink = picture.pixels[pair], picture.theme.accent
            draw_segments(painter, pixels[:1], pixels[1:], pen(ink, 1.3 * picture.zoom))
            draw_marks(painter, picture, pixels, Mark("circle", 26 * picture.zoom, ink, opacity=0.25))
            for pixel, name, side in zip(pixels, "xz", (-1, 1), strict=True):
                draw_text(painter, picture, pixel + np.array([0, 26 * side * picture.zoom]), name, ink, plate=True)


def _matrix_of(scene: Scene) -> Work[tuple[Scene, Gram | None]]:
    return scene, (yield from sorted_gram(scene.settings.active_kernel, scene.training.points, scene.training.y))
