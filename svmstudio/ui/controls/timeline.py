"""The bottom strip holds the playback controls, the scrubber, and the status in words with a button for its remedy."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QPushButton, QSizePolicy, QSlider, QWidget

from svmstudio.language import tr
from svmstudio.playground.solving.playback import SPEEDS, speed_title
from svmstudio.playground.text.status import WayOut, place_on_timeline, status
from svmstudio.ui.controls.ways_out import ways_out
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.painting.zoom import zoom_of
from svmstudio.ui.kit.widgets import Paragraph
from svmstudio.ui.state.context import Context

CONTROLS_WIDTH = 600  # pixels, which leave the scrubber a length to drag along


class Timeline(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.session = session = context.session
        self._commands = context.commands
        self._ways_out = ways_out(session)
        self._offered: WayOut | None = None
        self._playing = False
        self.scrubber = QSlider(Qt.Orientation.Horizontal)
        widgets.describe(self.scrubber, tr("Update"), tr("Drag to any update of the run"))
        self.scrubber.valueChanged.connect(session.conductor.seek)
        self.counter = widgets.label()
        speeds = {speed: tr("{count}/s", count=speed) if speed.isdigit() else speed_title(speed) for speed in SPEEDS}
        self.speed = widgets.combo(tr("Speed"), tr("Updates played each second"), speeds, session.conductor.set_speed)
        self.status = Paragraph(2)
        self.status.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.status.setAccessibleDescription(tr("Status"))  # a name would be read in place of the text
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.way_out = QPushButton()
        self.way_out.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.way_out.clicked.connect(self._take_way_out)
        buttons = self._commands.icon_buttons("restart", "back", "play", "step", "finish", spacing=3)
        solver = widgets.label("SMO", "strong")
        widgets.describe(solver, "SMO", tr("Sequential minimal optimisation, the solver whose updates this plays"))
        self.speed.setMinimumContentsLength(0)
        self.speed.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._speed = widgets.holder(widgets.row(widgets.label(tr("Speed")), self.speed))
        controls = widgets.holder(widgets.row(solver, buttons, self.scrubber, self.counter, self._speed))
        controls.setMinimumWidth(CONTROLS_WIDTH)
        saying = widgets.holder(widgets.row(self.status, self.way_out))
        layout = widgets.row(spacing=14)
        for part, share in ((controls, 6), (saying, 5)):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)  # so the scrubber stays put
            layout.addWidget(part, share)
        self.setLayout(layout)
        session.frame_changed.connect(self.refresh)
        session.arrangement_changed.connect(self.refresh)
        self.refresh()

    def tell(self, remark: str) -> None:
        widgets.show_tip(self, self.scrubber.pos(), remark)

    def _take_way_out(self) -> None:
        if self._offered is not None:
            self._ways_out[self._offered]()

    def refresh(self) -> None:
        frame = self.session.frame
        with QSignalBlocker(self.scrubber):
            self.scrubber.setRange(0, frame.total)
            if not self.scrubber.isSliderDown():
                self.scrubber.setValue(frame.position)
        self.scrubber.setEnabled(frame.total > 0)
        self._speed.setVisible(not self.session.arrangement.presenting)
        self.counter.setText(place_on_timeline(frame))
        needed = self.counter.fontMetrics().horizontalAdvance(self.counter.text()) + 2  # its size hint never shrinks
        self.counter.setMinimumWidth(max(round(128 * zoom_of(self)), needed))
        self.speed.setCurrentIndex(self.speed.findData(self.session.conductor.playback.speed))
        playing = frame.under_way
        if playing != self._playing:
            self._playing = playing
            self._commands.set_icon("play", "pause" if playing else "play")
        sentence = status(frame)
        self.status.setText(sentence.text)
        widgets.restyle(self.status, "warning" if sentence.warning else "")
        self._offered = sentence.way_out
        if sentence.way_out:
            text = tr(sentence.way_out.value)
            self.way_out.setText(text)
            widgets.describe(self.way_out, text, text)
        self.way_out.setVisible(sentence.way_out is not None)
