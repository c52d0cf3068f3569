"""The bottom strip: playback controls, the scrubber, and the status in words with its way out."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy, QSlider, QWidget

from svmstudio.playground import words
from svmstudio.playground.playback import SPEEDS
from svmstudio.ui import widgets
from svmstudio.ui.commands import Commands
from svmstudio.ui.session import Session

WAYS_OUT = {  # what a status sentence may offer: the button's text, and its command
    "sample": ("Load a sample", "sample_outlier"),
    "other_class": ("Use the other class", "missing_class"),
    "reveal": ("Reveal", "hide"),
    "soft": ("Allow slack (Soft)", "allow_slack"),
    "kernel": ("Try a kernel", "kernel"),
    "standardise": ("Standardise", "standardise"),
    "default_gamma": ("Reset γ", "default_gamma"),
    "lower_C": ("Lower C", "lower_C"),
    "allow_joint": ("Allow joint steps", "pairs_only"),
    "restart": ("Try again", "restart"),
    "cancel": ("Cancel", "cancel"),
}


class Timeline(QWidget):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self.session, self._commands, runner = session, commands, session.runner
        self._command, self._playing = "", False
        buttons = [widgets.button(commands[name], text=False) for name in ("restart", "back", "play", "step", "finish")]
        self.scrubber = QSlider(Qt.Orientation.Horizontal)
        widgets.describe(self.scrubber, "Update", "Drag to any update of the run")
        self.scrubber.valueChanged.connect(runner.seek)
        self.counter = widgets.label()
        self.counter.setMinimumWidth(128)
        self.speed = widgets.combo(
            "Speed", "Updates played each second", {name: name for name in SPEEDS}, self._set_speed
        )
        self.status = widgets.label(wrap=True)
        self.status.setAccessibleName("Status")
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.way_out = QPushButton()
        self.way_out.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.way_out.clicked.connect(lambda: commands[self._command].trigger())
        controls = widgets.holder(
            widgets.row(widgets.row(*buttons, spacing=3), self.scrubber, self.counter, self.speed)
        )
        saying = widgets.holder(widgets.row(self.status, self.way_out))
        saying.setMinimumHeight(34)
        layout = widgets.row(spacing=14)
        for part, share in ((controls, 6), (saying, 5)):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)  # so the scrubber stays put
            layout.addWidget(part, share)
        self.setLayout(layout)
        session.frame_changed.connect(self.refresh)
        session.look_changed.connect(self.refresh)
        self.refresh()

    def _set_speed(self, name: str) -> None:
        self._commands[f"speed_{name}"].trigger()

    def refresh(self) -> None:
        frame, hidden = self.session.frame, self.session.look.hidden
        with QSignalBlocker(self.scrubber):
            self.scrubber.setRange(0, frame.total)
            if not self.scrubber.isSliderDown():
                self.scrubber.setValue(frame.position)
        self.scrubber.setEnabled(frame.total > 0)
        repair = frame.run is not None and frame.run.repaired and frame.position == 0
        place = "repair" if repair else f"{'joint step' if len(frame.lit) > 2 else 'update'} {frame.position:,}"
        self.counter.setText(f"{place}{', 0' if repair else ''} of {frame.total:,}")
        self.speed.setCurrentText(self.session.runner.playback.speed)
        playing = frame.run is not None and frame.playing and frame.status is None
        if playing != self._playing:
            self._playing = playing
            self._commands.set_icon("play", "pause" if playing else "play")
        sentence = words.status(frame, hidden)
        self.status.setText(sentence.text)
        if (style := "warning" if sentence.warning else "") != self.status.objectName():
            self.status.setObjectName(style)
            self.status.style().polish(self.status)
        if sentence.way_out:
            text, self._command = WAYS_OUT[sentence.way_out]
            self.way_out.setText(text)
            widgets.describe(self.way_out, text, text)
        self.way_out.setVisible(sentence.way_out is not None)
