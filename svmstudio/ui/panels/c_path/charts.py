"""Five charts against C, stacked, with one cursor through them all."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from svmstudio.analysis.subsample import subsample
from svmstudio.core.arrays import Floats, Indices
from svmstudio.playground.c_path import STEPS_PER_DECADE, Reading
from svmstudio.playground.words import number
from svmstudio.ui.appearance import font
from svmstudio.ui.small_plot import SmallPlot
from svmstudio.ui.theme import LIGHT, Theme, colour
from svmstudio.ui.widgets import column, describe, label, row

MOST_LINES = 100
FADE_MS = 250  # a path that is replaced sooner than this does not blink
SHARES = "Each point's α/C"
CHARTS: dict[str, dict[str, tuple[str, str]]] = {  # for each field of a reading, its name and its colour
    "Margin width": {"margin": ("", "ink")},
    "Total slack": {"slack": ("", "ink")},
    "Support vectors": {"free": ("free", "extra"), "bound": ("bound", "ink")},
    "Error, %": {"training_error": ("training", "ink"), "test_error": ("test", "warning")},
    SHARES: {},
}
TIP = "Drag, or press the left and right arrows, to set C"


class Charts(QWidget):
    chosen = Signal(float)
    released = Signal()

    def __init__(self) -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        describe(self, "C path", TIP)
        self.plots = {title: SmallPlot(title, TIP) for title in CHARTS}
        self.values = {title: QLabel(textFormat=Qt.TextFormat.RichText) for title in CHARTS}
        self._cursors = [pg.InfiniteLine() for _ in CHARTS]
        self._theme, self._decades, self._power = LIGHT, (0, 0), 0.0
        self._drawn: object = None
        self._fading = QTimer(self, singleShot=True, interval=FADE_MS)
        self._fading.timeout.connect(lambda: self._set_opacity(0.35))
        layout = column(spacing=0, margin=2)
        for (title, plot), cursor in zip(self.plots.items(), self._cursors, strict=True):
            self.values[title].setFont(font(12))
            plot.addItem(cursor)
            plot.showAxis("bottom", title == SHARES)
            plot.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            layout.addLayout(row(label(title, "heading"), None, self.values[title]))
            layout.addWidget(plot, 3 if title == SHARES else 2)
        self.setLayout(layout)

    def wear(self, theme: Theme, decades: tuple[int, int]) -> None:
        if (theme, decades) == (self._theme, self._decades):
            return
        self._theme, self._decades, (low, high) = theme, decades, decades
        labelled = range(low, high + 1, 1 + (high - low) // 7)
        ticks = {float(power): number(10.0**power) if power in labelled else "" for power in range(low, high + 1)}
        for plot, cursor in zip(self.plots.values(), self._cursors, strict=True):
            plot.wear(theme)
            plot.span("bottom", ticks, air=0.06)
            cursor.setPen(theme.accent, width=2)

    def show_cursor(self, C: float) -> None:
        self._power = math.log10(C)
        for cursor in self._cursors:
            cursor.setVisible(self._decades[0] <= self._power <= self._decades[1])
            cursor.setValue(np.clip(self._power, *self._decades))

    def show_reading(self, reading: Reading | None) -> None:
        """The numbers at the cursor, which are also the key to the colours."""
        for title, fields in CHARTS.items():
            parts = [
                f'<span style="color: {getattr(self._theme, ink)}">'
                f"{name} {number(getattr(reading, field, None))}</span>"
                for field, (name, ink) in fields.items()
            ]
            if fields:
                self.values[title].setText(" · ".join(parts))

    def fade(self) -> None:
        """The path on show belongs to an earlier scene."""
        self._drawn = None
        if not self._fading.isActive():
            self._fading.start()

    def _set_opacity(self, opacity: float) -> None:
        for plot in self.plots.values():
            for series in plot.series.values():
                series.setOpacity(opacity)

    def show_path(self, readings: list[Reading], y: Floats, selection: Indices) -> None:
        if (drawn := (len(readings), self._theme, self._decades, selection.tobytes())) == self._drawn:
            return
        self._drawn = drawn
        powers = np.log10([reading.C for reading in readings])
        for title, fields in CHARTS.items():
            if fields:
                self._plot(self.plots[title], powers, readings, fields)
        self._plot_shares(powers, readings, y, selection)
        self._fading.stop()
        self._set_opacity(1.0)

    def _plot(
        self, plot: SmallPlot, powers: Floats, readings: list[Reading], fields: dict[str, tuple[str, str]]
    ) -> None:
        table = np.array([[getattr(reading, field) for reading in readings] for field in fields], float)
        known = table[np.isfinite(table)]
        if "margin" in fields:  # it spans decades
            table = np.log10(table)
            ticks = {math.log10(end): number(end) for end in (known.min(), known.max())} if len(known) else {0.0: "—"}
            if max(ticks) - min(ticks) < 0.01:
                ticks = {min(ticks): ticks[min(ticks)]}
        else:
            ticks = {0.0: "0", known.max(initial=0.0): number(known.max(initial=0.0))}
        plot.span("left", ticks, air=0.14)
        for (field, (_, ink)), values, width in zip(fields.items(), table, (2.4, 1.3), strict=False):
            plot.draw(field, powers, values, getattr(self._theme, ink), width)  # thin on thick, as they may coincide

    def _plot_shares(self, powers: Floats, readings: list[Reading], y: Floats, selection: Indices) -> None:
        plot, theme, rows = self.plots[SHARES], self._theme, np.arange(len(y))
        if len(y) > MOST_LINES:  # a fair sample would be mostly lines at zero
            stays = sum((reading.shares > 0 for reading in readings), np.zeros(len(y)))
            rows = np.union1d(np.argsort(stays)[-MOST_LINES // 2 :], subsample(len(y), MOST_LINES // 2))
        self.values[SHARES].setText(f"{len(rows)} of {len(y):,} points" if len(rows) < len(y) else "")
        plot.span("left", {0.0: "0", 1.0: "1"})
        for name, members, ink, width in (
            ("positive", rows[y[rows] > 0], colour(theme.positive, 0.5), 1),
            ("negative", rows[y[rows] < 0], colour(theme.negative, 0.5), 1),
            ("selected", selection[:10], theme.accent, 2.5),
        ):
            lines = np.column_stack([*(reading.shares[members] for reading in readings), np.full(len(members), np.nan)])
            plot.draw(name, np.tile(np.append(powers, 0), len(members)), lines.ravel(), ink, width)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            with QPainter(self) as painter:
                painter.setPen(colour(self._theme.accent))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _choose(self, power: float) -> None:
        self.chosen.emit(float(f"{10 ** np.clip(power, *self._decades):.3g}"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            plot = self.plots[SHARES]
            at = plot.mapToScene(plot.mapFrom(self, event.position().toPoint()))
            self._choose(plot.getViewBox().mapSceneToView(at).x())

    mouseMoveEvent = mousePressEvent

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key())):
            self._choose((round(np.clip(self._power, *self._decades) * STEPS_PER_DECADE) + step) / STEPS_PER_DECADE)
            self.released.emit()
        else:
            event.ignore()
